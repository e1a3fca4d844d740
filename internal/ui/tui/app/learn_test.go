package app

import (
	"fmt"
	"testing"

	"ldb/internal/coach/lesson"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

func TestTheLessonsLeadToAFirstGameWithATutor(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	u := sit(t, alice, Options{Learn: true}, "UTF-8").sees("The race", "1 of 12")
	u.press("613").sees("Not that.", "lands on 18").press("524").sees("19 is blocked")
	u.press("624").sees("Right.").press("\r").sees("Two dice")
	u = sit(t, alice, Options{Learn: true}, "UTF-8").sees("2 of 12") // the place is remembered
	for _, e := range lesson.Courses()[0].Exercises[1:] {
		u.sees(e.Title)
		for _, m := range new(e.Solution()).Moves() {
			if u.press(fmt.Sprint(m.Die)); m.From != board.Bar {
				u.press(fmt.Sprint(m.From))
			}
		}
		u.sees("Right.").press("\r")
	}
	u.press("p").sees("PR 25")
	id, err := alice.Select("computer")
	alice.Check(err)
	var v *table.View
	var worst bot.Choice
	for {
		v = alice.View(id)
		ranked := bot.New().Rank(bot.Cubeful(&v.Match.State), v.Match.Roll, bot.Search{})
		if len(ranked) > 0 && ranked[0].Equity-ranked[len(ranked)-1].Equity > bot.Blunder.Least() {
			worst = ranked[len(ranked)-1]
			break
		}
		alice.Turn(id)
	}
	u = sit(t, alice, Options{}, "UTF-8")
	u.ui.Popup = nil
	u.press(":"+worst.String()+"\r").sees("error", "Try again").press("t")
	if len(alice.View(v.ID).Log) != len(v.Log) {
		t.Error("the error has been played")
	}
	if u.press(":" + worst.String() + "\r").press("g"); len(alice.View(v.ID).Log) == len(v.Log) {
		t.Error("the tutor cannot be overruled")
	}
}
