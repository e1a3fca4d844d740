package play

import (
	"cmp"

	"ldb/internal/config"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/study"
)

func (g *game) isTutored() bool {
	return g.view.Against == table.Computer && cmp.Or(g.tutor, g.Runner.Config.Tutor).Applies(g.view.PR)
}

func (g *game) toggleTutor() {
	if g.isTutored() {
		g.tutor = config.TutorNever
		g.ui.Say("The tutor is off until you leave ldb. tutor=off in your settings keeps it so.")
		return
	}
	g.tutor = config.TutorAlways
	g.ui.Say("The tutor is on until you leave ldb. tutor=on in your settings keeps it so.")
}

// tutors reports whether an action is an error, about which the player is now asked. anyway does it all the same.
func (g *game) tutors(v *table.View, action table.Action, anyway func()) bool {
	if !g.isTutored() {
		return false
	}
	warning, err := g.Runner.Coach.Tutor(g.ui.Lifetime, v, action)
	if g.ui.Check(err); warning == "" {
		return false
	}
	again := func() {
		if g.entry != nil {
			g.entry.Set(g.entry.Reset())
		}
	}
	g.ui.AskBelow(warning, tui.Keyed("t\r", "Try again", "", again),
		tui.Item("Show the best", "", func() {
			again()
			g.study.HintCommand(study.MomentIn(v.Record(), &v.Match.State)).Run()
		}),
		tui.Item("Go on all the same", "", anyway))
	return true
}
