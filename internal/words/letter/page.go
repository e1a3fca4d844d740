package letter

import (
	"crypto/sha256"
	"fmt"
	"html"
	"slices"
	"strings"
	"text/tabwriter"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/game/picture"
	"ldb/internal/game/render"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/intent"
)

// lineWidth suits a phone held upright.
const lineWidth = 42

// A Page is a mail's text, its HTML and its bare words, written together.
// Everything that goes into the HTML is escaped here.
type Page struct {
	language          lang.Code
	text, html, words strings.Builder
	// subject, if set, is the mail's, which its links keep so that a tapped reply stays in its conversation.
	subject string
}

// The styles are inline, since mail programs drop the others. Text keeps the
// reader's own colours, so that it suits a light screen and a dark one.
const (
	bodyStyle = "margin:0 auto;padding:12px;max-width:480px;" +
		"font:17px/1.4 -apple-system,Segoe UI,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere"
	plainStyle = "margin:0 0 10px"
	leadStyle  = plainStyle + ";font-size:20px;font-weight:bold"
	smallStyle = plainStyle + ";font-size:13px;opacity:.75"
	groupStyle = "margin:14px 0 6px;font-weight:bold"
	quoteStyle = plainStyle + ";padding-left:10px;border-left:3px solid #d93a30;font-style:italic"
	fixedStyle = plainStyle + ";font:13px monospace;white-space:pre-wrap;direction:ltr"
	// Outlook ignores padding on a link, so each stands in a table's cell.
	frameStyle  = "display:inline-table;margin:0 6px 8px 0"
	cellStyle   = "padding:11px 13px;border-radius:8px"
	buttonStyle = "display:block;margin:-11px -13px;padding:11px 13px;font-weight:bold;text-decoration:none;color:#fff"
	green, grey = "#1f6b55", "#5f666b"
)

func (p *Page) element(tag, style, text string) {
	fmt.Fprintf(&p.html, "<%s style=\"%s\">%s</%s>\n", tag, style, html.EscapeString(text), tag)
}

// wrapped adds a paragraph to the text alone. None of its lines can pass for a
// guest's command, or for a packet, whoever's words are in it.
func (p *Page) wrapped(paragraph string) {
	if len(p.wrap(paragraph)) > 0 {
		p.text.WriteString("\n")
	}
}

func (p *Page) wrap(paragraph string) (lines []string) {
	for _, line := range render.Wrap(harmless(paragraph), lineWidth) {
		if last := len(lines) - 1; last >= 0 && intent.IsCommand(line, p.language) {
			lines[last] += " " + line
		} else {
			lines = append(lines, line)
		}
	}
	for _, line := range lines {
		p.text.WriteString(p.inert(line) + "\n")
		p.words.WriteString(line + "\n")
	}
	return lines
}

func (p *Page) inert(line string) string {
	if intent.IsCommand(line, p.language) {
		return intent.Inert + line
	}
	return line
}

func harmless(text string) string {
	if packet.Present([]byte(text)) {
		return strings.Map(func(r rune) rune {
			if packet.IsDash(r) {
				return '~'
			}
			return r
		}, text)
	}
	return text
}

func (p *Page) styled(style string, sentences []string) {
	if paragraph := strings.TrimSpace(p.language.Line(strings.Join(sentences, " "))); paragraph != "" {
		p.wrapped(paragraph)
		p.element("p", style, p.inert(harmless(paragraph)))
	}
}

// Para adds a paragraph.
func (p *Page) Para(sentences ...string) { p.styled(plainStyle, sentences) }

// Lead adds one that stands out.
func (p *Page) Lead(sentences ...string) { p.styled(leadStyle, sentences) }

// Small adds one in small print.
func (p *Page) Small(sentences ...string) { p.styled(smallStyle, sentences) }

// Lines adds a paragraph in which each sentence begins a line.
func (p *Page) Lines(sentences ...string) {
	var escaped []string
	for _, sentence := range sentences {
		p.wrap(p.language.Line(sentence))
		escaped = append(escaped, html.EscapeString(p.inert(harmless(p.language.Line(sentence)))))
	}
	p.text.WriteString("\n")
	fmt.Fprintf(&p.html, "<p style=\"%s\">%s</p>\n", plainStyle, strings.Join(escaped, "<br>\n"))
}

// Quote sets off someone's words.
func (p *Page) Quote(who, words string) {
	if words != "" {
		words = strings.Join(strings.Fields(plain.Line(words)), " ")
		p.styled(quoteStyle, []string{p.language.Say("story.quote", lang.Text("name", who), lang.Text("words", words))})
	}
}

