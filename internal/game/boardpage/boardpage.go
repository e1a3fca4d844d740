// Package boardpage is the static pages with a board: one on which a guest taps a play, and one that replays a match.
// A link to the first has the whole turn in its fragment, which a browser sends to no server.
package boardpage

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// Name is what the page is called in a club's export.
const Name = "board.html"

//go:embed *.html *.css *.js
var files embed.FS

func file(name string) string {
	data, _ := files.ReadFile(name) // it is built in
	return string(data)
}

// script joins some files into one module.
func script(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		for line := range strings.Lines(file(name)) {
			if !strings.HasPrefix(line, "import ") {
				joined.WriteString(strings.TrimPrefix(line, "export "))
			}
		}
	}
	return joined.String()
}

// hash lets a page's own style or script run, where nothing else may.
func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// HTML returns the page, which needs no other file.
func HTML() []byte {
	style, code := file("board.css"), script("say.js", "rules.js", "why.js", "story.js", "turn.js", "draw.js", "page.js")
	return []byte(strings.NewReplacer(
		"{{style}}", style, "{{style hash}}", hash(style), "{{script}}", code, "{{script hash}}", hash(code),
		"{{catalogue}}", catalogue(code+file("board.html"), lang.All()...),
	).Replace(file("board.html")))
}

// catalogue returns, as JSON, some languages' messages for a page: its own, and those that its source names.
func catalogue(source string, languages ...lang.Code) string {
	all := map[lang.Code]map[lang.Key]string{}
	for _, code := range languages {
		all[code] = map[lang.Key]string{}
		for key, text := range code.Messages() {
			parts := strings.Split(string(key), ".") // a section, a name, and perhaps a form
			if parts[0] == "page" || strings.Contains(source, `"`+parts[0]+"."+strings.TrimSuffix(parts[1], "-you")+`"`) {
				all[code][key] = text
			}
		}
	}
	data, _ := json.Marshal(all) // which escapes whatever could end the element
	return string(data)
}

// A Turn is what a link tells the page.
type Turn struct {
	State    *match.State // with the dice, if they are to be played
	Seat     match.Seat
	Opponent string
	To       string // the address for the reply
	Token    string
	Subject  string // of the mail
	Language lang.Code
	Game     *match.Game
	New      int // how many of its last events the reader has not seen
}

// Link returns the address of a turn on a page that has been published.
func (t Turn) Link(page string) string {
	s, checkers := t.State, 0
	position := s.SeenBy(t.Seat)
	for p := board.Off; p <= board.Bar; p++ {
		checkers += int(position.Mine[p])
	}
	fields := url.Values{
		"id": {position.ID()}, "checkers": {strconv.Itoa(checkers)},
		"ask": {t.question()}, "cube": {strconv.Itoa(s.Cube)},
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
	fields.Set("subject", t.Subject)
	fields.Set("lang", t.Language.String())
	t.tellStory(fields)
	return page + "#" + fields.Encode()
}

// maxShown is how many of a game's last events the page may show again.
const maxShown = 8

// tellStory adds the turn's number, and the plays since the reader's own with the position before them.
// A play is like "t52.13-5.13-2": theirs or yours, the dice, and each move's point and die.
func (t Turn) tellStory(fields url.Values) {
	var plays []string
	number := 1
	for i, e := range t.Game.Events {
		if e.Act != match.Play {
			continue
		}
		number++
		isNew := len(t.Game.Events)-i <= min(max(t.New, 1), maxShown) // the last is worth showing again
		wouldBeginWithOwn := len(plays) == 0 && e.Seat() == t.Seat
		if !isNew || wouldBeginWithOwn {
			continue
		}
		if len(plays) == 0 {
			fields.Set("since", e.Before.SeenBy(t.Seat).ID())
		}
		whose := 't'
		if e.Seat() == t.Seat {
			whose = 'y'
		}
		play := fmt.Sprintf("%c%d%d", whose, e.Before.Roll[0], e.Before.Roll[1])
		for _, m := range e.Play.Moves() {
			play += fmt.Sprintf(".%d-%d", m.From, m.Die)
		}
		plays = append(plays, play)
	}
	fields.Set("turn", strconv.Itoa(number))
	if len(plays) > 0 {
		fields.Set("plays", strings.Join(plays, "_"))
	}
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

// Title is in every version of the page.
const Title = "Your turn at backgammon"

// CheckURL says why some text cannot be the address of the page.
func CheckURL(text string) error {
	u, err := url.Parse(text)
	opens := err == nil && (u.Scheme == "file" || u.Host != "" && (u.Scheme == "https" || u.Scheme == "http"))
	if !opens || strings.ContainsAny(text, " #") {
		return fmt.Errorf("%q is not the address of a page, like https://example.org/board.html", text)
	}
	return nil
}
