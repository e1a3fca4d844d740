package study

import (
	"errors"
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// A decision is one that the player makes for practice, outside any match.
type decision struct {
	ui      *tui.Screen
	state   match.State
	entry   *boardview.Entry // if there are dice to play
	answer  func(coach.Answer)
	stepped func() // is told of each step of a play, unless it is nil
}

func (ps *Pages) newDecision(s match.State, numbers board.Direction, answer func(coach.Answer)) *decision {
	d := &decision{ui: ps.ui, state: s, answer: answer}
	if s.Phase == match.Moving {
		d.entry = &boardview.Entry{Draft: board.NewDraft(s.Position, s.Roll), Direction: numbers}
	}
	return d
}

// viewpointOf is the player's usual one, from some seat.
func (ps *Pages) viewpointOf(seat match.Seat) render.Viewpoint {
	cfg := ps.Config
	return render.Viewpoint{Seat: seat, Direction: cfg.Direction, Marks: [2]byte([]byte(cfg.Colors))}
}

func (d *decision) enter(step func() error) func() {
	return func() {
		if d.ui.Check(step()); d.stepped != nil {
			d.stepped()
		}
	}
}

func (d *decision) sendPlay() error {
	if len(d.entry.Moves()) == 0 {
		d.entry.MakeOnlyPlay()
	}
	if !d.entry.Done() {
		return errors.New("the play is not finished: every die that can be played must be")
	}
	d.answer(coach.Answer{Act: match.Play, Result: d.entry.Position()})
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
	d.ui.Popup = &tui.Prompt{
		Title:  "Play",
		Text:   "A play like " + d.entry.Direction.Example(),
		Low:    true,
		Accept: accept,
	}
}

func (d *decision) menu() tui.Commands {
	choice := func(keys, label string, act match.Act) tui.Command {
		return tui.Keyed(keys, label, "give that answer", func() { d.answer(coach.Answer{Act: act}) })
	}
	switch {
	case d.entry != nil:
		return tui.Commands{
			tui.Keyed("sx", "Send", "make that play", d.enter(d.sendPlay)),
			tui.Item("Undo", "take back one move", func() { d.entry.Set(d.entry.Undo()) }),
			tui.Item("Reset", "take back all your moves", func() { d.entry.Set(d.entry.Reset()) }),
		}
	case d.state.Phase != match.Doubled:
		return tui.Commands{choice("r", "Roll", match.PlayOn), choice("d", "Double", match.Double)}
	case d.state.CanBeaver() == nil:
		return tui.Commands{choice("a", "Take", match.Take), choice("pd", "Pass",
			match.Drop), choice("e", "Beaver", match.Beaver)}
	}
	return tui.Commands{choice("a", "Take", match.Take), choice("pd", "Pass", match.Drop)}
}

// Key takes one that enters a move, or else runs some commands of the page's.
func (d *decision) Key(ev *tcell.EventKey, intro string, cs tui.Commands) {
	if d.entry != nil {
		if d.entry.Key(ev, d.enter) {
			return
		}
		cs = append(cs, d.entry.Commands(d.enter)...)
	}
	if d.entry != nil && d.stepped == nil {
		cs = append(cs, tui.Keyed(":", ":", "type a play like "+d.entry.Direction.Example(), d.typePlay))
	}
	d.ui.Dispatch(ev, intro, cs)
}

func (d *decision) question() string {
	switch s := &d.state; {
	case s.Phase == match.Moving:
		return fmt.Sprintf("You rolled %v. What do you play? Type a die and its point, or click.", s.Roll)
	case s.Beavered():
		return fmt.Sprintf("Your double is beavered to %d, and a pass costs %d. What do you answer?", 2*s.Cube, s.Cube)
	case s.Phase == match.Doubled:
		return fmt.Sprintf("You are offered the cube at %d. What do you answer?", 2*s.Cube)
	}
	return "Do you roll, or double?"
}

// dress puts the dice, and the play so far, into a scene and the player's block.
func (d *decision) dress(s *boardview.Scene, b *boardview.Block) {
	if e := d.entry; e != nil {
		b.Roll, b.Moves, b.Chosen, b.Typed = d.state.Roll, e.Moves(), e.Die, e.Typed
		e.Dress(s, b, d.enter)
	}
}
