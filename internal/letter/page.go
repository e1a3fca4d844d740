package letter

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"strings"

	"ldb/internal/game/picture"
	"ldb/internal/game/render"
	"ldb/internal/guest"
	"ldb/internal/plain"
	"ldb/internal/protocol/packet"
)

// lineWidth suits a phone held upright.
const lineWidth = 42

// A page is a mail's text and its HTML, written together. Everything that goes
// into the HTML is escaped here.
type page struct{ text, html strings.Builder }

// The styles are inline, since mail programs drop the others. Text keeps the
// reader's own colours, so that it suits a light screen and a dark one.
const (
	bodyStyle   = "margin:0 auto;padding:12px;max-width:480px;font:17px/1.4 -apple-system,Segoe UI,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere"
	plainStyle  = "margin:0 0 10px"
	leadStyle   = plainStyle + ";font-size:20px;font-weight:bold"
	smallStyle  = plainStyle + ";font-size:13px;opacity:.75"
	quoteStyle  = plainStyle + ";padding-left:10px;border-left:3px solid #d93a30;font-style:italic"
	fixedStyle  = plainStyle + ";font:13px monospace;white-space:pre-wrap"
	buttonStyle = "display:inline-block;margin:0 6px 8px 0;padding:11px 13px;border-radius:8px;font-weight:bold;text-decoration:none;color:#fff;background:"
	green, grey = "#1f6b55", "#5f666b"
)

func (p *page) element(tag, style, text string) {
	fmt.Fprintf(&p.html, "<%s style=\"%s\">%s</%s>\n", tag, style, html.EscapeString(text), tag)
}

// wrapped adds a paragraph to the text alone. None of its lines can pass for a
// guest's command, or for a packet, whoever's words are in it.
func (p *page) wrapped(paragraph string) {
	var lines []string
	for _, line := range render.Wrap(harmless(paragraph), lineWidth) {
		if last := len(lines) - 1; last >= 0 && guest.IsCommand(line) {
			lines[last] += " " + line
		} else {
			lines = append(lines, line)
		}
	}
	for _, line := range lines {
		p.text.WriteString(inert(line) + "\n")
	}
	if len(lines) > 0 {
		p.text.WriteString("\n")
	}
}

func inert(line string) string {
	if guest.IsCommand(line) {
		return "... " + line
	}
	return line
}

func harmless(text string) string {
	if packet.Present([]byte(text)) {
		return strings.ReplaceAll(text, "-", "~")
	}
	return text
}

func (p *page) styled(style string, sentences []string) {
	if paragraph := strings.TrimSpace(plain.Line(strings.Join(sentences, " "))); paragraph != "" {
		p.wrapped(paragraph)
		p.element("p", style, inert(harmless(paragraph)))
	}
}

func (p *page) para(sentences ...string)  { p.styled(plainStyle, sentences) }
func (p *page) lead(sentences ...string)  { p.styled(leadStyle, sentences) }
func (p *page) small(sentences ...string) { p.styled(smallStyle, sentences) }

// quote sets off someone's words.
func (p *page) quote(who, words string) {
	if words != "" {
		p.styled(quoteStyle, []string{who + ":", strings.TrimSpace(render.Quote(words))})
	}
}

// fixed adds lines of our own that must stay as they are.
func (p *page) fixed(lines string) {
	p.text.WriteString(lines + "\n")
	p.element("pre", fixedStyle, lines)
}

func (p *page) image(name, description string) {
	fmt.Fprintf(&p.html, "<img src=\"cid:%s\" width=\"%d\" alt=\"%s\"\n style=\"display:block;width:100%%;height:auto;margin:0 0 12px;border-radius:8px\">\n",
		name, picture.Width/2, html.EscapeString(harmless(description)))
}

// A choice is one answer that a guest can give.
type choice struct {
	command, label string
	minor          bool
}

// links adds a link for each choice, which opens a reply that is ready to send.
func (p *page) links(to plain.Address, token string, choices ...choice) {
	escape := func(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }
	p.html.WriteString("<div>\n")
	for _, c := range choices {
		link := fmt.Sprintf("mailto:%s?subject=%s&body=%s", strings.ReplaceAll(escape(string(to)), "%40", "@"), escape("[ldb] "+token), escape(c.command))
		colour := green
		if c.minor {
			colour = grey
		}
		// The mark keeps a label from passing for a command when a reply quotes it.
		fmt.Fprintf(&p.html, "<a href=\"%s\"\n style=\"%s\">&#9656;&nbsp;%s</a>\n", html.EscapeString(link), buttonStyle+colour, html.EscapeString(cmp.Or(c.label, c.command)))
	}
	p.html.WriteString("</div>\n")
}

func (p *page) document() string {
	return "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"color-scheme\" content=\"light dark\">\n" +
		"<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"></head>\n" +
		"<body style=\"margin:0\"><div style=\"" + bodyStyle + "\">\n" + p.html.String() + "</div></body></html>\n"
}
