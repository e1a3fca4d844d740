package coach

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

const reportSuffix = ".analysis"

// reportFile keeps the reports on imported matches apart, so that a large library slows nothing that is not about it.
func reportFile(id packet.ID, imported bool) store.Document {
	if imported {
		return store.CoachFile(filepath.Join("imported", id.String()+reportSuffix))
	}
	return store.CoachFile(id.String() + reportSuffix)
}

// A Report is what is kept of a match's analysis. It outlives the match.
type Report struct {
	ID       packet.ID     `json:"id"`
	Packets  int           `json:"packets"` // of the log that was analysed
	Head     packet.Hash   `json:"head"`
	Engine   uint32        `json:"engine"` // the edition that made it
	Ended    time.Time     `json:"ended"`
	Opponent table.Player  `json:"opponent"`
	Seat     match.Seat    `json:"seat"` // ours
	Games    int           `json:"games"`
	Ratings  [2]bot.Rating `json:"ratings"`
	Marks    []Mark        `json:"marks"`
	Tries    []Mark        `json:"tries,omitzero"` // errors that the tutor has caught
	Turns    [][2]int16    `json:"turns,omitzero"` // each event's luck and chance, in thousandths
}

// A Mark is a mistake, by either side.
type Mark struct {
	Problem
	Game   int        `json:"game"`
	Event  int        `json:"event"`
	Seat   match.Seat `json:"seat"`
	Better match.Act  `json:"better"`
	Play   string     `json:"play,omitzero"`  // the better one
	Final  float32    `json:"final,omitzero"` // of a first try: the loss of what was done in the end
}

// Theirs returns how the opponent did.
func (r *Report) Theirs() bot.Rating { return r.Ratings[r.Seat.Other()] }

func marksOf(m *match.Match, a *bot.Analysis, source string) (marks []Mark) {
	for _, mistake := range a.Mistakes {
		problem := problemOf(&m.Games[mistake.Game].Events[mistake.Event], mistake, source)
		marks = append(marks, Mark{
			problem, mistake.Game, mistake.Event, mistake.Seat, mistake.Better, mistake.Play.String(), 0,
		})
	}
	return marks
}

func turnsOf(a *bot.Analysis) (turns [][2]int16) {
	thousandths := func(x float32) int16 { return int16(math.Round(1000 * float64(min(max(x, -30), 30)))) }
	for _, turn := range a.Turns {
		turns = append(turns, [2]int16{thousandths(turn.Luck), thousandths(turn.Chance)})
	}
	return turns
}

// analysis is the inverse of marksOf and turnsOf. It returns nil if the report does not fit the match.
func (r *Report) analysis(m *match.Match) *bot.Analysis {
	if len(r.Turns) != len(m.Events()) {
		return nil
	}
	a := &bot.Analysis{Ratings: r.Ratings}
	for _, turn := range r.Turns {
		a.Turns = append(a.Turns, bot.Turn{Luck: float32(turn[0]) / 1000, Chance: float32(turn[1]) / 1000})
	}
	for _, mark := range r.Marks {
		if uint(mark.Game) >= uint(len(m.Games)) || uint(mark.Event) >= uint(len(m.Games[mark.Game].Events)) {
			return nil
		}
		mistake := bot.Mistake{
			Game: mark.Game, Event: mark.Event, Seat: mark.Seat, Loss: mark.Loss, Better: mark.Better,
		}
		if s := &m.Games[mark.Game].Events[mark.Event].Before; mark.Better == match.Play {
			var err error
			mistake.Play, err = board.ParsePlay(s.Position, s.Roll, mark.Play)
			if err != nil {
				return nil
			}
		}
		a.Mistakes = append(a.Mistakes, mistake)
	}
	return a
}

