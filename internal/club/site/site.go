// Package site writes a club as static pages. They hold names, and no address but the club's.
package site

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"path"
	"sync"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club"
	"ldb/internal/club/book"
	"ldb/internal/engine/bot"
	"ldb/internal/game/boardpage"
	"ldb/internal/table"
)

// Front is the name of the first page.
const Front = "index.html"

const (
	styleFile = "style.css"
	footer    = "Backgammon by mail, with ldb." // of each page
)

//go:embed pages.html
var pagesHTML string

//go:embed style.css
var style []byte

var pages = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(pagesHTML)) })

// A site is the pages of a club at one moment.
type site struct {
	*book.State
	folder   *folder
	title    string
	address  plain.Address
	now      time.Time
	finished []*book.Match
}

// A page is what the templates get.
type page[T any] struct {
	Club, Title string
	Body        T
}

// An Analyst returns the verdict on a finished match, or nil.
type Analyst func(*table.Record) *bot.Analysis

// Export writes all of a club's pages into a folder, and returns how many there are. progress is told of each match's.
func Export(c *club.Club, dir string, analyse Analyst, progress func(done, total int64)) (int, error) {
	f, err := openFolder(dir)
	if err == nil {
		err = write(c, f, replayer{c, f, analyse, progress, math.MaxInt})
	}
	if err != nil {
		return 0, fmt.Errorf("cannot export: %w", err)
	}
	n := 0
	for name := range f.now.Files {
		if path.Ext(name) == ".html" && name != boardpage.Name {
			n++
		}
	}
	return n, nil
}

// Refresh is [Export] for a round. It does nothing unless the club has changed, and leaves most of a long
// backlog of analysis to later rounds.
func Refresh(c *club.Club, dir string, analyse Analyst) error {
	const replaysPerRound = 10
	f, err := openFolder(dir)
	if err != nil {
		return err
	}
	state, err := c.Stamp()
	if err != nil || f.old.State == state && f.keeps(Front, f.old.Files[Front]) {
		return err
	}
	return write(c, f, replayer{c, f, analyse, func(_, _ int64) {}, replaysPerRound})
}

func write(c *club.Club, f *folder, replays replayer) error {
	state, err := c.Stamp()
	if err != nil {
		return err
	}
	complete, unreplayed := replays.writeAll()
	err = c.Read(func(state *book.State) error {
		s := &site{state, f, c.Title(), c.Address(), c.Now(), state.Finished()}
		return s.writePages()
	})
	if err != nil {
		return err
	}
	if complete {
		f.now.State = state
	}
	return cmp.Or(f.close(), unreplayed)
}

func (s *site) writePages() error {
	errs := []error{s.folder.put(styleFile, style), s.folder.put(boardpage.Name, boardpage.HTML())}
	for _, m := range s.Members {
		errs = append(errs, writePage(s, m.Page(), "member", m.Name, s.member(m)))
	}
	for _, e := range s.Events {
		errs = append(errs, writePage(s, s.PageOf(e), "event", e.Name, s.event(e)))
	}
	return cmp.Or(append(errs, writePage(s, Front, "front", s.title, s.front()))...)
}

func writePage[T any](s *site, file, layout, title string, body T) error {
	var b bytes.Buffer
	if err := pages().ExecuteTemplate(&b, layout, page[T]{s.title, title, body}); err != nil {
		return err
	}
	return s.folder.put(file, b.Bytes())
}