// Link adds a way to a web page.
func (p *Page) Link(label, url string) {
	fmt.Fprintf(&p.html, "<p style=\"%s\"><a href=\"%s\">%s</a></p>\n",
		plainStyle, html.EscapeString(url), html.EscapeString(label))
	p.text.WriteString(label + ":\n" + url + "\n\n")
}

// Fixed adds lines of our own that must stay as they are.
func (p *Page) Fixed(lines string) {
	p.text.WriteString(lines + "\n")
	p.words.WriteString(strings.TrimSuffix(lines, "\n") + "\n")
	p.element("pre", fixedStyle, lines)
}

// Heading titles what follows.
func (p *Page) Heading(title string) {
	title = harmless(plain.Line(title))
	p.text.WriteString("== " + title + " ==\n\n")
	p.words.WriteString(title + ":\n")
	p.element("h2", "margin:18px 0 6px;font-size:18px;border-bottom:2px solid "+green, title)
}

// Table adds rows, of which the first is the heading.
func (p *Page) Table(rows [][]string) {
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	p.html.WriteString("<table style=\"width:100%;margin:0 0 10px;border-collapse:collapse;font-size:15px\">\n")
	for i, row := range rows {
		tag, cells := "td", slices.Clone(row)
		if i == 0 {
			tag = "th"
		}
		p.html.WriteString("<tr>")
		for j := range cells {
			cells[j] = harmless(p.language.Line(cells[j]))
			p.element(tag, "padding:4px 6px 4px 0;text-align:start;border-bottom:1px solid #8884", cells[j])
		}
		p.html.WriteString("</tr>")
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	_ = columns.Flush() // a builder takes everything
	for row := range strings.Lines(aligned.String()) {
		p.text.WriteString(": " + row) // the mark keeps a row from passing for a command
		p.words.WriteString("  " + row)
	}
	p.text.WriteString("\n")
	p.html.WriteString("</table>\n")
}

// Board adds a match's position, as text and as a picture in a message.
func (p *Page) Board(m *email.Message, v render.Viewpoint, played *match.Match) {
	drawn := harmless(v.Board(played.Showing()))
	p.text.WriteString(drawn + "\n")
	p.words.WriteString(drawn)
	p.picture(m, v, sceneOf(v, played), "")
}

func sceneOf(v render.Viewpoint, played *match.Match) picture.Scene {
	other := v.Seat.Other()
	return picture.Scene{
		State: played.Showing(), Seat: v.Seat, Reader: v.Names[v.Seat], Opponent: v.Names[other],
		Last: played.PlayOnBoard(other),
	}
}

// picture shows a scene in the HTML part, as a link unless that is empty.
func (p *Page) picture(m *email.Message, v render.Viewpoint, scene picture.Scene, link string) {
	// A phone reuses a picture whose id it has seen, so each one is new.
	unique := sha256.Sum256([]byte(m.ID + string(m.To) + strings.Repeat("+", len(m.Pictures))))
	name := fmt.Sprintf("board-%x.png@ldb.invalid", unique[:8])
	m.Pictures = append(m.Pictures, email.File{Name: name, MediaType: "image/png", Data: scene.PNG()})
	image := fmt.Sprintf("<img src=\"cid:%s\" width=\"%d\" alt=\"%s\"\n "+
		"style=\"display:block;width:100%%;height:auto;margin:0 0 12px;border-radius:8px\">",
		name, picture.Width/2, html.EscapeString(harmless(v.InWords(scene.State))))
	if link != "" {
		image = "<a href=\"" + html.EscapeString(link) + "\">\n" + image + "</a>"
	}
	p.html.WriteString(image + "\n")
}

// Words returns the text so far, without the marks and blank lines that only a mail needs.
func (p *Page) Words() string { return strings.TrimSpace(p.words.String()) }

// Fill gives a message the page's text and HTML. A token, if there is one, goes
// into its references and its last line.
func (p *Page) Fill(m *email.Message, token string) {
	if token != "" {
		p.Small(p.language.Say("footer.reference"), token)
		m.Marker, m.ID = token+"@ldb.invalid", token+"-"+m.ID
	}
	m.Language, m.Text, m.HTML = p.language, p.text.String(), p.document()
}

func (p *Page) document() string {
	// The div has them too, since webmail keeps only what is in the body.
	attributes := fmt.Sprintf(` lang="%s" dir="%s"`, p.language, p.language.Direction())
	return "<!DOCTYPE html>\n<html" + attributes + "><head><meta charset=\"utf-8\"><meta name=\"color-scheme\" " +
		"content=\"light dark\">\n" +
		"<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"></head>\n" +
		"<body style=\"margin:0\"><div" + attributes + " style=\"" + bodyStyle + "\">\n" + p.html.String() +
		"</div></body></html>\n"
}
