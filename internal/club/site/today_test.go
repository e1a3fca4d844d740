package site

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/runner/runnertest"
)

// A published is a club whose rounds keep its pages.
type published struct {
	*clubtest.World
	t   *testing.T
	dir string
}

func publish(t *testing.T) *published {
	p := &published{World: clubtest.New(t, 1), t: t, dir: filepath.Join(t.TempDir(), "site")}
	p.Config.Club.SiteURL = "https://example.com/club/"
	p.start()
	return p
}

func (p *published) start() {
	p.Restart(runnertest.Volatile{}, p.World)
	p.Publish = func() error { return Refresh(p.Club, p.dir, bareNet) }
}

var tag = regexp.MustCompile(`<[^>]*>`)

// shows holds a page's words to some texts.
func (p *published) shows(file string, texts ...string) {
	p.t.Helper()
	data, err := os.ReadFile(filepath.Join(p.dir, file))
	p.Check(err)
	words := strings.Join(strings.Fields(tag.ReplaceAllString(strings.ReplaceAll(string(data), "><", "> <"), "")), " ")
	for _, text := range texts {
		if !strings.Contains(strings.ReplaceAll(words, " ,", ","), text) && !strings.Contains(string(data), text) {
			p.t.Errorf("%s lacks %q: %s", file, text, words)
		}
	}
	if strings.Count(string(data), "example.org") > strings.Count(string(data), string(clubtest.Address)) {
		p.t.Errorf("%s has a member's address", file)
	}
}

func TestThePagesFollowAnEventThatIsUnderWay(t *testing.T) {
	p := publish(t)
	m := p.Guests("Ann", "Ben", "Cy")
	p.Event("Tea & Cup", "knockout 3 1 hypergammon", m[:2]...)
	p.shows("event-1.html", "unrated", "mail the words enter Tea &amp; Cup to club@example.org",
		"mailto:club@example.org?subject=enter%20Tea%20%26%20Cup")
	if heard := m[2].Heard(); !strings.Contains(heard, "https://example.com/club/event-1.html") {
		t.Errorf("no mail links to the event: %s", heard)
	}

	p.Say(m[2], "enter Tea & Cup")
	p.shows("member-1.html", "meets the winner of Ben and Cy")
	p.shows("member-2.html", "Ben 0–0 Cy", "semi-final", "Ben to accept by 13 January, 12:00 UTC")
	p.Move()
	p.Settle()
	p.shows("event-1.html", "Being played", "to move by 13 January")
	if replays, _ := filepath.Glob(filepath.Join(p.dir, recordDir, "*")); len(replays) > 0 {
		t.Errorf("a running match has a board: %v", replays)
	}

	p.PlayOut()
	for _, played := range p.State().History {
		p.shows(replayFile(played.ID), `href="../event-1.html"`)
	}
	p.shows("event-1.html", "final: ", " 1-0 in Tea")
}

func TestAChartBeginsAtTheRostersRating(t *testing.T) {
	for _, line := range newChart(1800, []book.Point{{Rating: 1790}}).Grid {
		if line.Rating < 1780 {
			t.Errorf("the chart reaches down to %d", line.Rating)
		}
	}
}

func TestARoundRemovesOnlyItsOwnFilesAndWritesOnlyAfterAChange(t *testing.T) {
	p := publish(t)
	p.Guest("Ann")
	restore := runnertest.Backup(t, p.Config.DataDir)
	p.Guest("Ben")
	own, ann := filepath.Join(p.dir, "member-9.html"), filepath.Join(p.dir, "member-1.html")
	p.Check(errors.Join(os.WriteFile(own, nil, 0o600), os.Remove(ann)))
	p.Wait(plain.Day)
	if _, err := os.Stat(ann); err == nil {
		t.Error("an idle round has written a page")
	}
	restore()
	p.start()
	p.Settle()
	if pages, _ := filepath.Glob(filepath.Join(p.dir, "member-*")); len(pages) != 2 || pages[1] != own {
		t.Errorf("the folder has %v", pages)
	}
}

func TestAPageOfOnesOwnIsNeverReplaced(t *testing.T) {
	p := publish(t)
	p.Guest("Ann")
	p.Check(os.WriteFile(filepath.Join(p.dir, "member-2.html"), []byte("My own page"), 0o600))
	p.Guest("Ben")
	p.shows("member-2.html", "My own page")
	p.shows(Front, "Ben")
}

func TestPagesThatCannotBeWrittenStopNoRound(t *testing.T) {
	p := publish(t)
	front := filepath.Join(p.dir, Front)
	p.Check(errors.Join(os.Mkdir(p.dir, 0o700), os.WriteFile(front, []byte("My own page"), 0o600)))
	ann := p.Guest("Ann")
	p.shows(Front, "My own page")
	if told := strings.Join(p.Told, " "); !strings.Contains(told, "has not written") || len(ann.Got) != 2 {
		t.Errorf("Ann has %d mails, and the organiser is told: %s", len(ann.Got), told)
	}
}
