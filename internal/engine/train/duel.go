package train

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// GNU is GNU Backgammon's bare net, playing cubeless over its socket.
type GNU struct {
	cmd     *exec.Cmd
	conn    net.Conn
	replies *bufio.Reader
}

// StartGNU runs the program at path, on a free loopback port.
func StartGNU(ctx context.Context, path string) (*GNU, error) {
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
	_, err = script.WriteString("set evaluation chequerplay evaluation plies 0\n" +
		"set evaluation chequerplay evaluation cubeful off\nset evaluation cubedecision evaluation plies 0\n" +
		"set jacoby off\nexternal " + address + "\n")
	err = errors.Join(err, script.Close())
	if err != nil {
		return nil, err
	}
	g := &GNU{cmd: exec.CommandContext(ctx, path, "-t", "-q", "-r", "-c", script.Name())}
	if err := g.cmd.Start(); err != nil {
		return nil, err
	}
	for range 200 {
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

// A Sample is the points won in some games.
type Sample struct{ n, sum, squares float64 }

// Add counts one game.
func (s *Sample) Add(points float64) {
	s.n, s.sum, s.squares = s.n+1, s.sum+points, s.squares+points*points
}

// String gives the mean and its 95% interval.
func (s Sample) String() string {
	mean := s.sum / s.n
	return fmt.Sprintf("%+.4f ± %.4f", mean, 1.96*math.Sqrt((s.squares/s.n-mean*mean)/(s.n-1)))
}

// Duel plays one cubeless game, and returns the engine's points and its luck.
// A roll's luck is its worth less the mean of all rolls, so luck averages zero
// however wrong the net that measures it.
func Duel(e *bot.Engine, g *GNU, plies int, seed, game uint64) (points, luck float64, err error) {
	dice := rand.New(rand.NewPCG(seed, game))
	pos, sign := board.Start(), float64(1-2*int(game%2)) // 1 when the engine is on roll
	for turn := 0; ; turn, pos, sign = turn+1, pos.Flip(), -sign {
		roll := throw(dice, turn == 0)
		if turn > 0 {
			mean, _ := e.Lookahead(pos)
			_, theirs := e.Step(pos, roll)
			luck += sign * float64(-theirs.Equity()-mean.Equity())
		}
		if sign < 0 {
			pos, err = g.play(pos, roll)
			if err != nil {
				return 0, 0, err
			}
		} else if choices := e.Rank(bot.Cubeless(pos), roll, bot.Search{Plies: plies, Lazy: true}); len(choices) > 0 {
			pos = choices[0].Result
		}
		if pos.Won() {
			return sign * float64(pos.Theirs.Loss()), luck, nil
		}
	}
}

func throw(dice *rand.Rand, opening bool) board.Roll {
	for {
		if roll := (board.Roll{board.Die(1 + dice.IntN(6)), board.Die(1 + dice.IntN(6))}); !opening || !roll.Double() {
			return roll
		}
	}
}
