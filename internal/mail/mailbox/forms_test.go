package mailbox_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"html"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"ldb/internal/base/basetest"
	"ldb/internal/base/plain"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
	"ldb/internal/mail/mailtest"
	"ldb/internal/protocol/packet"
)

// body returns the text of a mail with packet number n.
func body(n int) string {
	p, err := packet.Sign(packet.Fields{Kind: packet.Open, Match: packet.ID{1}, Prev: packet.Hash{1}, Seq: n, From: "a@x", Time: time.Unix(1e9, 0)},
		ed25519.NewKeyFromSeed(make([]byte, 32)))
	if err != nil {
		panic(err)
	}
	return "Your move, Zoë: x=41\n\n" + packet.Armor(p)
}

// A finder collects the numbers of the packets that a reader comes across.
type finder struct {
	mailbox.Reader
	found    map[int]bool
	messages int
	errs     []error
}

func newFinder() *finder {
	f := &finder{found: map[int]bool{}}
	f.Wanted, f.Clues = packet.Present, packet.Clues()
	f.Visit = func(m mailbox.Message) {
		if f.messages++; m.Err != nil {
			f.errs = append(f.errs, m.Err)
		}
		for _, text := range m.Texts {
			for p, err := range packet.Find(text) {
				if err == nil {
					f.found[p.Seq] = true
				}
			}
		}
	}
	return f
}

type form = func(string) string

func replace(pairs ...string) form { return strings.NewReplacer(pairs...).Replace }

func every(n int, s, separator string) string {
	var b strings.Builder
	for i, r := range []rune(s) {
		if b.WriteRune(r); i%n == n-1 {
			b.WriteString(separator)
		}
	}
	return b.String()
}

func asBase64(s string) string {
	return every(76, base64.StdEncoding.EncodeToString([]byte(s)), "\n") + "\n"
}

func asQuotedPrintable(s string) string {
	var b strings.Builder
	for i, c := range []byte(s) {
		if c == '=' || c > '~' || c == '-' && i%3 == 0 {
			fmt.Fprintf(&b, "=%02X", c)
		} else {
			b.WriteByte(c)
		}
		if i%11 == 0 {
			b.WriteString("= \n")
		}
	}
	return b.String()
}

func asUTF16(s string) string {
	s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	return s
}

func multipart(kind string, parts ...string) string {
	boundary := fmt.Sprint("b", len(strings.Join(parts, "")))
	return "Content-Type: multipart/" + kind + ";\n\tboundary=\"" + boundary + "\"\n\n--" + boundary + "\n" +
		strings.Join(parts, "\n--"+boundary+"\n") + "\n--" + boundary + "--\n"
}

// stages returns what can happen to a mail, in the order that it would.
func stages() [4][]form {
	same := func(s string) string { return s }
	const encoded, page = "Content-Transfer-Encoding: ", "Content-Type: text/html\n"
	return [4][]form{{
		same, replace("\n", " "), replace("\n", "\n> > >"), replace("\n", "\n\t  "), replace("\n", " \n"),
		replace("\n", "\n| "), replace("--", "—"), replace("-----", "—–"), replace("\n-", "\n- -"),
		func(s string) string { return every(17, s, "\n") },
		func(s string) string { return s + "-- \nTo leave this list, write to us\n" },
		func(s string) string { return "---------- Forwarded message ---------\nFrom: a@x\n\n" + s },
	}, {
		func(s string) string { return "Content-Type: text/plain; format=flowed\n\n" + s },
		func(s string) string { return "Content-Type: text/plain; charset=utf-16\n" + encoded + "odd\n\n" + s },
		func(s string) string {
			return "Content-Type: text/plain; charset=x-what\n" + encoded + "BASE64\n\n" + asBase64(s) + "--\nfooter!"
		},
		func(s string) string { return encoded + "base64\n\n" + asBase64("From outside.") + asBase64(s) },
		func(s string) string {
			return "Content-Type: application/ms-tnef\n" + encoded + "base64\n\n" + asBase64("x\x9f>\"\x01\x00\x02"+s+"\x00")
		},
		func(s string) string { return encoded + "quoted-printable\n\n" + asQuotedPrintable(s) },
		func(s string) string { return page + "\n<pre>" + html.EscapeString(s) + "</pre>" },
		func(s string) string {
			return page + encoded + "base64\n\n" + asBase64(replace("\n", "<br>", " ", "&nbsp;", "+", "&#43;", "/", "&sol;", "-", "&#x2d;")(html.EscapeString(s)))
		},
		func(s string) string {
			return page + encoded + "quoted-printable\n\n" + asQuotedPrintable(replace("\n", `</div><!-- a>b --><div title="x>y">`, "A", "A\u200b", "L", "L&zwnj;<wbr>")(html.EscapeString(s)))
		},
		func(s string) string {
			return "Content-Type: application/octet-stream; name=move.txt\n" + encoded + "base64\n\n" + asBase64(asUTF16(s))
		},
	}, {
		same,
		func(s string) string { return "this is no header\n continued\nX-\xff: y\n" + s },
		func(s string) string {
			header, parts, _ := strings.Cut(multipart("mixed", s), "\n\n")
			return header + "\n" + encoded + "base64\n\n" + asBase64(parts)
		},
		func(s string) string { return multipart("alternative", "\nSee the other part.", s) },
		func(s string) string { return multipart("mixed", "broken header\n"+encoded+"base64\n\n!!!", s) },
		func(s string) string { return strings.TrimSuffix(multipart("mixed", s), "--\n") },
		func(s string) string { return multipart("mixed", "Content-Type: message/rfc822\n\nSubject: x\n"+s) },
		func(s string) string {
			return multipart("mixed", "Content-Type: application/octet-stream; name=a b.eml\n"+encoded+"base64\n\n"+asBase64("Subject: x\n"+s))
		},
	}, {
		same, replace("\n", "\r\n"), replace("\n", "\r"), replace("\n", "\r\r\n"),
		func(s string) string { return "\ufeff" + s },
		func(s string) string { return asUTF16(replace("\n", "\r\n")(strings.ToValidUTF8(s, "?"))) },
		func(s string) string { return fmt.Sprintf("%d     \n%s<?xml version=\"1.0\"?>\n<plist/>\n", len(s), s) },
		func(s string) string { return "From a@x Thu Jan  1 00:00:00 2026\n" + s + "\n" },
	}}
}

