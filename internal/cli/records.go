package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/record"
	"ldb/internal/store"
	"ldb/internal/tell"
	"ldb/internal/tui"
)

// isRecord reports whether the argument of -game is a file, not a match of ours.
func isRecord(name string) bool {
	if slices.Contains([]string{".mat", ".txt", ".ldb"}, strings.ToLower(filepath.Ext(name))) && !strings.Contains(name, "@") {
		return true
	}
	info, err := os.Stat(name)
	return err == nil && !info.IsDir() && strings.ContainsAny(name, "./"+string(filepath.Separator))
}

// record opens the match or the file that -game names, for reading.
func (s *session) record() (*client.View, error) {
	if isRecord(s.game) {
		return record.Open(s.game, &s.config.Policy)
	}
	return s.selected()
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
		rows = append(rows, []string{e.Date, m.ID.Short(), tell.Who(m.Opponent), e.Terms, fmt.Sprintf("%d-%d", m.Score[0], m.Score[1]), tell.Standing(m)})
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
		printLines(s.Stdout, fmt.Sprintf("Game %d. %s", i+1, v.Viewpoint.Score(&g.Start)))
		printLines(s.Stdout, v.Viewpoint.Story(&match.Match{Games: []match.Game{g}}, len(g.Events), true)...)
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
	if strings.EqualFold(filepath.Ext(s.exportTo), ".ldb") {
		data, err = record.SignedLog(v)
	} else {
		data, told, err = matText(v)
	}
	if err == nil {
		err = store.Replace(store.OS{}, s.exportTo, data)
	}
	if err != nil {
		return fmt.Errorf("cannot export: %w", err)
	}
	s.note("%s holds %s", s.exportTo, told)
	return nil
}

func matText(v *client.View) (data []byte, told string, err error) {
	f, err := record.MatFile(v)
	if err != nil {
		return nil, "", err
	}
	told = "the moves, without comments"
	if f.Caveat() != "" {
		told += "; " + f.Caveat()
	}
	return f.Bytes(), told, nil
}

func parseExportName(name string) (string, error) {
	if ext := strings.ToLower(filepath.Ext(name)); ext != ".mat" && ext != ".ldb" && ext != ".txt" {
		return "", fmt.Errorf("%q must end in .mat, for other programs, or .ldb, for the signed log", name)
	}
	return name, nil
}

func (s *session) verify() error {
	v, err := s.record()
	if err != nil {
		return err
	}
	// Our own store trusts signatures that it has checked once.
	text, err := record.SignedLog(v)
	if err == nil {
		_, err = exchange.Audit(text)
	}
	if err != nil {
		return fmt.Errorf("cannot verify: %w", err)
	}
	names, stats := record.Players(v), v.Match.RollStats()
	outcome := "unfinished"
	if v.Match.Phase == match.Over {
		outcome = "finished"
	}
	if s.json {
		return printJSON(s, newAuditJSON(v))
	}
	if v.Abandoned {
		outcome += " (abandoned)"
	}
	printLines(s.Stdout, fmt.Sprintf("Match %s: %s", v.ID, tell.Terms(v.Terms)),
		fmt.Sprintf("Verified %s: every signature, play and die is good.", render.Count(len(v.Log), "packet")),
		fmt.Sprintf("The match is %s: %s %d, %s %d.", outcome, names[0], v.Match.Score[0], names[1], v.Match.Score[1]))
	for seat, p := range v.Log[:min(2, len(v.Log))] {
		st := stats[seat]
		printLines(s.Stdout, fmt.Sprintf("\n%s (%s), key %s", names[seat], p.From, p.Key.Fingerprint()),
			fmt.Sprintf("  %s, %d doubles (expected %.1f), %d pips (expected %.0f)", render.Count(st.Rolls, "roll"), st.Doubles, st.ExpectedDoubles(), st.Pips, st.ExpectedPips()),
			fmt.Sprintf("  faces 1 to 6: %s (expected %.1f each)", strings.Trim(fmt.Sprint(st.Faces), "[]"), st.ExpectedFace()))
	}
	return nil
}

type auditJSON struct {
	ID       string          `json:"id"`
	Terms    string          `json:"terms"`
	Packets  int             `json:"packets"`
	Finished bool            `json:"finished"`
	Players  []auditedPlayer `json:"players"`
}

type auditedPlayer struct {
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
	Score       int    `json:"score"`
	match.RollStats
}

func newAuditJSON(v *client.View) auditJSON {
	out := auditJSON{ID: v.ID.String(), Terms: tell.Terms(v.Terms), Packets: len(v.Log), Finished: v.Match.Phase == match.Over}
	for seat, p := range v.Log[:min(2, len(v.Log))] {
		out.Players = append(out.Players, auditedPlayer{record.Players(v)[seat], p.Key.Fingerprint(), v.Match.Score[seat], v.Match.RollStats()[seat]})
	}
	return out
}
