package letter

import (
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/game/board"
	"ldb/internal/mail/email"
	"ldb/internal/table"
)

const gmailClipsAt = 102_000

var linkedReply = regexp.MustCompile(`href="mailto:[^"]*body=([^"]*)"\s*[^>]*>&#9656;&nbsp;([^<]*)`)

// offered words the plays of a roll, and returns the HTML and each link's label by its reply.
func offered(t *testing.T, pos board.Position, roll board.Roll, starting string) (string, map[string]string) {
	t.Helper()
	w := &writer{
		Mail:  table.Mail{From: "a.rather.long.name@mail.example.org"},
		token: "ldb-" + strings.Repeat("a", 24), me: "Zoë",
	}
	w.subject = "[ldb] Your 11-point match against Zoë Kowalczyk-Fernández (1a2b3c4d)"
	plays := pos.Plays(nil, roll)
	for i := range plays {
		plays[i] = plays[i].Sorted(pos)
	}
	w.plays(plays, starting)
	m := &email.Message{From: w.From, To: w.From}
	w.Fill(m, w.token)
	m.Text = ""
	const restOfAMail = 8000
	if raw, err := m.Bytes(); err != nil || len(raw)+restOfAMail > gmailClipsAt {
		t.Errorf("%d bytes, %v", len(raw), err)
	}
	links := map[string]string{}
	for _, found := range linkedReply.FindAllStringSubmatch(m.HTML, -1) {
		body, _ := url.QueryUnescape(html.UnescapeString(found[1]))
		reply, _, _ := strings.Cut(body, "\r")
		links[reply] = found[2]
	}
	return m.HTML, links
}

func reach(t *testing.T, pos board.Position, roll board.Roll, starting string, reached map[board.Position]bool) {
	t.Helper()
	_, links := offered(t, pos, roll, starting)
	for reply := range links {
		if moves, narrows := strings.CutPrefix(reply, "start with "); narrows {
			reach(t, pos, roll, moves, reached)
		} else if reply != "board" {
			play, err := board.ParsePlay(pos, roll, reply)
			if err != nil {
				t.Fatalf("%s: %v", reply, err)
			}
			reached[play.Result] = true
		}
	}
}

func TestLinksReachEveryPlayBelowGmailsLimit(t *testing.T) {
	basetest.Long(t)
	for _, id := range []string{"4HPwATDgc/ABMA", "fID/AQBArFKVKQ", "AwAAUEoppZQAAA"} { // the last has 2,127 for 1-1
		pos, err := board.ParseID(id)
		if err != nil {
			t.Fatal(err)
		}
		for _, roll := range []board.Roll{{1, 1}, {3, 3}, {6, 1}} {
			reached := map[board.Position]bool{}
			reach(t, pos, roll, "", reached)
			if want := len(pos.Plays(nil, roll)); len(reached) != want {
				t.Errorf("%s %v: links reach %d of %d plays", id, roll, len(reached), want)
			}
		}
	}
}

func TestLinksAreGroupedInWordsAndShowHits(t *testing.T) {
	pos := board.Position{Mine: board.Side{0: 13, 24: 1, 13: 1}, Theirs: board.Side{0: 14, 7: 1}}
	page, links := offered(t, pos, board.Roll{6, 2}, "")
	first, second := strings.Index(page, "Begin with 24 to 18 (hit), and then:"), strings.Index(page,
		"Begin with 24 to 22, and then:")
	if first < 0 || second < first || links["24/18* 13/11"] != "13 to 11" {
		t.Errorf("%v in\n%s", links, page)
	}
}