// Analysis returns the verdict on a match, at the usual depth. That on a finished or imported match
// is kept, without its alternatives, and made again only for another engine, whose hints would contradict it.
// progress may be nil.
func (c *Coach) Analysis(
	ctx context.Context,
	v *table.Record,
	progress func(done, total int64),
) (*bot.Analysis, error) {
	if playedOut := v.File == "" && v.Over && len(v.Log) > 0; !playedOut && !v.Imported {
		return bot.Analyze(ctx, &v.Match, bot.Expert, progress), ctx.Err()
	}
	var kept Report
	file, head := reportFile(v.ID, v.Imported), v.Head()
	err := store.Read(c.store, file, &kept)
	if a := kept.analysis(&v.Match); err == nil && kept.Head == head && kept.Engine == bot.Edition() && a != nil {
		return a, nil
	}
	a := bot.Analyze(ctx, &v.Match, bot.Expert, progress)
	if ctx.Err() != nil || errors.Is(err, store.ErrNewer) { // a damaged report is only made again
		return a, ctx.Err()
	}
	source := Source(v) + ", " + v.Changed.Format(time.DateOnly)
	return a, store.Write(c.store, file, &Report{
		ID: v.ID, Packets: len(v.Log), Head: head, Engine: bot.Edition(), Ended: v.Changed, Opponent: v.Opponent,
		Seat: v.Viewpoint.Seat, Games: len(v.Match.Games),
		Ratings: a.Ratings, Marks: marksOf(&v.Match, a, source), Turns: turnsOf(a), Tries: c.settledTries(v, a),
	})
}

// Source tells which match a position is from.
func Source(v *table.Record) string {
	switch {
	case v.IsPosition():
		return filepath.Base(v.File)
	case v.File != "":
		return v.Viewpoint.Names[0] + " against " + v.Viewpoint.Names[1]
	}
	return "Against " + v.Opponent.Called()
}

// reportOn returns what has been kept of a match, or nil.
func (c *Coach) reportOn(p *Past) *Report {
	var r Report
	if store.Read(c.store, reportFile(p.ID, p.Imported()), &r) != nil || r.ID != p.ID {
		return nil
	}
	if p.Imported() { // the names that are ours may have changed
		r.Seat, r.Opponent = p.seat, p.Opponent
	}
	return &r
}

// Reports returns what has been kept of our matches, oldest first. Any that cannot be read is left for [Coach.CatchUp].
func (c *Coach) Reports() (reports []Report) {
	for _, name := range c.store.CoachNames() {
		var r Report
		if strings.HasSuffix(name, reportSuffix) && store.Read(c.store, store.CoachFile(name), &r) == nil &&
			(r.Seat == 0 || r.Seat == 1) {
			reports = append(reports, r)
		}
	}
	imported, _ := c.imported() // a list of them tells of damage
	for i := range imported {
		if !imported[i].Ours() {
			continue
		}
		if r := c.reportOn(&imported[i]); r != nil {
			reports = append(reports, *r)
		}
	}
	slices.SortStableFunc(reports, func(a, b Report) int { return a.Ended.Compare(b.Ended) })
	return reports
}

// isAnalysed reports whether a match has a report as it stands. A settled fork can swap
// the log for one of the same length, which only opening the match shows.
func (c *Coach) isAnalysed(p *Past) bool {
	switch r := c.reportOn(p); {
	case !p.Imported() && (p.Deleted || p.Packets == 0): // there is no log to analyse
		return true
	case r == nil:
		return false
	case p.Imported():
		return !p.entry.Reread || r.Engine == bot.Edition()
	case r.Packets != p.Packets || r.Ended.Equal(p.Changed):
		return r.Packets == p.Packets
	default:
		v, err := c.Open(p)
		return err == nil && v.Head() == r.Head
	}
}

// CatchUp analyses those of some matches that have no report, until ctx ends. Each is kept as
// soon as it is done, so the next call goes on from there. progress, if not nil, is told of each.
func (c *Coach) CatchUp(ctx context.Context, matches []Past, progress func(done, total int64)) error {
	due := slices.DeleteFunc(slices.Clone(matches), func(p Past) bool { return c.isAnalysed(&p) })
	var errs []error
	for i := range due {
		v, err := c.Open(&due[i])
		if err == nil {
			_, err = c.Analysis(ctx, v, nil)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if _, stuck := errors.AsType[*store.WriteError](err); stuck {
			return err
		}
		errs = append(errs, err)
		if progress != nil {
			progress(int64(i+1), int64(len(due)))
		}
	}
	return errors.Join(errs...)
}

// BetterPlay returns the play that should have been made, if the mistake was one.
func (m *Mark) BetterPlay() (play board.Play) {
	if s, err := m.State(); err == nil && m.Better == match.Play {
		play, _ = board.ParsePlay(s.Position, s.Roll, m.Play) // ldb has written it
	}
	return play
}
