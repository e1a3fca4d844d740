package xgfile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// A Session is a match, some money games, or one position. Seat 0 is the file's first player.
type Session struct {
	Names         [2]string
	Date          time.Time
	Rules         match.Rules
	Games         []Game
	Before, After string // comments
}

// A Game is its turns, and its result if it has one.
type Game struct {
	Score         [2]int
	Crawford      bool
	AutoDoubles   int
	Turns         []Turn
	Winner        match.Seat
	Points        int
	WholeMatch    bool   // was resigned
	Settled       bool   // the players have agreed on the points
	Before, After string // comments
}

// A Turn is a moment before a roll, with any double and its answers; or else a roll, with any play.
type Turn struct {
	Seat     match.Seat
	Position board.Position // from that seat's side, without the checkers that are off
	Cube     int
	Owner    match.Seat
	Doubles  []match.Act
	Roll     board.Roll
	Played   bool
	Play     string         // in the usual notation
	Result   board.Position // of that play, like Position
	Comment  string
}

// Each record has a fixed size, and its kind at one place. The other numbers here are the places of its fields.
const (
	recordSize = 2560
	kindAt     = 8
)

// The kinds of record.
const (
	sessionHeader = iota
	gameHeader
	cubeRecord
	moveRecord
	gameFooter
)

const (
	magic        = 0x494C4D44
	moneyLength  = 99999
	firstUnicode = 24 // the versions of the format that brought wide names, and automatic doubles
	firstAuto    = 26
	lastVersion  = 40 // that promises the same layout
)

// A record is one, and the comments that it may refer to.
type record struct {
	fields
	comments comments
}

func (r record) comment(at int) string { return r.comments.get(r.int(at)) }

func (r record) seat(at int) match.Seat {
	if r.int(at) < 0 {
		return 1
	}
	return 0
}

