package matfile

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"ldb/internal/game/xgfile"
)

func dialect(t *testing.T, name string) string {
	data, err := os.ReadFile("../../../testdata/dialects/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestOtherProgramsFiles(t *testing.T) {
	const rightOnRoll = "1)                             52: 13/8 13/11\n  2) 61: 13/7 8/7    Doubles => 2\n  3) Drops"
	setUp, _, _ := strings.Cut(dialect(t, "set-pos.mat"), "1) 61")
	for name, c := range map[string]struct{ text, want string }{
		"a Jacoby tag":  {dialect(t, "jacoby-tag.mat"), "Ann 0 Ben 2 jacoby=false"},
		"Resigned Game": {dialect(t, "resigned.mat"), "Ann 0 Ben 1"},
		"Resign normal": {
			strings.Replace(dialect(t, "resigned.mat"), "Resigned Game", "Resign normal", 1), "Ann 0 Ben 1",
		},
		"no roll":         {dialect(t, "no-roll.txt"), "Ann 1 Ben 0"},
		"a set position":  {dialect(t, "set-pos.mat"), "Ann 0 Ben 1 jacoby=false crawford=false sLfIASiY58gBMA"},
		"the right first": {setUp + rightOnRoll, "Ann 0 Ben 1"},
		"a board for a play": {
			dialect(t, "illegal-dump.mat"), "Ann 0 Ben 1 jacoby=false crawford=false sLcWATBszsgBMA",
		},
		"after Crawford": {dialect(t, "post-crawford.xg"), "Ann 2 Ben 4 jacoby=false crawford=false"},
		"a double at 1-away": {strings.Replace(dialect(t, "set-pos.mat"), "Ann : 0", "Ann : 6", 1),
			"Ann 6 Ben 1 jacoby=false crawford=false"},
		"a settlement": {dialect(t, "settled.xg"), "Ann 1 Ben 0"},
		"ANSI names":   {dialect(t, "old-names.xg"), "Jörg 1 Zoë 0"},
	} {
		read := Read
		if xgfile.Is([]byte(c.text)) {
			read = ReadXG
		}
		f, err := read([]byte(c.text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		m := &f.Match
		got := fmt.Sprintf("%s %d %s %d jacoby=%v crawford=%v %s", f.Names[0], m.Score[0], f.Names[1], m.Score[1],
			m.Jacoby, m.Games[0].Start.CrawfordGame, m.Showing().Position.ID())
		if !strings.HasPrefix(got, c.want) || len(f.Warnings) > 0 != f.Partial {
			t.Errorf("%s: %s, with the warnings %q", name, got, f.Warnings)
		}
	}
}

func TestOnlyLDBsOwnMatchesKeepTheJacobyRule(t *testing.T) {
	f, err := Read([]byte(dialect(t, "resigned.mat")))
	if err != nil {
		t.Fatal(err)
	}
	f.Match.Jacoby, f.Date = true, time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]bool{
		string(f.Bytes()): true, "; [Site \"x\"]\n" + string(f.Bytes()): false,
		string(f.SGF()): true, strings.ReplaceAll(string(f.SGF()), "AP[ldb:", "AP[GNU Backgammon:"): false,
	} {
		if again, err := Read([]byte(text)); err != nil || again.Match.Jacoby != want {
			t.Errorf("the rule should be %v (%v) in\n%s", want, err, text)
		}
	}
}

func TestACommentIsReadInItsFontsCharacterSet(t *testing.T) {
	f, err := ReadXG([]byte(dialect(t, "font-comment.xg")))
	if err != nil || f.Match.Games[0].Events[0].Comment != "Coach: καλό" {
		t.Errorf("%v: %+v", err, f)
	}
}
