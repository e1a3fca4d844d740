package letter

import (
	"fmt"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/picture"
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
	Size   lang.Key   // says how great it is
	Why    []lang.Phrase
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
		w.Small(w.say("end.attached"))
	} else {
		w.Small(w.say("end.ask-for-record"))
	}
	w.Small(w.say("end.secret"))
	w.Small(w.language.LeftToRight(seal.Spell(w.Keys.Secret(w.Match))))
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
		w.offer(w.say("how.rematch"), w.choice("rematch", "button.rematch"))
	}
}

func (w *writer) review(v *table.View, r Review) {
	w.Heading(w.say("review.heading"))
	rows := [][]string{
		{"", w.say("review.you"), plain.Clip(w.me, 14)}, {w.say("review.play")}, {"PR"},
		{w.say("review.average")}, {w.say("review.doubles")}, {w.say("review.luck")},
	}
	for _, seat := range []match.Seat{v.Seat(), v.Seat().Other()} {
		side, dice := r.Sides[seat], diceOf(&v.Match, seat)
		for i, cell := range []string{
			w.say(side.standard()), fmt.Sprintf("%.1f", side.PR),
			fmt.Sprintf("%.1f", float64(dice.pips)/float64(max(dice.rolls, 1))),
			w.say("review.doubles-in", lang.Number("doubles", dice.doubles), lang.Number("rolls", dice.rolls)),
			w.language.LeftToRight(fmt.Sprintf("%+.1f", side.Luck)),
		} {
			rows[i+1] = append(rows[i+1], cell)
		}
	}
	w.Table(rows)
	w.Para(w.fortune(r.Sides[v.Seat()].Luck - r.Sides[v.Seat().Other()].Luck))
	w.Small(w.say("review.legend"))
	if len(r.Mistakes) > 0 {
		w.Heading(w.say("review.learn"))
	}
	for _, m := range r.Mistakes {
		w.mistake(m)
	}
}

// standard puts a PR into words.
func (p Performance) standard() lang.Key {
	const fewest = 10 // decisions that say anything
	switch {
	case p.Decisions < fewest:
		return "review.too-short"
	case p.PR < 5:
		return "review.expert"
	case p.PR < 10:
		return "review.strong"
	case p.PR < 17:
		return "review.good"
	case p.PR < 27:
		return "review.casual"
	}
	return "review.learning"
}

func (w *writer) fortune(edge float32) string {
	const even = 0.5
	switch {
	case edge > even:
		return w.viewpoint().About(w.Reader, "review.kinder")
	case edge < -even:
		return w.say("review.kinder")
	}
	return w.say("review.even")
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

// betterKeys tell a mistake, by what would have been better.
var betterKeys = map[match.Act]lang.Key{
	match.Play: "review.moved", match.Double: "review.rolled", match.PlayOn: "review.doubled",
	match.Take: "review.take", match.Drop: "review.pass", match.Beaver: "review.beaver",
}

// mistake shows the board as it was, and what would have been better.
func (w *writer) mistake(m Mistake) {
	s, view := m.Made.Before, w.viewpoint()
	scene := picture.Scene{State: &s, Seat: w.Reader, Opponent: w.me}
	key, args := betterKeys[m.Better], []lang.Arg{lang.Number("game", m.Game+1)}
	switch m.Better {
	case match.Play:
		scene.Advice = &m.Play
		made := new(m.Made.Play.Sorted(s.Position)).Moves()
		args = append(args, rolled(s.Roll), w.moves("moves", made), w.moves("better", m.Play.Moves()))
	case match.Double:
		s.Phase = match.Rolling
	default:
	}
	sentences := []string{w.say(key, args...), w.say(m.Size)}
	for _, why := range m.Why {
		sentences = append(sentences, why.In(w.language))
	}
	w.Para(sentences...)
	w.text.WriteString(harmless(view.Board(&s)) + "\n")
	if w.drawn() {
		w.picture(w.message, view, scene, "")
	}
}
