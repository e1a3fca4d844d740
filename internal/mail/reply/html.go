package reply

import (
	"slices"
	"strings"

	"ldb/internal/base/plain"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func looksLikeHTML(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") && strings.Contains(text, "</")
}

// A role is what an element makes of the text in it.
type role uint8

const (
	ordinary role = iota
	quote
	signature
	hidden
)

// The names by which mail programs mark a quote, and a signature.
var (
	quoteNames     = []string{"gmail_attr", "moz-cite-prefix", "yahoo_quoted", "protonmail_quote"}
	signatureNames = []string{
		"gmail_signature", "moz-signature", "signature", "applemailsignature", "composer_signature",
	}
	blocks = []atom.Atom{
		atom.Br, atom.Div, atom.P, atom.Li, atom.Tr, atom.Td, atom.Blockquote,
		atom.Pre, atom.Hr, atom.H1, atom.H2, atom.H3,
	}
)

func roleOf(t html.Token) role {
	var names []string
	for _, a := range t.Attr {
		if a.Key == "class" || a.Key == "id" {
			names = append(names, strings.Fields(strings.ToLower(a.Val))...)
		}
	}
	among := func(list []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(list, name) })
	}
	switch {
	case t.DataAtom == atom.Style, t.DataAtom == atom.Script, t.DataAtom == atom.Title,
		t.DataAtom == atom.Del, t.DataAtom == atom.S, t.DataAtom == atom.Strike: // what is struck out is taken back
		return hidden
	case among(signatureNames):
		return signature
	case t.DataAtom == atom.Blockquote && !onlyIndents(t), among(quoteNames):
		return quote
	}
	return ordinary
}

var noBorder = plain.Pattern(`(?i)border: *(none|0)`)

// onlyIndents recognises the blockquote that an editor's button makes, which has a style without a line at its side.
func onlyIndents(t html.Token) bool {
	return len(t.Attr) == 1 && t.Attr[0].Key == "style" && noBorder().MatchString(t.Attr[0].Val) &&
		!strings.Contains(t.Attr[0].Val, "border-left")
}

// A region is an element that is not ordinary, and has not ended.
type region struct {
	role  role
	tag   string
	depth int // of elements with that tag
}

// fromHTML returns a page as lines of text, in which a quote has the usual marks.
func fromHTML(page string) string {
	var b strings.Builder
	var inside region
	preformatted := false
	for z := html.NewTokenizer(strings.NewReader(page)); z.Next() != html.ErrorToken; {
		t := z.Token()
		if t.Type == html.TextToken {
			b.WriteString(inside.write(t.Data, preformatted))
			continue
		}
		was := inside.role
		inside.follow(t)
		if t.DataAtom == atom.Pre {
			preformatted = t.Type == html.StartTagToken
		}
		if slices.Contains(blocks, t.DataAtom) || was != inside.role {
			b.WriteString(inside.write("\n", true))
		}
		switch {
		case was == inside.role:
		case inside.role == signature:
			b.WriteString("--\n")
		case was == signature:
			b.WriteString(">\n") // which ends it, as a quote would
		}
	}
	return b.String()
}

func (r *region) follow(t html.Token) {
	switch {
	case r.role != quote && r.role != hidden && t.Type == html.StartTagToken && roleOf(t) == quote:
		*r = region{quote, t.Data, 1}
	case r.role == ordinary && t.Type == html.StartTagToken && t.DataAtom != atom.Br && t.DataAtom != atom.Img:
		*r = region{roleOf(t), t.Data, 1}
	case t.Data != r.tag:
	case t.Type == html.StartTagToken:
		r.depth++
	case t.Type == html.EndTagToken && r.depth > 1:
		r.depth--
	case t.Type == html.EndTagToken:
		*r = region{}
	}
}

func (r *region) write(text string, keepLines bool) string {
	if !keepLines {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	switch r.role {
	case hidden:
		return ""
	case quote:
		return strings.ReplaceAll(text, "\n", "\n> ")
	default:
		return text
	}
}
