package train

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// A Problem is a roll to play, with the equity that a judge says each play gives up.
type Problem struct {
	pos    board.Position
	roll   board.Roll
	peer   float64            // what GNU Backgammon's bare net gives up
	losses map[string]float64 // by the Position ID of the result
	worst  float64            // for a play that is not listed
}

// LoadProblems reads a file like testdata/best-plays.tsv.
func LoadProblems(path string) ([]Problem, error) { return loadLines(path, parseProblem) }

func loadLines[T Problem | Decision | Rolled](path string, parse func(string) (T, error)) ([]T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var problems []T
	for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		if strings.HasPrefix(line, "#") {
			continue
		}
		p, err := parse(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		problems = append(problems, p)
	}
	return problems, nil
}

func parseProblem(line string) (p Problem, err error) {
	var id, dice, plays string
	_, err = fmt.Sscan(line, &id, &dice, &p.peer, &plays)
	if err != nil {
		return p, err
	}
	p.pos, err = board.ParseID(id)
	if err != nil {
		return p, err
	}
	p.roll, err = board.ParseRoll(dice)
	if err == nil {
		err = p.readLosses(plays)
	}
	return p, err
}

func (p *Problem) readLosses(plays string) (err error) {
	p.losses = map[string]float64{}
	for play := range strings.SplitSeq(plays, ",") {
		result, loss, _ := strings.Cut(play, "=")
		p.worst, err = strconv.ParseFloat(loss, 64)
		if err != nil {
			return err
		}
		p.losses[result] = p.worst
	}
	return nil
}

func (p *Problem) lossOf(result board.Position) float64 {
	if loss, listed := p.losses[result.Flip().ID()]; listed {
		return loss
	}
	return p.worst
}

// Loss returns the mean equity that the engine gives up on the problems, and
// that GNU Backgammon's bare net does.
func Loss(e *bot.Engine, problems []Problem, level bot.Level) (ours, peer float64) {
	for _, p := range problems {
		best := e.Rank(bot.Cubeless(p.pos), p.roll, bot.Search{Level: level, Lazy: true})[0]
		ours, peer = ours+p.lossOf(best.Result), peer+p.peer
	}
	return ours / float64(len(problems)), peer / float64(len(problems))
}
