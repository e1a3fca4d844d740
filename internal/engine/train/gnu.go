package train

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// GNU is GNU Backgammon, playing over its socket.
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
	_, err = script.WriteString(settings(c) + "external " + address + "\n")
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

func settings(c Contest) string {
	text := "set threads 1\nset jacoby off\nset beavers 0\n"
	for _, decision := range []string{"chequerplay", "cubedecision"} {
		set := "set evaluation " + decision + " evaluation "
		text += fmt.Sprintf("%splies %d\n%sprune on\n", set, c.TheirPlies, set)
	}
	if !c.Cube {
		text += "set evaluation chequerplay evaluation cubeful off\n"
	}
	return text
}

// fibsBoard describes a moment as the First Internet Backgammon Server does. It is for the player on
// roll even after a double: given the taker's side, GNU Backgammon 1.07 weighs a double by the taker.
func fibsBoard(s *match.State) string {
	me := s.Turn
	pos := s.SeenBy(me)
	// That version also takes the first score for the opponent's, except after a double.
	first := me.Other()
	if s.Phase == match.Doubled {
		first = me
	}
	fields := []int{s.Length, s.Score[first], s.Score[first.Other()], -int(pos.Theirs[board.Bar])}
	for p := board.Off + 1; p < board.Bar; p++ {
		fields = append(fields, int(pos.Mine[p])-int(pos.Theirs[p.Opposite()]))
	}
	flag := map[bool]int{true: 1}
	fields = append(fields, int(pos.Mine[board.Bar]), 1, int(s.Roll[0]), int(s.Roll[1]), 0, 0,
		s.Cube, flag[s.Owner != me.Other()], flag[s.Owner != me], flag[s.Phase == match.Doubled],
		1, -1, 0, 25, // the colour, the direction, and the ends of the board
		int(pos.Mine[board.Off]), int(pos.Theirs[board.Off]), 0, 0, 2, 0, 0, flag[!s.CrawfordGame])
	line := "board:gnubg:ldb"
	for _, field := range fields {
		line += ":" + strconv.Itoa(field)
	}
	return line
}

func (g *GNU) ask(question string) (string, error) {
	if _, err := fmt.Fprintln(g.conn, question); err != nil {
		return "", err
	}
	line, err := g.replies.ReadString('\n')
	return strings.Trim(line, "\x00\r\n"), err
}

// act makes the program's next decision, unless that is to roll.
func (g *GNU) act(m *match.Match) (rolls bool, err error) {
	reply, err := g.ask(fibsBoard(&m.State))
	if err != nil {
		return false, err
	}
	switch reply {
	case "roll":
		return true, nil
	case "double":
		err = m.Double()
	case "take", "beaver", "drop":
		err = m.AnswerDouble(reply != "drop")
	default:
		err = m.Move(reply)
	}
	if err != nil {
		err = fmt.Errorf("gnubg answered %q in %s: %w", reply, m.GNUID(0), err)
	}
	return false, err
}
