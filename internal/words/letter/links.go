package letter

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/boardpage"
	"ldb/internal/protocol/exchange"
	"ldb/internal/table"
)

// A Choice is one answer that a guest can give.
type Choice struct {
	Command, Label string
	Minor          bool
}

// Links adds a button for each choice, which opens a reply that is ready to send.
func (p *Page) Links(to plain.Address, token string, choices ...Choice) {
	p.html.WriteString("<div>\n")
	for _, c := range choices {
		colour := green
		if c.Minor {
			colour = grey
		}
		p.button(p.replyLink(to, token, c.Command), cmp.Or(c.Label, c.Command), colour)
	}
	p.html.WriteString("</div>\n")
}

// labelMark keeps a label from passing for a command when a reply quotes it.
const labelMark = "&#9656;&nbsp;"

func (p *Page) button(link, label, colour string) {
	fmt.Fprintf(&p.html, "<table role=\"presentation\" style=\"%s\"><tr><td bgcolor=\"%s\" style=\"%s\">\n"+
		"<a href=\"%s\"\n style=\"%s\">%s</a></td></tr></table>\n", frameStyle, colour, cellStyle,
		html.EscapeString(link), buttonStyle, labelMark+html.EscapeString(label))
}

// linkList is [Page.Links] in a quarter of the bytes: plain links, a line each.
func (p *Page) linkList(to plain.Address, token string, choices ...Choice) {
	p.html.WriteString("<p style=\"margin:0 0 10px 12px;line-height:44px\">\n")
	for _, c := range choices {
		fmt.Fprintf(&p.html, "<a href=\"%s\">%s</a><br>\n",
			html.EscapeString(p.replyLink(to, token, c.Command)), labelMark+html.EscapeString(c.Label))
	}
	p.html.WriteString("</p>\n")
}

func (p *Page) replyLink(to plain.Address, token, command string) string {
	readable := strings.NewReplacer("+", "%20", "%40", "@", "%2F", "/", "%2A", "*", "%3A", ":")
	escape := func(s string) string { return readable.Replace(url.QueryEscape(s)) }
	subject := strings.TrimSpace("[ldb] " + token)
	if p.subject != "" {
		// The token stands bare: as our closing line, it would make a quote of the words around it.
		subject, command = "Re: "+p.subject, command+"\r\n\r\n"+token+"\r\n"
	}
	return fmt.Sprintf("mailto:%s?subject=%s&body=%s", escape(string(to)), escape(subject), escape(command))
}

// boardLink returns the reader's turn on the board to tap, or "" if that cannot serve.
func (w *writer) boardLink(v *table.View) string {
	if w.BoardURL == "" || confirming(v) || v.Unposed || !v.State.Playing() && v.State != table.Doubled {
		return ""
	}
	turn := boardpage.Turn{
		State: &v.Match.State, Seat: v.Seat(), Opponent: w.me, To: string(w.From.Punycode()), Token: w.token,
		Language: w.language, Subject: w.subject,
		Game: &v.Match.Games[len(v.Match.Games)-1], New: exchange.Events(v.Log, v.Visit.Since()),
	}
	return turn.Link(w.BoardURL)
}

// offerBoard says that the picture is a link, for a roll that is to be played.
func (w *writer) offerBoard(v *table.View) {
	if link := w.boardLink(v); link != "" && v.State == table.ToMove {
		w.button(link, w.say("button.board"), green)
		w.wrapped(w.say("how.board"))
		w.text.WriteString(link + "\n\n")
	}
}
