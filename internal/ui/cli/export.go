package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/picture"
	"ldb/internal/store"
	"ldb/internal/table"
)

// An exporter returns a file's bytes, and tells what they hold.
type exporter func(*session, *table.Record) (data []byte, told string, err error)

func exporterFor(name string) (exporter, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".mat", ".txt":
		return (*session).matText, nil
	case ".sgf":
		return (*session).sgfText, nil
	case ".html", ".htm":
		return (*session).reviewPage, nil
	case ".png":
		return (*session).picture, nil
	case ".ldb":
		return (*session).signedLog, nil
	}
	return nil, fmt.Errorf("%q must end in .mat or .sgf, for other programs, .html or .png, for people, "+
		"or .ldb, for the signed log", name)
}

// isAnalysed reports whether such a file holds the computer's analysis.
func isAnalysed(name string) bool {
	return slices.Contains([]string{".sgf", ".html", ".htm"}, strings.ToLower(filepath.Ext(name)))
}

func (s *session) export() error {
	v, err := s.record()
	if err != nil {
		return err
	}
	before, _ := os.Stat(s.ExportTo) // nil for a new file
	told, err := s.writeExport(v, before)
	if errors.Is(err, fs.ErrNotExist) {
		err = fault.Hint(fmt.Errorf("there is no folder %s", filepath.Dir(s.ExportTo)), "make it first")
	}
	if err != nil {
		return fmt.Errorf("cannot export: %w", err)
	}
	s.note("%s holds %s", s.ExportTo, told)
	if s.Game == "" {
		s.note("that is match %s, against %s", v.ID.Short(), v.Opponent.Called())
	}
	if before != nil {
		s.note("it replaces the file that was there")
	}
	return nil
}

func (s *session) writeExport(v *table.Record, before fs.FileInfo) (told string, err error) {
	if source, _ := os.Stat(v.File); os.SameFile(source, before) {
		return "", fault.Hint(fmt.Errorf("%s is the file that is being read", s.ExportTo),
			"give the export another name")
	}
	write, _ := exporterFor(s.ExportTo) // the flag has checked it
	data, told, err := write(s, v)
	if err != nil {
		return "", err
	}
	return told, store.Replace(store.OS{}, s.ExportTo, data)
}

func (*session) signedLog(v *table.Record) ([]byte, string, error) {
	data, err := v.SignedLog()
	return data, "the signed log, with both addresses and all comments, and no secret", err
}

func (*session) matText(v *table.Record) ([]byte, string, error) {
	f, err := v.MatFile()
	if err != nil {
		return nil, "", err
	}
	return f.Bytes(), strings.TrimSuffix("the moves, without comments; "+f.Caveat(), "; "), nil
}

// holds tells of an export with the moves, and with the analysis where that is fair.
func holds(v *table.Record) string {
	if err := v.MayStudy(); err != nil {
		return "the moves and their comments; " + err.Error()
	}
	return "the moves and their comments, with the analysis"
}

func (s *session) sgfText(v *table.Record) ([]byte, string, error) {
	f, err := v.MatFile()
	if err != nil {
		return nil, "", err
	}
	if v.MayStudy() == nil { // a kept analysis lacks the alternatives
		bar := s.progressBar("analysing")
		f.Verdicts = coach.Verdicts(&f.Match, bot.Analyze(s.ctx, &f.Match, bot.Level(s.Level), bar.show))
		bar.clear()
	}
	return f.SGF(), holds(v), nil
}

func (s *session) reviewPage(v *table.Record) ([]byte, string, error) {
	if v.Match.LastEvent() == nil {
		return nil, "", fault.Hint(errors.New("nothing has been played yet"),
			"a file that ends in .png shows a position")
	}
	var analysis *bot.Analysis
	if v.MayStudy() == nil {
		analysis = s.analysisOf(v)
	}
	data, err := coach.Page(v, v.Players(), analysis).HTML()
	return data, holds(v), err
}

func (s *session) picture(v *table.Record) ([]byte, string, error) {
	if !v.HasBoard() {
		return nil, "", errors.New("the match has not begun")
	}
	names, me := v.Players(), v.Seat()
	scene := picture.Scene{State: v.Match.Showing(), Seat: me, Reader: names[me], Opponent: names[me.Other()]}
	return scene.PNG(), "a picture of the position", nil
}
