// Package boardpage is the static page on which a guest taps a play, and the links that open it.
// A link has the whole turn in its fragment, which a browser sends to no server.
package boardpage

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// Name is what the page is called in a club's export.
const Name = "board.html"

//go:embed board.html board.css *.js
var files embed.FS

func file(name string) string {
	data, _ := files.ReadFile(name) // it is built in
	return string(data)
}

// HTML returns the page, which needs no other file.
func HTML() []byte {
	var script strings.Builder
	for _, name := range []string{"rules.js", "turn.js", "draw.js", "page.js"} { // as one module
		for line := range strings.Lines(file(name)) {
			if !strings.HasPrefix(line, "import ") {
				script.WriteString(strings.TrimPrefix(line, "export "))
			}
		}
	}
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
	}
	style := file("board.css")
	return []byte(strings.NewReplacer(
		"{{style}}", style, "{{style hash}}", hash(style), "{{script}}", script.String(), "{{script hash}}", hash(script.String()),
	).Replace(file("board.html")))
}

// A Turn is what a link tells the page.
type Turn struct {
	State    *match.State // with the dice, if they are to be played
	Seat     match.Seat
	Opponent string
	To       string // the address for the reply
	Token    string
}

// Link returns the address of a turn on a page that has been published.
func (t Turn) Link(page string) string {
	s, checkers := t.State, 0
	position := s.SeenBy(t.Seat)
	for p := board.Off; p <= board.Bar; p++ {
		checkers += int(position.Mine[p])
	}
	fields := url.Values{
		"id": {position.ID()}, "checkers": {strconv.Itoa(checkers)}, "ask": {t.question()}, "cube": {strconv.Itoa(s.Cube)},
		"score": {fmt.Sprintf("%d-%d", s.Score[t.Seat], s.Score[t.Seat.Other()])}, "length": {strconv.Itoa(s.Length)},
		"name": {t.Opponent}, "to": {t.To}, "token": {t.Token},
	}
	if s.Phase == match.Moving {
		fields.Set("dice", fmt.Sprintf("%d%d", s.Roll[0], s.Roll[1]))
	}
	if s.Owner == t.Seat {
		fields.Set("owner", "you")
	} else if s.Owner != match.Nobody {
		fields.Set("owner", "them")
	}
	return page + "#" + fields.Encode()
}

func (t Turn) question() string {
	switch {
	case t.State.Phase == match.Moving:
		return "move"
	case t.State.Phase != match.Doubled:
		return "roll"
	case t.State.CanBeaver() == nil:
		return "beaver"
	}
	return "take"
}

// CheckURL says why some text cannot be the address of the page.
func CheckURL(text string) error {
	u, err := url.Parse(text)
	opens := err == nil && (u.Scheme == "file" || u.Host != "" && (u.Scheme == "https" || u.Scheme == "http"))
	if !opens || strings.ContainsAny(text, " #") {
		return fmt.Errorf("%q is not the address of a page, like https://example.org/board.html", text)
	}
	return nil
}
