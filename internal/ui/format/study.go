package format

import (
	"cmp"
	"fmt"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store/library"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// RatingJSON is what -analyze prints for one player.
type RatingJSON struct {
	Name          string        `json:"name"`
	ErrorRate     float32       `json:"errorrate"`
	Plays         int           `json:"plays"`
	PlayLoss      float32       `json:"playloss"`
	CubeDecisions int           `json:"cubedecisions"`
	CubeLoss      float32       `json:"cubeloss"`
	Luck          float32       `json:"luck"`
	Worst         []mistakeJSON `json:"worst"`
}

type mistakeJSON struct {
	Game     int     `json:"game"`
	Turn     int     `json:"turn"`
	Position string  `json:"position"`
	Played   string  `json:"played"`
	Better   string  `json:"better"`
	Loss     float32 `json:"loss"`
	Why      string  `json:"why"`
}

const worstShown = 5

// Rate sums up how a seat has played. write words a decision.
func Rate(v *table.Record, a *bot.Analysis, seat match.Seat, write func(match.Act, board.Play) string) RatingJSON {
	r := a.Ratings[seat]
	out := RatingJSON{
		v.Viewpoint.Subject(seat), r.ErrorRate(), r.Plays, r.PlayLoss, r.CubeDecisions, r.CubeLoss, r.Luck,
		[]mistakeJSON{},
	}
	for _, m := range a.Worst(seat, worstShown) {
		e := &v.Match.Games[m.Game].Events[m.Event]
		played := write(e.Act, e.Play)
		if m.Better == match.Double {
			played = "no double"
		} else if e.Act == match.Play {
			played = fmt.Sprintf("%v %s", e.Before.Roll, played)
		}
		out.Worst = append(out.Worst, mistakeJSON{
			m.Game + 1, m.Event + 1, e.Before.GNUID(seat), played, write(m.Better, m.Play), m.Loss,
			coach.WhyIn(&v.Match, a, m).String(),
		})
	}
	return out
}

type costJSON struct {
	Decisions int     `json:"decisions"`
	ErrorRate float32 `json:"errorrate"`
	PR        float32 `json:"pr"`
}

type periodJSON struct {
	costJSON
	Games     int                 `json:"games"`
	Luck      float32             `json:"luck"`
	Checker   costJSON            `json:"checker"`
	Cube      costJSON            `json:"cube"`
	Phases    map[string]costJSON `json:"phases"`
	TheirLuck float32             `json:"theirluck"`
	Found     costJSON            `json:"found,omitzero"`
}

// ProgressJSON is what -progress prints.
type ProgressJSON struct {
	periodJSON
	Matches   []analysedJSON `json:"matches"`
	Opponents []opponentJSON `json:"opponents"`
	Costliest coach.Kind     `json:"costliest,omitzero"`
}

type analysedJSON struct {
	ID       packet.ID     `json:"id"`
	Date     string        `json:"date"`
	Opponent plain.Address `json:"opponent"`
	periodJSON
}

type opponentJSON struct {
	table.Score
	Yours  costJSON `json:"yours"`
	Theirs costJSON `json:"theirs"`
}

func newCostJSON(c bot.Cost) costJSON { return costJSON{c.Decisions, c.ErrorRate(), c.PR()} }

func newPeriodJSON(p coach.Period) periodJSON {
	out := periodJSON{
		newCostJSON(p.Overall()), p.Games, p.Luck, newCostJSON(p.Checker()), newCostJSON(p.Cube()),
		map[string]costJSON{}, p.TheirLuck, newCostJSON(p.Found),
	}
	for phase := range bot.Phases {
		out.Phases[phase.String()] = newCostJSON(p.ByPhase[phase])
	}
	return out
}

// PastJSON is an element of -history.
type PastJSON struct {
	SummaryJSON
	Name     string   `json:"name"`
	Date     string   `json:"date"`
	Terms    string   `json:"terms"`
	Imported bool     `json:"imported,omitzero"`
	Players  []string `json:"players,omitzero"`
}

// FindingJSON is a mistake that -find has found.
type FindingJSON struct {
	coach.Problem
	Match  packet.ID `json:"match"`
	Game   int       `json:"game"`
	Turn   int       `json:"turn"`
	Better string    `json:"better"`
}

// Day writes a date, in local time.
func Day(t time.Time) string { return t.Local().Format(time.DateOnly) }

// ImportJSON is what -import prints for one file.
type ImportJSON struct {
	File     string       `json:"file"`
	Fate     library.Fate `json:"fate"`
	Error    string       `json:"error,omitzero"`
	Warnings []string     `json:"warnings,omitzero"`
}

// NewProgressJSON describes the player's progress.
func NewProgressJSON(p *coach.Progress) ProgressJSON {
	out := ProgressJSON{newPeriodJSON(p.Sum(p.Reports)), []analysedJSON{}, []opponentJSON{}, p.Weakness.Kind}
	for i, r := range p.Reports {
		out.Matches = append(out.Matches, analysedJSON{
			r.ID, Day(r.Ended), cmp.Or(r.Opponent.Address, plain.Address(r.Opponent.Name)),
			newPeriodJSON(p.Sum(p.Reports[i : i+1])),
		})
	}
	for _, o := range p.Opponents {
		out.Opponents = append(out.Opponents, opponentJSON{
			o.Score, newCostJSON(o.Mine.Overall()), newCostJSON(o.Theirs.Overall()),
		})
	}
	return out
}

// NewPastJSON describes a past match.
func NewPastJSON(m *coach.Past) PastJSON {
	out := PastJSON{NewSummaryJSON(&m.Summary), m.Opponent.Name, Day(m.Changed), tell.Terms(m.Terms), m.Imported(), nil}
	if m.Imported() {
		out.Opponent = plain.Address(m.Opponent.Name)
	}
	if !m.Ours() {
		out.Players = []string{m.First, m.Opponent.Name}
	}
	return out
}

// NewFindingJSON describes a mistake.
func NewFindingJSON(f *coach.Finding) FindingJSON {
	return FindingJSON{f.Problem, f.In.ID, f.Game + 1, f.Event + 1, ActJSON(f.Better, f.BetterPlay())}
}
