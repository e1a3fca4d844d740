package train

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// A Contest says how a duel is played.
type Contest struct {
	Variant    board.Variant
	Level      bot.Level
	TheirPlies int
	Seed       uint64
}

// GNU is GNU Backgammon, playing cubeless over its socket.
type GNU struct {
	cmd     *exec.Cmd
	conn    net.Conn
	replies *bufio.Reader
}

// StartGNU runs the program at path, on a free loopback port. It is not told the
// variant: for hypergammon it would need a database that takes hours to make, and
// without that it plays at random. So its net sees twelve checkers borne off.
func StartGNU(ctx context.Context, path string, c Contest) (*GNU, error) {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := probe.Addr().String()
	if err := probe.Close(); err != nil {
		return nil, err
	}
	script, err := os.CreateTemp("", "gnubg")
	if err != nil {
		return nil, err
	}
	defer os.Remove(script.Name())
	const play = "set evaluation chequerplay evaluation "
	_, err = fmt.Fprintf(script, "set threads 1\n"+play+"plies %d\n"+play+"prune on\n"+play+"cubeful off\n"+
		"set evaluation cubedecision evaluation plies 0\nset jacoby off\nexternal %s\n", c.TheirPlies, address)
	err = errors.Join(err, script.Close())
	if err != nil {
		return nil, err
	}
	g := &GNU{cmd: exec.CommandContext(ctx, path, "-t", "-q", "-r", "-c", script.Name())}
	if err := g.cmd.Start(); err != nil {
		return nil, err
	}
	for range 600 {
		g.conn, err = net.Dial("tcp", address)
		if err == nil {
			g.replies = bufio.NewReader(g.conn)
			return g, nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	g.Close()
	return nil, fmt.Errorf("%s did not open its socket: %w", path, err)
}

// Close ends the program.
func (g *GNU) Close() {
	_ = g.cmd.Process.Kill()
	_ = g.cmd.Wait() // it reports the kill
}

func (g *GNU) play(pos board.Position, roll board.Roll) (board.Position, error) {
	cells := fmt.Sprint(-int(pos.Theirs[board.Bar]))
	for p := board.Off + 1; p < board.Bar; p++ {
		cells += fmt.Sprintf(":%d", int(pos.Mine[p])-int(pos.Theirs[p.Opposite()]))
	}
	if _, err := fmt.Fprintf(g.conn, "board:gnubg:ldb:0:0:0:%s:%d:1:%d:%d:0:0:1:1:1:0:1:-1:0:25:%d:%d:0:0:2:0:0:0\n",
		cells, pos.Mine[board.Bar], roll[0], roll[1], pos.Mine[board.Off], pos.Theirs[board.Off]); err != nil {
		return pos, err
	}
	reply, err := g.replies.ReadString('\n')
	if err != nil {
		return pos, err
	}
	play, err := board.ParsePlay(pos, roll, strings.Trim(reply, "\x00\r\n"))
	if err != nil {
		return pos, fmt.Errorf("gnubg played %q with %v in %s: %w", reply, roll, pos.ID(), err)
	}
	return play.Result, nil
}

// Duel plays one cubeless game, and returns the engine's points and its luck.
// A roll's luck is its worth less the mean of all rolls, so luck averages zero
// however wrong the net that measures it.
func (c Contest) Duel(e *bot.Engine, g *GNU, game uint64) (points, luck float64, err error) {
	dice := rand.New(rand.NewPCG(c.Seed, game))
	pos, sign := c.Variant.Start(), float64(1-2*int(game%2)) // 1 when the engine is on roll
	for turn := 0; ; turn, pos, sign = turn+1, pos.Flip(), -sign {
		roll := throw(dice, turn == 0)
		luck += sign * c.luck(e, pos, roll, turn == 0)
		if sign < 0 {
			pos, err = g.play(pos, roll)
			if err != nil {
				return 0, 0, err
			}
		} else if choices := e.Rank(bot.Cubeless(pos), roll, bot.Search{Level: c.Level, Lazy: true}); len(choices) > 0 {
			pos = choices[0].Result
		}
		if pos.Won() {
			return sign * float64(pos.Theirs.Loss()), luck, nil
		}
	}
}

// luck is measured a ply deeper than the bare net, which narrows a duel's interval.
// The opening roll's is beside the others that are no doubles.
func (Contest) luck(e *bot.Engine, pos board.Position, roll board.Roll, opening bool) (luck float64) {
	_, sequels := e.Lookahead(pos)
	var sum, ways float64
	for i, r := range board.Rolls() {
		theirs := sequels[i].Chances
		if !bot.Decided(sequels[i].Position) {
			theirs, _ = e.Lookahead(sequels[i].Position)
		}
		if !opening || !r.Double() {
			sum, ways = sum-float64(theirs.Equity())*float64(r.Ways()), ways+float64(r.Ways())
		}
		if r == roll.Sorted() {
			luck = -float64(theirs.Equity())
		}
	}
	return luck - sum/ways
}

func throw(dice *rand.Rand, opening bool) board.Roll {
	for {
		if roll := (board.Roll{board.Die(1 + dice.IntN(6)), board.Die(1 + dice.IntN(6))}); !opening || !roll.Double() {
			return roll
		}
	}
}
