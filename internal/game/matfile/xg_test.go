package matfile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"math"
	"math/bits"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/xgfile"
)

// An xgRecord is one of 2,560 bytes, written from the maker's description.
type xgRecord []byte

func newRecord(kind byte, comments ...int) xgRecord {
	r := make(xgRecord, 2560)
	r[8] = kind
	for _, at := range comments {
		r.put(at, -1)
	}
	return r
}

func (r xgRecord) put(at int, values ...int) xgRecord {
	for i, v := range values {
		binary.LittleEndian.PutUint32(r[at+4*i:], uint32(v))
	}
	return r
}

func (r xgRecord) place(at int, pos board.Position) {
	for p := board.Off + 1; p <= board.Bar; p++ {
		r[at+int(p)] += pos.Mine[p]
		r[at+int(p.Opposite())] -= pos.Theirs[p]
	}
}

func sign(seat match.Seat) int { return 1 - 2*int(seat) }

func cubeField(s *match.State) int { return (bits.Len(uint(s.Cube)) - 1) * sign(s.Owner%2) }

func headerRecord(rules match.Rules) xgRecord {
	r := newRecord(0, 576, 580).put(92, max(rules.Length, 99999*(1-min(rules.Length, 1))), int(rules.Variant))
	if r.put(552, 30, 0x494C4D44); rules.Crawford {
		r[100] = 1
	}
	binary.LittleEndian.PutUint64(r[128:], math.Float64bits(46023.5))
	for seat, name := range []string{"Zoë", "田中"} {
		for i, unit := range utf16.Encode([]rune(name)) {
			binary.LittleEndian.PutUint16(r[880+258*seat+2*i:], unit)
		}
	}
	return r
}

func beforeRollRecord(s *match.State) xgRecord {
	r := newRecord(2, 292).put(12, sign(s.Turn), 0, -1, -1, -1, cubeField(s))
	r.place(36, s.SeenBy(0))
	return r
}

func moveRecord(e *match.Event) xgRecord {
	s := &e.Before
	r := newRecord(3, 2524, 68, 76, 84, 92).put(64, sign(s.Turn)).put(100, int(s.Roll[1]), int(s.Roll[0]), cubeField(s))
	r.place(9, s.SeenBy(0))
	r.place(35, e.Play.Result)
	for i, m := range e.Play.Moves() {
		r.put(68+8*i, int(m.From)-1, int(m.To())-1)
	}
	r[2308] = 1
	return r
}

func recordsOf(m *match.Match) []xgRecord {
	records := []xgRecord{headerRecord(m.Rules)}
	for _, g := range m.Games {
		records = append(records, newRecord(1, 56, 60).put(12, g.Start.Score[:]...))
		for _, e := range g.Events {
			switch last := records[len(records)-1]; e.Act {
			case match.Play:
				records = append(records, beforeRollRecord(&e.Before), moveRecord(&e))
			case match.Double:
				records = append(records, beforeRollRecord(&e.Before).put(16, 1))
			case match.Take:
				last.put(20, 1)
			case match.Drop:
				last.put(20, 0)
			default:
			}
		}
		records = append(records, newRecord(4).put(24, sign(g.Result.Winner), g.Result.Points))
	}
	return append(records, newRecord(5))
}

