package train

import (
	"fmt"
	"math"
	"strings"

	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
)

// A Decision is a play or a cube decision at a match score, with a judge's verdict.
type Decision struct {
	Problem        // of a play
	state          match.State
	cube           bool
	noDouble, take float64
}

// LoadDecisions reads lines of a kind (play or cube), both GNU Backgammon IDs, what
// its 2-ply gives up, and the judge's answers: as in a file of problems, or the
// equities of no double and of double and take.
func LoadDecisions(path string) ([]Decision, error) { return loadLines(path, parseDecision) }

func parseDecision(line string) (d Decision, err error) {
	var kind, ids, answers string
	_, err = fmt.Sscan(line, &kind, &ids, &d.peer, &answers)
	if err != nil {
		return d, err
	}
	position, matchID, _ := strings.Cut(ids, ":")
	d.state, err = match.ParseGNUID(position, matchID)
	if err != nil {
		return d, err
	}
	d.cube = kind == "cube"
	if d.cube {
		_, err = fmt.Sscanf(answers, "%f,%f", &d.noDouble, &d.take)
		return d, err
	}
	err = d.readLosses(answers)
	return d, err
}

// loss returns what the engine gives up: for the cube, on both sides together.
func (d *Decision) loss(e *bot.Engine, level bot.Level) (loss float64) {
	if !d.cube {
		return d.lossOf(e.Rank(bot.Cubeful(&d.state), d.state.Roll, bot.Search{Level: level, Lazy: true})[0].Result)
	}
	v, doubled := e.Cube(bot.Cubeful(&d.state), level), min(d.take, 1)
	if v.ShouldDouble() != (doubled > d.noDouble) {
		loss = math.Abs(doubled - d.noDouble)
	}
	if v.ShouldTake() != (d.take < 1) {
		loss += math.Abs(d.take - 1)
	}
	return loss
}

// A Mark is how the engine and GNU Backgammon's 2-ply did on one kind of decision.
type Mark struct {
	Decisions  int
	Ours, Peer float64 // the equity given up, in all
	Errors     int     // of ours, that are at least doubtful
}

func (m Mark) String() string {
	n := float64(max(m.Decisions, 1))
	return fmt.Sprintf("%.2f thousandths on each of %d, with %d errors of %v or more; gnubg 2-ply %.2f",
		1000*m.Ours/n, m.Decisions, m.Errors, bot.Doubtful, 1000*m.Peer/n)
}

// Judge marks the engine's answers.
func Judge(e *bot.Engine, decisions []Decision, level bot.Level) (plays, cubes Mark) {
	for i := range decisions {
		d, mark := &decisions[i], &plays
		if d.cube {
			mark = &cubes
		}
		loss := d.loss(e, level)
		mark.Decisions, mark.Ours, mark.Peer = mark.Decisions+1, mark.Ours+loss, mark.Peer+d.peer
		if loss >= bot.Doubtful {
			mark.Errors++
		}
	}
	return plays, cubes
}
