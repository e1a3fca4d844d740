package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/reason"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Problem is a decision that someone got wrong.
type Problem struct {
	ID      string      `json:"gnubgid"`
	Rules   match.Rules `json:"rules"` // of which the ID holds only some
	Loss    float32     `json:"loss"`
	Source  string      `json:"source"`
	Comment string      `json:"comment,omitzero"` // to show once it is answered
}

func problemOf(e *match.Event, m bot.Mistake, source string) Problem {
	s := e.Before
	s.AutoDoubles = 0             // which is not saved, and so would keep a problem from matching its card
	if m.Better == match.Double { // the mistake came before the roll
		s = beforeTheRoll(s)
	}
	return Problem{
		ID: s.GNUID(m.Seat), Rules: s.Rules, Loss: m.Loss, Source: fmt.Sprintf("%s, game %d", source, m.Game+1),
	}
}

// State returns the moment of the decision.
func (p Problem) State() (match.State, error) {
	position, rest, _ := strings.Cut(p.ID, ":")
	s, err := match.ParseGNUID(position, rest)
	if err != nil {
		return s, err
	}
	s.Rules = p.Rules
	s.Position, err = s.Variant.Adopt(s.Position)
	return s, err
}

// An Answer is a decision on a problem. PlayOn stands for not doubling.
type Answer struct {
	Act    match.Act
	Result board.Position // of a play
}

// tolerance is what an answer may give up and still be right: the engine is not surer than that.
const tolerance = bot.Doubtful / 2

// A Verdict is the mark for an answer.
type Verdict struct {
	Loss  float32
	Best  Answer
	Play  board.Play // the best
	Table []string
	Why   reason.Why // if the answer is doubtful or worse
}

// Right reports whether the answer will do.
func (v Verdict) Right() bool { return v.Loss < tolerance }

// Words tells a verdict, given the best play in words and the days until the problem comes back.
func (v Verdict) Words(play string, days int) (text string) {
	switch best := render.Better(v.Best.Act, play); {
	case v.Loss == 0:
		text = "Right: " + best + "."
	case v.Right():
		text = fmt.Sprintf("Right, within %.3f of the best: %s.", v.Loss, best)
	default:
		text = fmt.Sprintf("Missed, by %.3f. Better is %s.", v.Loss, best)
	}
	if days > 0 {
		text += " This comes back in " + render.Count(days, "day") + "."
	}
	return text
}

// Judge marks an answer. If ctx ends, the verdict is worthless.
func Judge(ctx context.Context, s *match.State, a Answer, d board.Direction) Verdict {
	advice, err := Advise(ctx, s, &a.Result, bot.Effort{Level: bot.Expert}, d)
	if err != nil { // there is no choice
		return Verdict{Best: a}
	}
	v := Verdict{Table: advice.Lines(s, &a.Result, d)}
	if cube := advice.Cube; cube == nil {
		v.Play = advice.Plays[0].Sorted(s.Position)
		v.Loss, v.Best = bot.Behind(advice.Plays, &a.Result), Answer{match.Play, v.Play.Result}
	} else {
		worth, best := map[match.Act]float32{match.PlayOn: cube.NoDouble, match.Double: cube.Doubled()}, match.PlayOn
		if s.Phase == match.Doubled {
			worth = cube.Answers(s)
			best = bot.BestAnswer(worth)
		} else if cube.ShouldDouble() {
			best = match.Double
		}
		v.Loss, v.Best = max(worth[best]-worth[a.Act], 0), Answer{Act: best}
	}
	if v.Loss >= bot.Doubtful {
		v.Why = advice.Why
	}
	return v
}

// intervals are the days until a missed problem comes back: after the miss, and after
// each right answer since. One more, and it is learnt.
var intervals = []int{1, 3, 7, 21, 60}

const deckFile = "drills"

// A card is a problem that has been set.
type card struct {
	Problem
	Step int       `json:"step"`         // in the intervals
	Due  time.Time `json:"due,omitzero"` // zero once it is learnt
}

type deck []card

func (d deck) find(p Problem) int {
	return slices.IndexFunc(d, func(c card) bool { return c.is(p) })
}

