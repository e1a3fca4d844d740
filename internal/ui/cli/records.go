package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ldb/internal/game/match"
	"ldb/internal/store"
	"ldb/internal/store/record"
	"ldb/internal/table"
	"ldb/internal/ui/tui/app"
)

// isRecord reports whether the argument of -game is a file, not a match of ours.
func isRecord(name string) bool {
	if record.HasExtension(name) && !strings.Contains(name, "@") {
		return true
	}
	info, err := os.Stat(name)
	return err == nil && !info.IsDir() && strings.ContainsAny(name, "./"+string(filepath.Separator))
}

// record opens the match or the file that -game names, for reading.
func (s *session) record() (*table.Record, error) { return s.recordNamed(s.Game) }

func (s *session) recordNamed(name string) (*table.Record, error) {
	r, _, err := s.open(name)
	return r, err
}

// open returns the record that a name stands for, and the player's view too if it is a match of theirs.
func (s *session) open(name string) (r *table.Record, own *table.View, err error) {
	p, isID := s.PositionIn(name)
	switch {
	case s.records != nil:
		r, err = s.records(name)
	case isID:
		r = record.OfPosition("The position", p.State, &s.config.Policy)
	case isRecord(name):
		r, err = s.openFile(name)
	default:
		return s.playedOrImported(name)
	}
	return r, nil, err
}

func (s *session) openFile(name string) (*table.Record, error) {
	r, err := record.Open(name, &s.config.Policy)
	if err != nil {
		return nil, err
	}
	for _, warning := range r.Warnings {
		s.note("warning: %s: %s", name, warning)
	}
	return r, nil
}

// playedOrImported looks in the library for a match that was not played here.
func (s *session) playedOrImported(name string) (*table.Record, *table.View, error) {
	v, err := s.named(name)
	if err == nil {
		return v.Record(), v, nil
	}
	if _, doubt := s.runner.Select(name); s.Ahead || doubt != nil && !errors.Is(doubt, store.ErrNotFound) {
		return nil, nil, err
	}
	r, other := s.runner.Coach.OpenImported(name)
	if errors.Is(other, store.ErrNotFound) {
		return nil, nil, err
	}
	return r, nil, other
}

func (s *session) replay() error {
	v, err := s.record()
	switch {
	case err != nil:
		return err
	case v.IsPosition():
		return s.openBoard(v)
	case v.Match.LastEvent() == nil:
		return errors.New("nothing has been played yet")
	case isTerminal(s.Stdout) && !s.isPlain():
		return s.screen(app.Options{Replay: v})
	}
	for i, g := range v.Match.Games {
		printLines(&s.out, fmt.Sprintf("Game %d. %s", i+1, v.Viewpoint.Score(g.Start.Score)))
		printLines(&s.out, v.Viewpoint.ForStudy().Story(&match.Match{Games: []match.Game{g}}, len(g.Events), true)...)
	}
	return nil
}