func deflate(data []byte) []byte {
	var b bytes.Buffer
	w, _ := zlib.NewWriterLevel(&b, zlib.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return b.Bytes()
}

// pack makes a file of some records, and of comments.
func pack(records []xgRecord, comments ...string) []byte {
	var body, list []byte
	for i, data := range [][]byte{slices.Concat(records...), []byte(strings.Join(comments, "\r\n"))} {
		name, packed := []string{"temp.xg", "temp.xgc"}[i], deflate(data)
		listing := make(xgRecord, 532).put(512, len(data), len(packed), len(body))
		listing[0] = byte(copy(listing[1:], name))
		body, list = append(body, packed...), append(list, listing...)
	}
	header, list := append([]byte("RGMH"), make([]byte, 8228)...), deflate(list)
	return slices.Concat(header, body, list, []byte(make(xgRecord, 36).put(4, 2, 1, len(list), len(body), 1)))
}

func sample(t testing.TB, name string) *File {
	t.Helper()
	data, err := os.ReadFile("../../../testdata/matches/" + name)
	if err != nil {
		t.Fatal(err)
	}
	f, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAnXGFileGivesItsMatch(t *testing.T) {
	for _, name := range []string{"gnubg-3pt-seed305.mat", "gnubg-7pt-seed704.mat"} {
		want := sample(t, name)
		got, err := ReadXG(pack(recordsOf(&want.Match)))
		if err != nil || got.Names != [2]string{"Zoë", "田中"} || got.Date.Format("2006-01-02") != "2026-01-01" {
			t.Fatalf("%s: %+v, %v", name, got, err)
		}
		got.Names, got.Date = want.Names, want.Date
		if len(got.Warnings) > 0 || got.Match.State != want.Match.State ||
			len(got.Match.Events()) != len(want.Match.Events()) {
			t.Errorf("%s: %q\n%s", name, got.Warnings, got.Bytes())
		}
	}
}

func TestXGCommentsAreReadAsText(t *testing.T) {
	records := recordsOf(&sample(t, "gnubg-1pt-seed101.mat").Match)
	for rich, want := range map[string]string{
		`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}` + "\x01\x02" + `{\*\generator X;}\pard\b d\'e9j\'e0\b0  \{vu\}\par 2\par}`: "déjà {vu}\n2",
		`{\rtf1\ansicpg1251 \'f5\'ee\'e4 \u-10179?\u-8704? \uc0\u8364 x}`:                                                          "ход 😀 €x",
		`{\rtf1\ansicpg932 \'93\'63}`: "田",
		"plain\x01\x02words":          "plain\nwords",
	} {
		records[3].put(2524, 1)
		f, err := ReadXG(pack(records, "unused", rich))
		if err != nil || f.Match.Events()[0].Comment != want {
			t.Errorf("%q gives %q, %v", rich, f.Match.Events()[0].Comment, err)
		}
	}
}

func TestAnXGPositionHasItsCubeScoreAndDice(t *testing.T) {
	m := sample(t, "gnubg-7pt-seed704.mat").Match
	for _, g := range m.Games {
		for _, e := range g.Events {
			if e.Act != match.Play || e.Before.Cube == 1 || e.Before.Roll[1] != 1 {
				continue
			}
			want := e.Before
			records := []xgRecord{
				headerRecord(m.Rules), newRecord(1, 56, 60).put(12, want.Score[:]...),
				beforeRollRecord(&want).put(292, 0), moveRecord(&e),
			}
			for _, asked := range [][]xgRecord{records, records[:3]} {
				f, err := ReadXGPosition(pack(asked, "Page 12"))
				if err != nil || f.Match.XGID(0) != want.XGID(0) || f.Note != "Page 12" {
					t.Fatalf("%s is read as %+v: %v", want.XGID(0), f, err)
				}
				want.Phase, want.Roll = match.Rolling, board.Roll{}
			}
		}
	}
}

func TestAnXGGameMayBeSetUpOrEdited(t *testing.T) {
	want := sample(t, "gnubg-1pt-seed101.mat").Match
	records := recordsOf(&want)
	f, err := ReadXG(pack(slices.Concat(records[:2], records[12:])))
	if err != nil || !f.Match.Games[0].IsSetUp() || f.Match.Score != want.Score || len(f.Warnings) > 0 {
		t.Errorf("set up: %+v, %v", f, err)
	}
	f, err = ReadXG(pack(slices.Concat(records[:8], records[12:])))
	if err != nil || !f.Partial || !strings.HasPrefix(f.Warnings[0], "game 1, turn 4: the board was changed") {
		t.Errorf("edited: %+v, %v", f, err)
	}
}

func TestOneCommentOnManyRecordsStaysShort(t *testing.T) {
	m := sample(t, "gnubg-1pt-seed101.mat").Match
	records, repeated := recordsOf(&m), beforeRollRecord(&m.Events()[0].Before).put(292, 0)
	records = slices.Insert(records, 2, slices.Repeat([]xgRecord{repeated}, 2000)...)
	f, err := ReadXG(pack(records, strings.Repeat("x", xgfile.MaxComment)))
	if err != nil {
		t.Fatal(err)
	}
	if n := len(f.Match.Events()[0].Comment); n == 0 || n > xgfile.MaxComment+len("...") {
		t.Errorf("the comment has %d bytes", n)
	}
}

func TestABadXGFileIsRefusedWithItsCause(t *testing.T) {
	records := recordsOf(&sample(t, "gnubg-1pt-seed101.mat").Match)
	good := pack(records)
	flipped := slices.Clone(good)
	flipped[8300] ^= 1
	for want, data := range map[string][]byte{
		"cut short":     good[:len(good)-100],
		"is damaged":    flipped,
		"version 41":    pack([]xgRecord{headerRecord(match.Rules{}).put(552, 41)}),
		"variation":     pack([]xgRecord{headerRecord(match.Rules{}).put(96, 3)}),
		"12500 turns":   pack(slices.Repeat(records[:1], xgfile.MaxRecords+1)),
		"MB of comment": pack(records, strings.Repeat("x", xgfile.MaxCommentBytes+1)),
	} {
		if _, err := ReadXG(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
}

// FuzzXG changes a file, and also what is packed in it, which a change from outside would hardly get past zlib to.
func FuzzXG(f *testing.F) {
	records := recordsOf(&sample(f, "gnubg-3pt-seed305.mat").Match)[:40]
	f.Add(uint8(3), uint16(68), []byte{24, 0, 0, 0, 3}, `{\rtf1 a{\*\b}\u65?\'41}`)
	f.Add(uint8(2), uint16(16), []byte{1, 0, 0, 0, 2, 0, 0, 0, 2}, "")
	f.Add(uint8(5), uint16(9), []byte{200, 100, 15}, "")
	f.Fuzz(func(t *testing.T, record uint8, at uint16, patch []byte, comment string) {
		changed, i := slices.Clone(records), int(record)%len(records)
		changed[i] = slices.Clone(changed[i])
		copy(changed[i][int(at)%2560:], patch)
		changed[1] = slices.Clone(changed[1]).put(56, 0)
		inside := pack(changed, comment)
		outside := slices.Clone(inside)
		copy(outside[len(outside)-1-int(at)%200:], patch)
		for _, data := range [][]byte{inside, outside} {
			if file, err := ReadXG(data); err == nil && len(file.Match.Events()) > 2*len(records) {
				t.Fatalf("%d events", len(file.Match.Events()))
			}
			if file, err := ReadXGPosition(data); err == nil && file.Match.Check() != nil {
				t.Fatal(file.Match.Check())
			}
		}
	})
}

// The scripts in testdata/script read these two. LDB_UPDATE=1 writes them again.
func TestTheSamplesOfXGFilesAreOurOwn(t *testing.T) {
	m := sample(t, "gnubg-3pt-seed305.mat").Match
	records := recordsOf(&m)
	records[3].put(2524, 0)
	for name, want := range map[string][]xgRecord{"match.xg": records, "position.xgp": records[:4]} {
		path, data := "../../../testdata/dialects/"+name, pack(want, `{\rtf1 A <b>fine</b> start\par}`)
		if os.Getenv("LDB_UPDATE") != "" {
			_ = os.WriteFile(path, data, 0o600)
		}
		kept, _ := os.ReadFile(path)
		got, err := ReadXG(kept)
		if made, _ := ReadXG(data); err != nil || !bytes.Equal(got.SGF(), made.SGF()) {
			t.Errorf("%s is not what the tests write: %v", name, err)
		}
	}
}
