package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/store"
	"ldb/internal/store/record"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/words/fault"
	"ldb/internal/words/tell"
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
func (s *session) record() (*table.View, error) { return s.recordNamed(s.game) }

func (s *session) recordNamed(name string) (*table.View, error) {
	if s.records != nil {
		return s.records(name)
	} else if !isRecord(name) {
		return s.named(name)
	}
	v, err := record.Open(name, &s.config.Policy)
	if err != nil {
		return nil, err
	}
	for _, warning := range v.Warnings {
		s.note("warning: %s: %s", name, warning)
	}
	return v, nil
}

func (s *session) history() error {
	list, damage := s.runner.History(s.who)
	defer s.fail(damage)
	type entry struct {
		summaryJSON
		Name  string `json:"name"`
		Date  string `json:"date"`
		Terms string `json:"terms"`
	}
	entries, rows := []entry{}, [][]string{{"DATE", "MATCH", "OPPONENT", "TERMS", "SCORE", "RESULT"}}
	for i := range list {
		m := &list[i]
		e := entry{newSummaryJSON(m), m.Opponent.Name, m.Changed.Local().Format(time.DateOnly), tell.Terms(m.Terms)}
		entries = append(entries, e)
		rows = append(rows, []string{
			e.Date, m.ID.Short(), tell.Who(m.Opponent), e.Terms, fmt.Sprintf("%d-%d", m.Score[0], m.Score[1]),
			tell.Standing(m),
		})
	}
	switch {
	case s.json:
		return printJSON(s, entries)
	case len(list) == 0:
		s.note("there are no finished matches")
		return nil
	}
	return s.table(rows...)
}

func (s *session) replay() error {
	v, err := s.record()
	switch {
	case err != nil:
		return err
	case v.Match.LastEvent() == nil:
		return errors.New("nothing has been played yet")
	case isTerminal(s.Stdout):
		return s.screen(tui.Options{Replay: v})
	}
	for i, g := range v.Match.Games {
		printLines(&s.out, fmt.Sprintf("Game %d. %s", i+1, v.Viewpoint.Score(&g.Start)))
		printLines(&s.out, v.Viewpoint.Story(&match.Match{Games: []match.Game{g}}, len(g.Events), true)...)
	}
	return nil
}

func (s *session) export() error {
	v, err := s.record()
	if err != nil {
		return err
	}
	var data []byte
	told := "the signed log, with both addresses and all comments, and no secret"
	if ext := strings.ToLower(filepath.Ext(s.exportTo)); ext == ".ldb" {
		data, err = v.SignedLog()
	} else {
		data, told, err = matchText(v, ext == ".sgf")
	}
	before, _ := os.Stat(s.exportTo) // nil for a new file
	if source, _ := os.Stat(v.File); err == nil && os.SameFile(source, before) {
		err = fault.Hint(fmt.Errorf("%s is the file that is being read", s.exportTo), "give the export another name")
	}
	if err == nil {
		err = store.Replace(store.OS{}, s.exportTo, data)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fault.Hint(fmt.Errorf("there is no folder %s", filepath.Dir(s.exportTo)), "make it first")
	}
	if err != nil {
		return fmt.Errorf("cannot export: %w", err)
	}
	s.note("%s holds %s", s.exportTo, told)
	if s.game == "" {
		s.note("that is match %s, against %s", v.ID.Short(), v.Opponent.Called())
	}
	if before != nil {
		s.note("it replaces the file that was there")
	}
	return nil
}

func matchText(v *table.View, sgf bool) (data []byte, told string, err error) {
	f, err := v.MatFile()
	if err != nil {
		return nil, "", err
	}
	if sgf {
		return f.SGF(), "the moves and their comments", nil
	}
	told = "the moves, without comments"
	if f.Caveat() != "" {
		told += "; " + f.Caveat()
	}
	return f.Bytes(), told, nil
}

func parseExportName(name string) (string, error) {
	if ext := strings.ToLower(filepath.Ext(name)); ext != ".mat" && ext != ".sgf" && ext != ".ldb" && ext != ".txt" {
		return "", fmt.Errorf("%q must end in .mat or .sgf, for other programs, or .ldb, for the signed log", name)
	}
	return name, nil
}
