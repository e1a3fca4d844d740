package reply

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"ldb/internal/base/plain"
	"ldb/internal/mail/email"
)

const (
	lastLine = "Reference: "
	ours     = "Alice rolled 6-1 and played\n13/7 8/7.\n\nno\n\nReference: ldb-mark\n"
	header   = "From: Bob Brown <bob@example.org>\nSubject: Re: [ldb] Your move\nMessage-ID: <1@example.org>\n"
)

var (
	quoted     = "> " + strings.ReplaceAll(ours, "\n", "\n> ") + "\n"
	oursAsHTML = "<p>" + strings.ReplaceAll(ours, "\n", "</p><p>") + "</p>"
)

// samples are written after what each program sends. Each says the same two lines.
func samples() map[string]string {
	const words, wordsAsHTML = "24/13\nGood luck, Zoë\n", "<div>24/13</div><div>Good&nbsp;luck, Zo&euml;</div>"
	text := func(body string) string { return header + "Content-Type: text/plain; charset=utf-8\n\n" + body }
	page := func(body string) string {
		return header + "Content-Type: text/html\n\n<html><head><style>p {no}</style></head><body>" + body + "</body></html>"
	}
	encoded := func(charset string, e encoding.Encoding, body string) string {
		data, _ := e.NewEncoder().String(body)
		return header + "Content-Type: text/plain; charset=" + charset + "\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(data))
	}
	return map[string]string{
		"Gmail":                  text(words + "\nOn Fri, Dec 25, 2026 at 9:00 AM Alice Ames <\nalice@example.org> wrote:\n\n" + quoted),
		"Gmail in German":        text(words + "\nAm Fr., 25. Dez. 2026 um 09:00 Uhr schrieb Alice <alice@example.org>:\n\n" + quoted),
		"Gmail in Japanese":      text(words + "\n2026年12月25日(金) 9:00 Alice <alice@example.org>:\n" + quoted),
		"QQ in Chinese":          text(words + "在 2026年12月25日，Alice 写道：\n" + quoted),
		"Apple Mail":             text(words + "\nSent from my iPhone\n\n> On 25 Dec 2026, at 09:00, Alice wrote:\n> \n" + quoted),
		"Apple Mail in French":   text(words + "\nEnvoyé de mon iPhone\n\nLe 25 déc. 2026 à 09:00, Alice a écrit :\n\n" + quoted),
		"Thunderbird, below":     text("On 12/25/26 09:00, Alice wrote:\n" + quoted + "\n" + words + "\n-- \nBob Brown\n12/5 High Street\n"),
		"between the lines":      text(quoted + "24/13\n" + quoted + "Good luck, Zoë\n"),
		"quoted with bars":       text(words + strings.ReplaceAll(quoted, ">", "|")),
		"Outlook":                text(words + "\nGet Outlook for iOS<https://aka.ms/o0ukef>\n________________________________\nFrom: Alice <alice@example.org>\nSent: Friday\nTo: Bob\nSubject: [ldb] x\n\n" + ours),
		"Outlook in Spanish":     text(words + "\nDe: Alice <alice@example.org>\nEnviado el: viernes\nPara: Bob\nAsunto: [ldb] x\n\n" + ours),
		"Outlook, below":         text("-----Original Message-----\nFrom: Alice\n\n" + ours + "\n" + words),
		"Outlook, trimmed":       text(words + "-----Ursprüngliche Nachricht-----\nVon: Alice\n\nno\n"),
		"an unmarked quote":      text(words + "On 25 Dec 2026 09:00, Alice <alice@example.org> wrote:\n" + ours),
		"Gmail in Dutch":         text(words + "Wysłane z iPhone'a\nOp vr 25 dec 2026 om 10:20 schreef Alice <alice@example.org>\n" + quoted),
		"a footer below":         text(words + "Outlook für iOS beziehen\n-----Original Message-----\nFrom: Alice\n\n" + ours + "\nunsubscribe\n"),
		"Gmail, below":           page(`<div class="gmail_quote"><div class="gmail_attr">Alice wrote:</div><blockquote>` + oursAsHTML + "</blockquote>" + wordsAsHTML + "</div>"),
		"flowed":                 header + "Content-Type: text/plain; charset=utf-8; format=flowed; delsp=yes\n\n24/ \n13\nGood  \nluck, Zoë\n" + quoted,
		"Gmail's HTML":           page(`<div dir="ltr">` + wordsAsHTML + `<div class="gmail_signature"><div>stop</div></div></div><div class="gmail_quote"><div>On Friday Alice wrote:</div><blockquote>` + oursAsHTML + "</blockquote></div>"),
		"Apple's HTML":           page("24/13<br>Good luck, Zoë<br><br><div>Sent from my iPad</div><div><br><blockquote type=cite>On Friday:<br></blockquote></div><blockquote type=cite><blockquote>a</blockquote>" + oursAsHTML + "</blockquote>"),
		"Outlook's HTML":         page(wordsAsHTML + `<hr><div id="divRplyFwdMsg"><b>From:</b> Alice &lt;alice@example.org&gt;<br>` + "\n<b>Sent:</b> Friday<br>\n<b>To:</b> Bob<br><b>Subject:</b> x</div>" + oursAsHTML),
		"Thunderbird's HTML":     page(`<div class="moz-cite-prefix">Alice wrote:<br></div><blockquote>` + oursAsHTML + "</blockquote><p>24/\u200b13</p>\n<p>Good\nluck, Zoë</p>" + "<pre class=moz-signature>-- \nstop</pre>"),
		"Latin-1":                encoded("iso-8859-1", charmap.ISO8859_1, words+quoted),
		"UTF-16":                 encoded("utf-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), words+quoted),
		"an unknown charset":     encoded("x-unknown", charmap.Windows1252, words+quoted),
		"a bad header line":      "From bob Fri Dec 25 09:00:00 2026\nnot a field\n" + strings.ReplaceAll(text(words), "\n", "\r\n"),
		"text beside HTML":       header + "Content-Type: multipart/alternative; boundary=b\n\n--b\n\n" + words + quoted + "--b\nContent-Type: text/html\n\n<p>other</p>\n--b--\n",
		"with a text attachment": header + "Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/plain\n\n" + words + "--b\nContent-Type: text/plain\nContent-Disposition: attachment\n\nstop\n",
	}
}

type reading struct {
	Reply
	Lines, Signature []string
}

func read(raw string) reading {
	r := Parse([]byte(raw))
	w := r.Words(Ours{From: "alice@example.org", Prints: PrintsOf(&email.Message{Text: ours})})
	return reading{r, w.Lines, w.Signature}
}

func TestOnlyNewTextCounts(t *testing.T) {
	for name, raw := range samples() {
		r := read(raw)
		if !slices.Equal(r.Lines, []string{"24/13", "Good luck, Zoë"}) || r.From != "bob@example.org" || r.FromName != "Bob Brown" ||
			r.ID != "1@example.org" || r.Pasted || r.Automatic {
			t.Errorf("%s: %q, %+v", name, r.Lines, r)
		}
	}
}

func TestOwnWordsAreKeptWhole(t *testing.T) {
	const long = "This game is so addictive that I was up all night, and I just could not"
	for text, want := range map[string][]string{
		long + "\nstop.\n24/13":                            {long + "\tstop.", "24/13"},
		"--- my move ---\n24/13":                           {"--- my move ---", "24/13"},
		"I am now bob@new.example, and my move is:\n24/13": {"I am now bob@new.example, and my move is:", "24/13"},
		"Get well soon, I will phone you":                  {"Get well soon, I will phone you"},
		"Happy 2027!\nOn 25/12/2026 10:20, Alice wrote:":   {"Happy 2027!"},
	} {
		if got := read(header + "\n" + text + "\n" + quoted).Lines; !slices.Equal(got, want) {
			t.Errorf("%q: %q", text, got)
		}
	}
}

func TestAPasteNeedsNoHeader(t *testing.T) {
	for _, raw := range []string{"24/13\n\n" + quoted, "Subject: Re: x\n\n24/13", "24/13\n" + lastLine + "ldb-mark", "<div>24/13</div>"} {
		if r := read(raw); !r.Pasted || !slices.Equal(r.Lines, []string{"24/13"}) {
			t.Errorf("%q: %+v", raw, r)
		}
	}
	if r := read("Move: 24/13\n" + ours + ours); !slices.Equal(r.Lines, []string{"Move: 24/13"}) {
		t.Errorf("%+v", r)
	}
}

func TestRobotsAreRecognised(t *testing.T) {
	for field, want := range map[string]bool{
		"Auto-Submitted: auto-replied": true, "Auto-Submitted: no": false, "Precedence: bulk": false,
		"List-Unsubscribe: <mailto:x@example.org>": false, "List-Id: <x.example>": true,
		"Return-Path: <>": true, "X-Autoreply: yes": true, "X-Ldb-Sent: yes": true, "Subject: Automatic reply: [ldb]": true,
		"Subject: =?utf-8?q?R=C3=A9ponse_automatique?=": true, "Subject: Re: auto": false,
	} {
		if r := Parse([]byte(field + "\nFrom: bob@example.org\n\nyes\n")); r.Automatic != want {
			t.Errorf("%s: %v", field, r.Automatic)
		}
	}
}

func TestAReplyHasALimit(t *testing.T) {
	if r := read(header + "\nyes\n" + strings.Repeat("> x\n", MaxText/4)); !r.TooLong || r.Lines != nil {
		t.Errorf("too long %v, lines %q", r.TooLong, r.Lines)
	}
}

func FuzzParse(f *testing.F) {
	for _, raw := range samples() {
		f.Add([]byte(raw))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		r := read(string(raw))
		for _, text := range slices.Concat(r.Lines, r.Signature, []string{r.FromName, r.ID, r.Date}) {
			if text := strings.ReplaceAll(text, "\t", " "); text != plain.Line(text) || !utf8.ValidString(text) {
				t.Errorf("%q is not plain", text)
			}
		}
	})
}
