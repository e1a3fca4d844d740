package tui

import (
	"errors"
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// A decision is one that the player makes for practice, outside any match.
type decision struct {
	ui     *app
	state  match.State
	entry  *entry // if there are dice to play
	answer func(coach.Answer)
}

func (a *studyPages) newDecision(s match.State, answer func(coach.Answer)) *decision {
	d := &decision{ui: a.ui, state: s, answer: answer}
	if s.Phase == match.Moving {
		d.entry = &entry{Draft: board.NewDraft(s.Position, s.Roll), direction: a.Config.Direction}
	}
	return d
}

// viewpointOf is the player's usual one, from some seat.
func (a *studyPages) viewpointOf(seat match.Seat) render.Viewpoint {
	cfg := a.Config
	return render.Viewpoint{Seat: seat, Direction: cfg.Direction, Marks: [2]byte([]byte(cfg.Colors))}
}

func (d *decision) enter(step func() error) func() { return func() { d.ui.check(step()) } }

func (d *decision) sendPlay() error {
	if len(d.entry.moves()) == 0 {
		d.entry.makeOnlyPlay()
	}
	if !d.entry.Done() {
		return errors.New("the play is not finished: every die that can be played must be")
	}
	d.answer(coach.Answer{Act: match.Play, Result: d.entry.position()})
	return nil
}

func (d *decision) typePlay() {
	accept := func(text string) error {
		play, err := board.ParsePlay(d.state.Position, d.state.Roll, text)
		if err == nil {
			d.answer(coach.Answer{Act: match.Play, Result: play.Result})
		}
		return err
	}
	d.ui.popup = &prompt{title: "Play", text: "A play like " + d.entry.direction.Example(), low: true, accept: accept}
}

func (d *decision) menu() commands {
	choice := func(keys, label string, act match.Act) command {
		return keyed(keys, label, "give that answer", func() { d.answer(coach.Answer{Act: act}) })
	}
	switch {
	case d.entry != nil:
		return commands{
			keyed("sx", "Send", "make that play", d.enter(d.sendPlay)),
			item("Reset", "take back all your moves", func() { d.entry.set(d.entry.Reset()) }),
		}
	case d.state.Phase != match.Doubled:
		return commands{choice("r", "Roll", match.PlayOn), choice("d", "Double", match.Double)}
	case d.state.CanBeaver() == nil:
		return commands{choice("a", "Take", match.Take), choice("pd", "Pass",
			match.Drop), choice("e", "Beaver", match.Beaver)}
	}
	return commands{choice("a", "Take", match.Take), choice("pd", "Pass", match.Drop)}
}

// key takes one that enters a move, or else runs some commands of the page's.
func (d *decision) Key(ev *tcell.EventKey, intro string, cs commands) {
	if d.entry != nil {
		if d.entry.Key(ev, d.enter) {
			return
		}
		cs = append(cs, d.entry.commands(d.enter)...)
		cs = append(cs, keyed(":", ":", "type a play like "+d.entry.direction.Example(), d.typePlay))
	}
	d.ui.dispatch(ev, intro, cs)
}

func (d *decision) question() string {
	switch s := &d.state; {
	case s.Phase == match.Moving:
		return fmt.Sprintf("You rolled %v. What do you play?", s.Roll)
	case s.Beavered():
		return fmt.Sprintf("Your double is beavered to %d, and a pass costs %d. What do you answer?", 2*s.Cube, s.Cube)
	case s.Phase == match.Doubled:
		return fmt.Sprintf("You are offered the cube at %d. What do you answer?", 2*s.Cube)
	}
	return "Do you roll, or double?"
}

// dress puts the dice, and the play so far, into a scene and the player's block. It returns a reminder of the keys.
func (d *decision) dress(s *scene, b *block) (reminder string) {
	e := d.entry
	if e == nil {
		return "? help"
	}
	b.roll, b.moves, b.chosen, b.typed = d.state.Roll, e.moves(), e.die, e.typed
	e.dress(s, b, d.enter)
	return "Type a die, then its point - u undo - s to answer - ? help"
}
