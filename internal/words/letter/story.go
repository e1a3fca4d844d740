package letter

import (
	"slices"

	"ldb/internal/base/lang"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

const maxStory = 80 // events

// story tells what has happened since the guest's last decision, and quotes the host.
func (w *writer) story(v *table.View) {
	for g, events := range v.Match.Latest(min(exchange.Events(v.Log, v.Visit.Since()), maxStory)) {
		if g.Result.Points == 0 {
			w.Lead(w.hits(events))
		}
		w.Lines(w.turns(events)...)
		if g.Result.Points > 0 {
			w.result(g, v.State == table.Over)
		}
	}
	for _, p := range append(slices.Clip(v.Log[min(v.Visit.Since(), len(v.Log)):]), v.Quit) {
		if p != nil && p.Key != v.MyKey && p.Kind != packet.Invite {
			w.Quote(w.me, p.Comment)
		}
	}
	for _, message := range w.Match.Unmailed(w.Reader) {
		w.Quote(w.me, message)
	}
}

// result tells the end of a game, which must stand out if the match goes on.
func (w *writer) result(g *match.Game, last bool) {
	r, key := g.Result, lang.Key("story.won")
	if r.Stake != board.Single {
		key = "story.won-big"
	}
	won := w.viewpoint().About(r.Winner, key, lang.N(r.Points), lang.Part("stake", r.Stake.Phrase()))
	if last {
		w.Para(won)
		return
	}
	w.Lead(won, w.say("story.next-game"))
}

// hits tells how many of the reader's checkers have been hit, or returns "".
func (w *writer) hits(events []match.Event) string {
	n := 0
	for i := range events {
		if events[i].Seat() != w.Reader {
			n += events[i].Play.Hits()
		}
	}
	return w.sayIf(n > 0, "story.hits", lang.N(n))
}

// A fold is some turns without a choice, which one line tells once there are enough of them.
type fold struct {
	key     lang.Key
	fewest  int
	applies func(e *match.Event) bool
}

// turns tells some events, a line each, but for those that are folded.
func (w *writer) turns(events []match.Event) []string {
	lines := make([]string, len(events))
	for i := range events {
		lines[i] = w.viewpoint().Told(&events[i])
	}
	shutOut := fold{"story.shut-out", 2, func(e *match.Event) bool { return e.Seat() == w.Reader && e.StaysOnBar() }}
	isAided := func(e match.Event) bool { return e.Seat() == w.Reader && e.Aided }
	raced := fold{"story.raced", 4, func(e *match.Event) bool {
		return e.Act == match.Play && !e.Before.Position.Contact() && slices.ContainsFunc(events, isAided)
	}}
	for _, f := range []fold{shutOut, raced} {
		var folded []int
		own := 0
		for i := range events {
			if f.applies(&events[i]) {
				folded = append(folded, i)
				if events[i].Seat() == w.Reader {
					own++
				}
			}
		}
		if own >= f.fewest {
			for _, i := range folded {
				lines[i] = ""
			}
			lines[folded[0]] = w.say(f.key, lang.N(own))
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