func TestEveryFormGivesThePacket(t *testing.T) {
	basetest.Long(t)
	all, r := stages(), rand.New(rand.NewPCG(1992, 4))
	var choices [][4]int
	for stage := range all {
		for i := range all[stage] {
			var alone [4]int
			alone[stage] = i
			choices = append(choices, alone)
		}
	}
	for range 600 {
		choices = append(choices, [4]int{r.IntN(len(all[0])), r.IntN(len(all[1])), r.IntN(len(all[2])), r.IntN(len(all[3]))})
	}
	server, fetched, delivered := mailtest.New(t, "PLAIN"), newFinder(), 0
	for n, c := range choices {
		text := all[0][c[0]](body(n) + body(n+1000))
		mail := "Subject: [ldb]\n" + all[2][c[2]](all[1][c[1]](text))
		if c[2] != 1 { // the test server cannot hold a malformed header
			server.Deliver("bob@example.org", "INBOX", []byte(all[3][1](mail)), time.Now())
			delivered += 2
		}
		for _, file := range []string{mail, text} {
			f := newFinder()
			if err := f.Stream("file", strings.NewReader(all[3][c[3]](file))); err != nil || !f.found[n] || !f.found[n+1000] || f.messages != 1 {
				t.Fatalf("forms %v: found %v in %d messages, %v:\n%s", c, f.found, f.messages, err, file)
			}
		}
	}
	folder := mailbox.IMAP{Account: server.Account(), Server: server.At(account.IMAP, "bob@example.org", false)}
	if _, err := folder.Read(t.Context(), &fetched.Reader, mailbox.Place{}, time.Now()); err != nil || len(fetched.found) != delivered {
		t.Errorf("IMAP gave %d of %d packets: %v", len(fetched.found), delivered, err)
	}
}

func FuzzStream(f *testing.F) {
	all := stages()
	for i := range all[1] {
		f.Add([]byte(all[3][i%len(all[3])](all[2][i%len(all[2])](all[1][i]("-----BEGIN LDB PACKET-----\nAA\n")))))
	}
	f.Fuzz(func(t *testing.T, junk []byte) {
		if len(junk) < 4 || bytes.IndexByte(junk[:4], 0) >= 0 || junk[0] >= 0xfe {
			junk = append([]byte("text"), junk...) // or the whole file would be UTF-16
		}
		if plain.IsUTF16(junk) {
			t.Skip()
		}
		found := newFinder()
		if err := found.Stream("file", strings.NewReader(string(junk)+"\n"+entry(7))); err != nil || !found.found[7] {
			t.Errorf("the message after the junk was lost: %v", err)
		}
	})
}

func FuzzHTML(f *testing.F) {
	f.Add(`<p title="a>b">&amp;&#x2d;<!-- c -->`)
	f.Fuzz(func(t *testing.T, junk string) {
		found := newFinder()
		if found.Message("page", []byte("Content-Type: text/html\n\n<pre>"+body(7)+"</pre>"+junk)); !found.found[7] {
			t.Error("what follows a packet hid it")
		}
	})
}

func TestUTF16IsKnownByItsMarkOrItsLabel(t *testing.T) {
	text := asUTF16("Привет! " + body(7))
	labelled := "Content-Type: text/plain; charset=UTF-16LE\nContent-Transfer-Encoding: base64\n\n" + asBase64(text[2:])
	for _, raw := range []string{text, labelled} {
		f := newFinder()
		if err := f.Stream("file", strings.NewReader(raw)); err != nil || !f.found[7] {
			t.Errorf("found %v: %v", f.found, err)
		}
	}
}
