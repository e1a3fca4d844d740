package app

import (
	"errors"
	"slices"
	"testing"

	"ldb/internal/member/report"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// A fakeClub has one member's words, until they are answered.
type fakeClub struct{ given []string }

func (f *fakeClub) Overview() (report.Overview, error) {
	needs := []report.Row{
		{
			Text:   "Ann wrote: is there a prize?",
			Powers: []report.Power{{Key: "t", Label: "Tell", Command: "tell Ann: "}},
		},
	}
	cup := report.Row{
		Text: "Cup: knockout", Detail: []string{"1 Ann"},
		Powers: []report.Power{{Key: "c", Label: "Cancel", Command: "cancel Cup"}},
	}
	return report.Overview{Title: "Harbour", Sections: []report.Section{
		{Title: "Needs you", Rows: needs[min(len(f.given), 1):]}, {Title: "Events", Rows: []report.Row{cup}},
	}}, nil
}

func (f *fakeClub) Do(command string) (string, error) {
	f.given = append(f.given, command)
	return "That goes to 1 member.", nil
}

func (*fakeClub) Game(string) (*table.Record, error) { return nil, errors.ErrUnsupported }

func TestTheOrganisersKeysCompleteCommands(t *testing.T) {
	club := &fakeClub{}
	u := sit(t, runnertest.New(t, "Olive", 1), Options{Organiser: club}, "UTF-8")
	u.sees("Needs you (1)", "is there a prize?", "Tell", "!Cancel").press("t").
		sees("tell Ann:").press("A cup").press("\r")
	u.sees("Needs you (0)", "That goes to 1 member.").press("j").sees("Cancel").press("\r").sees("1 Ann")
	if u.press(" c").sees("cancel Cup"); !slices.Equal(club.given, []string{"tell Ann: A cup"}) {
		t.Error(club.given)
	}
}