func (c *Coach) deck() (d deck, err error) {
	err = store.Read(c.store, store.CoachFile(deckFile), &d)
	return d, err
}

// MendDeck sets a damaged schedule aside, and says so. Every problem can be made again from the matches.
func (c *Coach) MendDeck() (notice string, err error) {
	err = c.store.Lock(func() error {
		_, damage := c.deck()
		if _, ok := errors.AsType[*store.FileError](damage); !ok || errors.Is(damage, store.ErrNewer) {
			return nil
		}
		kept, err := c.store.SetAside(store.CoachFile(deckFile))
		notice = fmt.Sprintf("%v. It is kept as %s, and all your mistakes are set as new problems", damage, kept)
		return err
	})
	return notice, err
}

// Drills returns the missed problems that are due, then our mistakes that have
// not been set yet, the worst first. next is when more fall due, or zero.
func (c *Coach) Drills() (problems []Problem, next time.Time, err error) {
	d, err := c.deck()
	if err != nil {
		return nil, next, err
	}
	for _, card := range d {
		switch {
		case card.Due.IsZero():
		case !card.Due.After(c.now()):
			problems = append(problems, card.Problem)
		case next.IsZero() || card.Due.Before(next):
			next = card.Due
		}
	}
	set := map[Problem]bool{}
	for _, card := range d {
		set[Problem{ID: card.ID, Rules: card.Rules}] = true
	}
	var marks []Mark
	for _, r := range c.Reports() {
		unwanted := func(m Mark) bool { return m.Seat != r.Seat || set[Problem{ID: m.ID, Rules: m.Rules}] }
		marks = append(marks, slices.DeleteFunc(r.Faults(), unwanted)...)
	}
	return append(problems, worstFirst(marks)...), next, nil
}

// worstFirst returns each problem once.
func worstFirst(marks []Mark) (problems []Problem) {
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(b.Loss, a.Loss) })
	seen := map[string]bool{}
	for _, m := range marks {
		if !seen[m.ID] {
			seen[m.ID], problems = true, append(problems, m.Problem)
		}
	}
	return problems
}

// DrillsOf returns the mistakes of one match, the worst first: ours, or in a file
// that has none of our names, those of both players. A file of one position gives that.
func (c *Coach) DrillsOf(ctx context.Context, v *table.Record, progress func(done, total int64)) ([]Problem, error) {
	if v.IsPosition() {
		return c.Drillable([]Bookmark{BookmarkIn(v, &v.Match.State, v.Note)}), nil
	}
	a, err := c.Analysis(ctx, v, progress)
	if err != nil {
		return nil, err
	}
	ours := v.Viewpoint.Seat
	if v.File != "" {
		names, err := c.Library.Names()
		if err != nil {
			return nil, err
		}
		ours = names.SeatAmong(v.Viewpoint.Names)
	}
	theirs := func(m Mark) bool { return ours != match.Nobody && m.Seat != ours }
	return worstFirst(slices.DeleteFunc(marksOf(&v.Match, a, Source(v)), theirs)), nil
}

// Note records an answer, and returns in how many days the problem comes back, or 0 for never.
func (c *Coach) Note(p Problem, right bool) (days int, err error) {
	err = c.store.Lock(func() error {
		d, err := c.deck()
		if err != nil {
			return err
		}
		i := d.find(p)
		if i < 0 {
			i, d = len(d), append(d, card{Problem: p, Step: len(intervals)})
		}
		d[i].Step, d[i].Due = max(d[i].Step+1, 0), time.Time{}
		if !right {
			d[i].Step = 0
		}
		if d[i].Step < len(intervals) {
			const early = 4 * time.Hour // so that yesterday evening's are due this evening
			days = intervals[d[i].Step]
			d[i].Due = c.now().AddDate(0, 0, days).Add(-early).UTC().Truncate(time.Second)
		}
		return store.Write(c.store, store.CoachFile(deckFile), &d)
	})
	return days, err
}

// NothingDue tells why [Coach.Drills] has no problem to set.
func NothingDue(next time.Time) string {
	if next.IsZero() {
		return "there is nothing to drill: problems come from your mistakes in finished matches"
	}
	return "nothing is due; the next problem comes back on " + next.Local().Format("Monday 2 January")
}
