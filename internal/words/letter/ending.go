package letter

import (
	"cmp"
	"fmt"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/picture"
	"ldb/internal/game/render"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/seal"
	"ldb/internal/table"
)

// A Review is the computer's opinion of a finished match.
type Review struct {
	Sides    [2]Performance // by seat
	Mistakes []Mistake      // the reader's greatest
}

// A Performance is how one side has played and rolled.
type Performance struct {
	Decisions int
	PR, Luck  float32
}

// A Mistake is a decision with a better one beside it.
type Mistake struct {
	Game   int
	Made   *match.Event
	Better match.Act
	Play   board.Play // the better one, for a play
	Loss   float32
}

// ending looks back on a match, attaches its record and shows the secret.
func (w *writer) ending(v *table.View) {
	if !v.Begun() && v.Left == "" {
		return
	}
	w.offerRematch(v)
	if w.Review != nil && !v.Deleted && v.Match.LastEvent() != nil {
		w.review(v, w.Review(v.Record()))
	}
	if !w.rules.CarriesAll { // whose store has the rest
		return
	}
	if !w.TextOnly && !v.Deleted {
		w.attach(v)
	}
	if len(w.message.Files) > 0 {
		w.Small("The match is attached: the .txt file opens in backgammon programs, " +
			"and ldb -verify checks every roll in the .ldb file against the seal.")
	} else {
		w.Small("For the record of the match, ask " + cmp.Or(w.Name, w.me) + ".")
	}
	w.Small("The secret that was sealed in the invitation is:")
	w.Small(seal.Spell(w.Keys.Secret(w.Match)))
}

func (w *writer) attach(v *table.View) {
	name := "match-" + v.ID.Short()
	if f, err := v.Record().MatFile(); err == nil { // there is none before the first play
		w.message.Files = append(w.message.Files, email.File{
			Name: name + ".txt", MediaType: "text/plain", Data: f.Bytes(),
		})
	}
	if log, err := v.Record().SignedLog(); err == nil {
		w.message.Files = append(w.message.Files, email.File{
			Name: name + ".ldb", MediaType: "application/octet-stream", Data: log,
		})
	}
}

func (w *writer) offerRematch(v *table.View) {
	if v.MayRematch() {
		w.Links(w.From, w.token, Choice{Command: "rematch", Label: "Play " + w.me + " again"})
		w.Para("For another match, reply with the word REMATCH.")
	}
}

func (w *writer) review(v *table.View, r Review) {
	w.Heading("How it went")
	rows := [][]string{
		{"", "You", plain.Clip(w.me, 14)}, {"Play"}, {"PR"}, {"Average roll"}, {"Doubles rolled"}, {"Luck"},
	}
	for _, seat := range []match.Seat{v.Seat(), v.Seat().Other()} {
		side, dice := r.Sides[seat], diceOf(&v.Match, seat)
		for i, cell := range []string{
			side.standard(), fmt.Sprintf("%.1f", side.PR),
			fmt.Sprintf("%.1f", float64(dice.pips)/float64(max(dice.rolls, 1))),
			fmt.Sprintf("%d in %d", dice.doubles, dice.rolls), fmt.Sprintf("%+.1f", side.Luck),
		} {
			rows[i+1] = append(rows[i+1], cell)
		}
	}
	w.Table(rows)
	w.Para(w.fortune(r.Sides[v.Seat()].Luck - r.Sides[v.Seat().Other()].Luck))
	w.Small("PR is the size of the mistakes, by the computer's judgement: lower is better. Luck is how much the rolls",
		"helped, in games won. Over many rolls the average is 8.2 pips, and one in six is a double.")
	if len(r.Mistakes) > 0 {
		w.Heading("What you could learn")
	}
	for _, m := range r.Mistakes {
		w.mistake(m)
	}
}

// standard puts a PR into words.
func (p Performance) standard() string {
	const fewest = 10 // decisions that say anything
	switch {
	case p.Decisions < fewest:
		return "too short"
	case p.PR < 5:
		return "expert"
	case p.PR < 10:
		return "strong"
	case p.PR < 17:
		return "good"
	case p.PR < 27:
		return "casual"
	}
	return "learning"
}

func (w *writer) fortune(edge float32) string {
	const even = 0.5
	switch {
	case edge > even:
		return "The dice were kinder to you."
	case edge < -even:
		return "The dice were kinder to " + w.me + "."
	}
	return "The dice were about even."
}

type diceCount struct{ rolls, doubles, pips int }

func diceOf(m *match.Match, seat match.Seat) (count diceCount) {
	for _, g := range m.Games {
		for _, e := range g.Events {
			if e.Act != match.Play || e.Seat() != seat {
				continue
			}
			count.rolls++
			if e.Before.Roll.Double() {
				count.doubles++
			}
			for _, die := range e.Before.Roll.Dice() {
				count.pips += int(die)
			}
		}
	}
	return count
}

func (m Mistake) size() string {
	switch {
	case m.Loss < 0.04:
		return "a small slip"
	case m.Loss < 0.16:
		return "a mistake"
	}
	return "a big mistake"
}

// mistake shows the board as it was, and what would have been better.
func (w *writer) mistake(m Mistake) {
	s, view := m.Made.Before, w.viewpoint()
	scene := picture.Scene{State: &s, Seat: w.Reader, Opponent: w.me}
	var text string
	switch m.Better {
	case match.Play:
		scene.Advice = m.Play.Moves()
		text = fmt.Sprintf("you rolled %v and moved %s. Better was %s, as the arrows show.",
			s.Roll, inWords(new(m.Made.Play.Sorted(s.Position)).Moves()), inWords(scene.Advice))
	case match.Double:
		s.Phase, text = match.Rolling, "you rolled here. Better was to double first."
	case match.PlayOn:
		text = "you doubled here. Better was to roll."
	default:
		text = fmt.Sprintf("you were doubled here, and chose to %s. Better was to %s.",
			render.Better(m.Made.Act, ""), render.Better(m.Better, ""))
	}
	w.Para(fmt.Sprintf("In game %d %s That was %s.", m.Game+1, text, m.size()))
	w.text.WriteString(harmless(view.Board(&s)) + "\n")
	if w.drawn() {
		w.picture(w.message, view, scene, "")
	}
}