func readSession(data []byte, comments comments) (*Session, error) {
	header := record{data, comments}
	s, err := header.session()
	if err != nil {
		return nil, err
	}
	for fields := range slices.Chunk(data[recordSize:], recordSize) {
		r := record{fields, comments}
		if r.fields[kindAt] == gameHeader {
			s.Games = append(s.Games, r.game(header.version()))
		} else if len(s.Games) == 0 {
			return nil, errDamaged
		} else if err := s.Games[len(s.Games)-1].add(r); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (r record) version() int { return r.int(552) }

func (r record) session() (*Session, error) {
	variants := []board.Variant{board.Standard, board.Nackgammon, board.Hypergammon}
	length, variant := r.int(92), r.int(96)
	if length == moneyLength {
		length = 0
	}
	switch {
	case r.fields[kindAt] != sessionHeader || r.int(556) != magic:
		return nil, errDamaged
	case r.version() > lastVersion:
		return nil, fmt.Errorf("this is version %d of eXtreme Gammon's format, and ldb reads up to %d",
			r.version(), lastVersion)
	case length < 0 || length > match.MaxLength:
		return nil, fmt.Errorf("ldb knows matches of up to %d points", match.MaxLength)
	case variant < 0 || variant >= len(variants):
		return nil, errors.New("its variation is not backgammon, nackgammon or hypergammon")
	}
	money := length == 0
	return &Session{
		Names: [2]string{r.name(9, 880), r.name(50, 1138)}, Date: r.date(128),
		Before: r.comment(576), After: r.comment(580),
		Rules: match.Rules{
			Length: length, Variant: variants[variant], Crawford: r.fields[100] != 0 && length > 1,
			Jacoby: r.fields[101] != 0 && money, Beavers: r.fields[102] != 0 && money,
			AutoDoubles: match.MaxAutoDoubles,
		},
	}, nil
}

// name reads a player's, which newer files have in UTF-16 too.
func (r record) name(narrowAt, wideAt int) string {
	var units []uint16
	for i := range 128 {
		unit := binary.LittleEndian.Uint16(r.fields[wideAt+2*i:])
		if unit == 0 || r.version() < firstUnicode {
			break
		}
		units = append(units, unit)
	}
	return strings.TrimSpace(plain.Line(cmp.Or(string(utf16.Decode(units)), plain.Text(r.short(narrowAt, 40)))))
}

// date reads a count of days since the end of 1899.
func (r record) date(at int) time.Time {
	const most = 200 * 365
	if days := math.Float64frombits(binary.LittleEndian.Uint64(r.fields[at:])); days >= 1 && days < most {
		return time.Date(1899, time.December, 30+int(days), 0, 0, 0, 0, time.UTC)
	}
	return time.Time{}
}

func (r record) game(version int) Game {
	g := Game{
		Score: [2]int{r.int(12), r.int(16)}, Crawford: r.fields[20] != 0, Before: r.comment(56), After: r.comment(60),
	}
	if version >= firstAuto {
		g.AutoDoubles = min(max(r.int(64), 0), match.MaxAutoDoubles)
	}
	return g
}

func (g *Game) add(r record) error {
	const resignedMatch, settled = 104, 1000
	switch r.fields[kindAt] {
	case cubeRecord:
		g.Turns = append(g.Turns, r.beforeRoll())
	case moveRecord:
		t, err := r.move()
		g.Turns = append(g.Turns, t)
		return err
	case gameFooter:
		g.Winner, g.Points, g.WholeMatch = r.seat(24), max(r.int(28), 0), r.int(32) == resignedMatch
		g.Settled = r.int(32) >= settled
	}
	return nil
}

// position reads 26 points: the other side's bar, the points from 1, and the bar of the side whose counts are positive.
func (r record) position(at int) (pos board.Position) {
	for p := range board.Bar + 1 {
		if n := int8(r.fields[at+int(p)]); n > 0 && p != board.Off {
			pos.Mine[p] = uint8(n)
		} else if n != 0 && p != board.Bar {
			pos.Theirs[p.Opposite()] = uint8(max(n, -n))
		}
	}
	return pos
}

// turn reads what both kinds of turn have. The cube is a power of two, and negative if the second player owns it.
func (r record) turn(seatAt, positionAt, cubeAt, commentAt int) Turn {
	t := Turn{
		Seat: r.seat(seatAt), Position: r.position(positionAt), Cube: 1, Owner: match.Nobody,
		Comment: r.comment(commentAt),
	}
	if t.Seat == 1 {
		t.Position = t.Position.Flip()
	}
	if power := r.int(cubeAt); power != 0 {
		t.Cube, t.Owner = 1<<min(max(power, -power), 20), r.seat(cubeAt)
	}
	return t
}

func (r record) beforeRoll() Turn {
	t := r.turn(12, 36, 32, 292)
	if r.int(16) != 1 {
		return t
	}
	t.Doubles = []match.Act{match.Double}
	answers := map[int]match.Act{0: match.Drop, 1: match.Take, 2: match.Beaver}
	for _, at := range []int{20, 24, 28} { // the answers to the double, to a beaver and to a raccoon
		answer, given := answers[r.int(at)]
		if given {
			t.Doubles = append(t.Doubles, answer)
		}
		if answer != match.Beaver {
			break
		}
	}
	return t
}

func (r record) move() (Turn, error) {
	t := r.turn(64, 9, 108, 2524)
	t.Played, t.Result = r.fields[2308] != 0, r.position(35)
	if a, b := r.int(100), r.int(104); min(a, b) >= 1 && max(a, b) <= 6 {
		t.Roll = board.Roll{board.Die(a), board.Die(b)}.Sorted()
	}
	var moves []string
	for at := 68; at < 100 && r.int(at) >= 0; at += 8 {
		from, to := r.int(at)+1, max(r.int(at+4)+1, 0) // points are counted from 0 here
		if max(from, to) > int(board.Bar) {
			return t, errDamaged
		} else if from != to {
			moves = append(moves, board.Down.Label(board.Point(from))+"/"+board.Down.Label(board.Point(to)))
		}
	}
	t.Play = strings.Join(moves, " ")
	return t, nil
}
