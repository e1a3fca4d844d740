// Package coach turns the engine's verdicts into teaching: hints, the kept
// analysis of each finished match, progress over time, and drills.
package coach

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/store/catalog"
	"ldb/internal/table"
)

// A Coach keeps one store's analyses. It is safe for concurrent use.
type Coach struct {
	store   *store.Store
	catalog *catalog.Catalog
	now     func() time.Time
}

// New returns the coach of a store.
func New(s *store.Store, c *catalog.Catalog, now func() time.Time) *Coach { return &Coach{s, c, now} }

const reportSuffix = ".analysis"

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
}

// A Mark is a mistake, by either side.
type Mark struct {
	Problem
	Game   int        `json:"game"`
	Event  int        `json:"event"`
	Seat   match.Seat `json:"seat"`
	Better match.Act  `json:"better"`
	Play   string     `json:"play,omitzero"` // the better one
}

// Mine returns how we played.
func (r *Report) Mine() bot.Rating { return r.Ratings[r.Seat] }

// Theirs returns how the opponent did.
func (r *Report) Theirs() bot.Rating { return r.Ratings[r.Seat.Other()] }

func marksOf(m *match.Match, a *bot.Analysis, source string) (marks []Mark) {
	for _, mistake := range a.Mistakes {
		problem := problemOf(&m.Games[mistake.Game].Events[mistake.Event], mistake, source)
		marks = append(marks, Mark{
			problem, mistake.Game, mistake.Event, mistake.Seat, mistake.Better, mistake.Play.String(),
		})
	}
	return marks
}

// analysis is the inverse of marksOf. It returns nil if the report does not fit the match.
func (r *Report) analysis(m *match.Match) *bot.Analysis {
	a := &bot.Analysis{Ratings: r.Ratings}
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

// Analysis returns the verdict on a match, at the usual depth. That on a finished match of
// the store is kept, and made again only for another engine, whose hints would contradict it.
// progress may be nil.
func (c *Coach) Analysis(ctx context.Context, v *table.View, progress func(done, total int64)) (*bot.Analysis, error) {
	if v.File != "" || v.State != table.Over || len(v.Log) == 0 {
		return bot.Analyze(ctx, &v.Match, bot.UsualPlies, progress), ctx.Err()
	}
	var kept Report
	name, head := v.ID.String()+reportSuffix, v.Head()
	err := store.Read(c.store, store.CoachFile(name), &kept)
	if a := kept.analysis(&v.Match); err == nil && kept.Head == head && kept.Engine == bot.Edition() && a != nil {
		return a, nil
	}
	a := bot.Analyze(ctx, &v.Match, bot.UsualPlies, progress)
	if ctx.Err() != nil || errors.Is(err, store.ErrNewer) { // a damaged report is only made again
		return a, ctx.Err()
	}
	source := fmt.Sprintf("Against %s, %s", v.Opponent.Called(), v.Changed.Format(time.DateOnly))
	return a, store.Write(c.store, store.CoachFile(name), &Report{
		ID: v.ID, Packets: len(v.Log), Head: head, Engine: bot.Edition(), Ended: v.Changed, Opponent: v.Opponent,
		Seat:  v.Viewpoint.Seat,
		Games: len(v.Match.Games), Ratings: a.Ratings, Marks: marksOf(&v.Match, a, source),
	})
}

// Reports returns what has been kept, oldest first. One that cannot be read is left for [Coach.CatchUp].
func (c *Coach) Reports() (reports []Report) {
	for _, name := range c.store.CoachNames() {
		var r Report
		if strings.HasSuffix(name, reportSuffix) && store.Read(c.store, store.CoachFile(name), &r) == nil &&
			(r.Seat == 0 || r.Seat == 1) {
			reports = append(reports, r)
		}
	}
	slices.SortStableFunc(reports, func(a, b Report) int { return a.Ended.Compare(b.Ended) })
	return reports
}

// covers reports whether r is of the match as it stands. A settled fork can swap the log
// for one of the same length, which only opening the match shows.
func (r *Report) covers(s table.Summary, open func(packet.ID) (*table.View, error)) bool {
	if r.Packets != s.Packets {
		return false
	}
	if r.Packets == 0 || r.Ended.Equal(s.Changed) { // an empty log gets no report
		return true
	}
	v, err := open(s.ID)
	return err == nil && v.Head() == r.Head
}

// CatchUp analyses the finished matches that have no report of their log, newest first, until ctx ends.
// open returns a match, and progress, if not nil, is told of each that is done.
func (c *Coach) CatchUp(ctx context.Context, open func(packet.ID) (*table.View, error), progress func(done, total int64)) error {
	finished, damage := c.catalog.History("")
	kept := map[packet.ID]Report{}
	for _, r := range c.Reports() {
		kept[r.ID] = r
	}
	due := slices.DeleteFunc(finished, func(s table.Summary) bool {
		r := kept[s.ID]
		return s.Deleted || r.covers(s, open)
	})
	errs := []error{damage}
	for i, s := range due {
		v, err := open(s.ID)
		if err == nil {
			_, err = c.Analysis(ctx, v, nil)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		errs = append(errs, err)
		if progress != nil {
			progress(int64(i+1), int64(len(due)))
		}
	}
	return errors.Join(errs...)
}
