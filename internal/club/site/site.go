// Package site writes a club as static pages. They hold names and never an address.
package site

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"sync"

	"ldb/internal/club"
	"ldb/internal/club/book"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/boardpage"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// Front is the name of the first page.
const Front = "index.html"

//go:embed pages.html
var pagesHTML string

//go:embed style.css
var style []byte

var pages = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(pagesHTML)) })

// A site is an export under way.
type site struct {
	*book.State
	title    string
	dir      string
	records  map[packet.ID][2]string // the players of each match that can be downloaded and replayed
	finished []*book.Match
	written  int
}

// A page is what the templates get.
type page[T any] struct {
	Club, Title string
	Body        T
}

// An Analyst returns the verdict on a finished match, or nil.
type Analyst func(*table.Record) *bot.Analysis

// Export writes a club's pages into a folder, and returns how many there are. progress is told of each match's.
func Export(c *club.Club, dir string, analyse Analyst, progress func(done, total int64)) (int, error) {
	s := &site{title: c.Title(), dir: dir, records: map[packet.ID][2]string{}}
	if err := os.MkdirAll(filepath.Join(dir, recordDir), 0o755); err != nil { //nolint:gosec // a web server must read them
		return 0, fmt.Errorf("cannot export: %w", err)
	}
	err := c.Read(func(state *book.State) error {
		s.State, s.finished = state, state.Finished()
		errs := []error{
			s.writeRecords(c), s.write("style.css", style), s.write(boardpage.Name, boardpage.HTML()),
			writePage(s, Front, "front", s.title, s.front()),
		}
		for _, m := range s.Members {
			errs = append(errs, writePage(s, memberFile(m), "member", m.Name, s.member(m)))
		}
		for i, e := range s.Events {
			errs = append(errs, writePage(s, eventFile(i), "event", e.Name, s.event(e)))
		}
		return cmp.Or(errs...)
	})
	if err == nil { // analysis is slow, and the club's rounds must not wait for it
		err = s.writeReplays(c, analyse, progress)
	}
	return s.written, err
}

// Files are named by number, so that nobody's name becomes a path.
const recordDir = "matches"

func memberFile(m *book.Member) string { return fmt.Sprintf("member-%d.html", m.Number) }
func eventFile(i int) string           { return fmt.Sprintf("event-%d.html", i+1) }
func recordFile(id packet.ID) string   { return recordDir + "/" + id.String() + ".mat" }
func replayFile(id packet.ID) string   { return recordDir + "/" + id.String() + ".html" }

func (s *site) writeRecords(c *club.Club) error {
	var errs []error
	for _, m := range s.finished {
		data, err := c.Record(m.ID)
		if err == nil && data != nil {
			err = s.write(recordFile(m.ID), data)
			s.records[m.ID] = [2]string{s.Name(m.Players[0]), s.Name(m.Players[1])}
		}
		errs = append(errs, err)
	}
	return cmp.Or(errs...)
}

func (s *site) writeReplays(c *club.Club, analyse Analyst, progress func(done, total int64)) error {
	var done int64
	for id, names := range s.records {
		v, err := c.Look(id)
		if err != nil {
			return err
		}
		review := coach.Page(v, names, analyse(v))
		review.DropComments() // which the players wrote for each other
		page, err := review.HTML()
		if err == nil {
			err = s.write(replayFile(id), page)
		}
		if err != nil {
			return err
		}
		s.written, done = s.written+1, done+1
		progress(done, int64(len(s.records)))
	}
	return nil
}

func writePage[T any](s *site, file, layout, title string, body T) error {
	var b bytes.Buffer
	if err := pages().ExecuteTemplate(&b, layout, page[T]{s.title, title, body}); err != nil {
		return err
	}
	s.written++
	return s.write(file, b.Bytes())
}

func (s *site) write(file string, data []byte) error {
	if err := os.WriteFile(filepath.Join(s.dir, file), data, 0o644); err != nil { //nolint:gosec // likewise
		return fmt.Errorf("cannot export: %w", err)
	}
	return nil
}
