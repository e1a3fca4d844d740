package packet

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/dice"
)

func testKey() ed25519.PrivateKey { return ed25519.NewKeyFromSeed(make([]byte, 32)) }

func invitation(tb testing.TB) *Packet {
	tb.Helper()
	p, err := Sign(Fields{
		Kind: Invite, Match: ID{1}, From: "alice@example.org", To: "bob@example.org", Time: time.Unix(1e9, 0),
		Terms:  Terms{Rules: match.Rules{Length: 5, Crawford: true}, Dice: Coin},
		Anchor: dice.Link{2}, Salt: Salt{3}, Name: "Zoë", Comment: "a \\n\nb",
	}, testKey())
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func signed(payload string) []byte {
	return append([]byte(payload), ed25519.Sign(testKey(), []byte(signingDomain+payload))...)
}

func findOne(t *testing.T, text string) (p *Packet, err error) {
	t.Helper()
	n := 0
	for p, err = range Find([]byte(text)) {
		n++
	}
	if n != 1 {
		t.Fatalf("found %d packets in %q", n, text)
	}
	return p, err
}

func TestArmorSurvivesMail(t *testing.T) {
	want := invitation(t)
	if want.Comment != "a \\n\nb" {
		t.Errorf("comment %q", want.Comment)
	}
	clean := Armor(want)
	for name, text := range map[string]string{
		"clean":   "a line\n-------" + clean[5:] + "-- \nfooter",
		"quoted":  "> > " + strings.ReplaceAll(clean, "\n", "\r\n> > "),
		"joined":  strings.ReplaceAll(clean, "\n", ""),
		"spaced":  strings.Join(strings.Split(clean, ""), "\u200b\u00a0"),
		"latin-1": strings.ReplaceAll(clean, " ", "\xa0"),
	} {
		if got, err := findOne(t, text); err != nil || *got != *want {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadPacketsSayWhy(t *testing.T) {
	p := invitation(t)
	edit := func(from, to string) string { return armor(signed(strings.Replace(p.payload, from, to, 1))) }
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"changed digit":   {strings.Replace(Armor(p), "bGRi", "bGRj", 1), ErrDamaged},
		"cut short":       {Armor(p)[:200], ErrDamaged},
		"altered":         {armor(slices.Concat([]byte(strings.Replace(p.payload, "bob", "eve", 1)), p.signature[:])), ErrForged},
		"oversized":       {edit("to=", "tm="+strings.Repeat("x", MaxPayload)+"\nto="), ErrTooLarge},
		"new version":     {edit("ldb 1", "ldb 2"), ErrNewer},
		"new kind":        {edit("kind=invite", "kind=raccoon"), ErrNewer},
		"new term":        {edit("crawford", "crawford nackgammon"), ErrNewer},
		"terms reordered": {edit("length:5 dice:coin", "dice:coin length:5"), ErrMalformed},
		"leading zero":    {edit("seq=0", "seq=00"), ErrMalformed},
		"repeated field":  {edit("seq=0\n", "seq=0\nseq=0\n"), ErrMalformed},
		"missing field":   {edit("seq=0\n", ""), ErrMalformed},
		"escape code":     {edit("Zoë", "\x1b[2J"), ErrMalformed},
		"address option":  {edit("from=", "from=-oQ"), ErrMalformed},
		"unknown field":   {edit("name=", "mood=good\nname="), nil},
	} {
		if _, err := findOne(t, c.text); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

// FuzzPacket demands that what is parsed is written as the same bytes: as it came, and from
// its fields wherever all of them are known. It skips the signature, which no fuzzer can make.
func FuzzPacket(f *testing.F) {
	golden, err := os.ReadFile("../../../docs/golden-packets.txt")
	if err != nil {
		f.Fatal(err)
	}
	for p, err := range Find(golden) {
		if err != nil {
			f.Fatal(err)
		}
		f.Add(p.Bytes())
		f.Add(bytes.Replace(p.Bytes(), []byte("kind=order\n"), []byte("kind=order\nmatch="+p.Match.String()+"\n"), 1))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Restore(data)
		if err != nil {
			return
		}
		if !bytes.Equal(p.Bytes(), data) {
			t.Fatalf("%q is written as %q", data, p.Bytes())
		}
		said := p.Fields
		if p.Kind == RemoteStart {
			said.Match = ID{} // it follows from the payload
		}
		if want := knownLines(p.payload); said.encode() != want {
			t.Errorf("%q encodes as %q", want, said.encode())
		}
	})
}

// knownLines returns a payload without the fields that this version passes over.
func knownLines(payload string) string {
	known := header
	for line := range strings.Lines(payload) {
		if slices.ContainsFunc(fields, func(fl field) bool { return strings.HasPrefix(line, fl.name+"=") }) {
			known += line
		}
	}
	return known
}

func FuzzFind(f *testing.F) {
	f.Add([]byte(Armor(invitation(f))))
	f.Add([]byte(beginLine + beginLine + "AA" + endLine))
	f.Fuzz(func(t *testing.T, text []byte) {
		for p, err := range Find(text) {
			if err != nil {
				continue
			}
			if again, err := findOne(t, Armor(p)); err != nil || *again != *p {
				t.Errorf("%v does not survive its own armor: %v", p, err)
			}
		}
	})
}
