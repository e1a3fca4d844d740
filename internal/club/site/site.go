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
	"ldb/internal/game/boardpage"
	"ldb/internal/protocol/packet"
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
	*club.State
	title    string
	dir      string
	records  map[packet.ID]bool // the matches that can be downloaded
	finished []*club.Match
	written  int
}

// A page is what the templates get.
type page[T any] struct {
	Club, Title string
	Body        T
}

// Export writes a club's pages into a folder, and returns how many there are.
func Export(c *club.Club, dir string) (int, error) {
	s := &site{title: c.Title(), dir: dir, records: map[packet.ID]bool{}}
	if err := os.MkdirAll(filepath.Join(dir, recordDir), 0o755); err != nil { //nolint:gosec // a web server must read them
		return 0, fmt.Errorf("cannot export: %w", err)
	}
	err := c.Read(func(state *club.State) error {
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
	return s.written, err
}

// Files are named by number, so that nobody's name becomes a path.
const recordDir = "matches"

func memberFile(m *club.Member) string { return fmt.Sprintf("member-%d.html", m.Number) }
func eventFile(i int) string           { return fmt.Sprintf("event-%d.html", i+1) }
func recordFile(id packet.ID) string   { return recordDir + "/" + id.String() + ".mat" }

func (s *site) writeRecords(c *club.Club) error {
	var errs []error
	for _, m := range s.finished {
		data, err := c.Record(m.ID)
		if err == nil && data != nil {
			err = s.write(recordFile(m.ID), data)
			s.records[m.ID] = true
		}
		errs = append(errs, err)
	}
	return cmp.Or(errs...)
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
