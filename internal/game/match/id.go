package match

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"ldb/internal/game/board"
)

// The fields of GNU Backgammon's Match ID, in order.
const (
	idCube = iota
	idOwner
	idOnRoll
	idCrawford
	idGameState
	idActor
	idDoubled
	idResigned
	idDie1
	idDie2
	idLength
	idScore0
	idScore1
	idNoJacoby
	idFields
)

const (
	idBytes   = 9
	idCentred = 3
	idPlaying = 1 // and one more is "over"
)

func idWidths() [idFields]int { return [...]int{4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1} }

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (s *State) cubeLog() int { return bits.Len(uint(s.Cube)) - 1 }

// GNUID returns GNU Backgammon's "Position ID:Match ID", with one seat at the
// bottom of its board.
func (s *State) GNUID(bottom Seat) string {
	player := func(seat Seat) int { return bit(seat == bottom) }
	f := [idFields]int{
		idCube: s.cubeLog(), idOwner: idCentred, idOnRoll: player(s.Turn), idCrawford: bit(s.CrawfordGame),
		idGameState: idPlaying + bit(s.Phase == Over), idActor: player(s.Actor()), idDoubled: bit(s.Phase == Doubled),
		idResigned: int(s.Offer), idDie1: int(s.Roll[0]), idDie2: int(s.Roll[1]),
		idLength: s.Length, idScore0: s.Score[bottom.Other()], idScore1: s.Score[bottom], idNoJacoby: bit(!s.Jacoby),
	}
	if s.Owner != Nobody {
		f[idOwner] = player(s.Owner)
	}
	var key [idBytes]byte
	at := 0
	for i, width := range idWidths() {
		for b := range width {
			key[at/8] |= byte(f[i] >> b & 1 << (at % 8))
			at++
		}
	}
	return s.Position.ID() + ":" + base64.RawStdEncoding.EncodeToString(key[:])
}

// ParseGNUID reads a Position ID and a Match ID.
func ParseGNUID(positionID, matchID string) (s State, err error) {
	s.Position, err = board.ParseID(positionID)
	if err != nil {
		return s, err
	}
	key, err := base64.RawStdEncoding.DecodeString(matchID)
	if err != nil || len(key) != idBytes {
		return s, fmt.Errorf("%q is not a Match ID: it should be 12 letters and digits", matchID)
	}
	var f [idFields]int
	at := 0
	for i, width := range idWidths() {
		for b := range width {
			f[i] |= int(key[at/8]>>(at%8)&1) << b
			at++
		}
	}
	s.Length, s.Score, s.Jacoby = f[idLength], [2]int{f[idScore0], f[idScore1]}, f[idNoJacoby] == 0 && f[idLength] == 0
	s.Cube = 1 << f[idCube]
	s.Owner = min(Seat(f[idOwner]), Nobody)
	s.Turn = Seat(f[idOnRoll])
	s.CrawfordGame = f[idCrawford] == 1
	s.Roll = board.Roll{board.Die(f[idDie1]), board.Die(f[idDie2])}
	s.Redoubles = uint8(bit(f[idDoubled] == 1 && f[idActor] == f[idOnRoll] && s.Length == 0 &&
		s.Owner == s.Turn.Other()))
	err = s.complete(f[idDoubled] == 1)
	return s, err
}

// complete checks a state read from an ID, and fills in what follows from it.
func (s *State) complete(doubled bool) error {
	switch {
	case s.Length < 0 || s.Length > MaxLength || s.Cube < 1 || s.Cube > MaxCube:
		return fmt.Errorf("ldb knows matches up to %d points and cubes up to %d", MaxLength, MaxCube)
	case min(s.Score[0], s.Score[1]) < 0 || s.Wins(0, 0) || s.Wins(1, 0):
		return fmt.Errorf("the score %d-%d is not one of a match to %d in progress", s.Score[0], s.Score[1], s.Length)
	case s.Roll != board.Roll{} && (min(s.Roll[0], s.Roll[1]) < 1 || max(s.Roll[0], s.Roll[1]) > 6):
		return errors.New("its dice are impossible")
	}
	s.Crawford, s.Phase, s.Roll = s.Length > 1, Rolling, s.Roll.Sorted()
	if doubled {
		s.Phase = Doubled
	} else if s.Roll != (board.Roll{}) {
		s.Phase = Moving
	}
	return nil
}

// XGID returns eXtreme Gammon's ID, with one seat at the bottom of its board.
func (s *State) XGID(bottom Seat) string {
	pos, points := s.SeenBy(bottom), []byte(strings.Repeat("-", int(board.Bar)+1))
	for p := board.Off + 1; p <= board.Bar; p++ {
		if n := pos.Mine[p]; n > 0 {
			points[p] = 'A' + n - 1
		}
		if n := pos.Theirs[p]; n > 0 {
			points[p.Opposite()] = 'a' + n - 1
		}
	}
	sign := map[Seat]int{bottom: 1, bottom.Other(): -1}
	dice := fmt.Sprintf("%d%d", s.Roll[0], s.Roll[1])
	flags := bit(s.CrawfordGame || s.Length == 0 && s.Jacoby) + 2*bit(s.Length == 0 && s.Beavers)
	if s.Phase == Doubled {
		dice = [...]string{"D", "B", "R", "B"}[min(s.Redoubles, 2+s.Redoubles%2)]
	}
	return fmt.Sprintf("XGID=%s:%d:%d:%d:%s:%d:%d:%d:%d:%d", points, s.cubeLog(), sign[s.Owner], sign[s.Turn], dice,
		s.Score[bottom], s.Score[bottom.Other()], flags, s.Length, bits.Len(MaxCube)-1)
}

// ParseXGID reads an XGID. The player at the bottom gets seat 0.
func ParseXGID(id string) (s State, err error) {
	f := strings.Split(id[strings.IndexByte(id, '=')+1:], ":")
	malformed := fmt.Errorf("%q is not an XGID: it should be 26 points, then numbers between colons", id)
	if len(f) < 9 || len(f[0]) != int(board.Bar)+1 {
		return s, malformed
	}
	var sides [2]board.Side
	for p, c := range []byte(f[0]) {
		switch {
		case 'A' <= c && c <= 'O' && p > 0:
			sides[0][p] = c - 'A' + 1
		case 'a' <= c && c <= 'o' && p < int(board.Bar):
			sides[1][board.Point(p).Opposite()] = c - 'a' + 1
		case c != '-':
			return s, malformed
		}
	}
	s.Redoubles = map[string]uint8{"B": 1, "R": 2}[f[4]]
	doubled := strings.HasPrefix(f[4], "D") || s.Redoubles > 0
	if doubled {
		f[4] = "0"
	}
	var n [9]int
	for i := 1; i < len(n); i++ {
		n[i], err = strconv.Atoi(f[i])
		if err != nil || n[i] < -1 || n[i] > 1<<15 {
			return s, malformed
		}
	}
	s.Turn, s.Owner = Seat(bit(n[3] < 0)), Nobody
	if n[2] != 0 {
		s.Owner = Seat(bit(n[2] < 0))
	}
	s.Position, err = board.NewPosition(sides[s.Turn], sides[s.Turn.Other()])
	if err != nil {
		return s, err
	}
	s.Cube, s.Roll = 1<<min(uint(n[1]), 20), board.Roll{board.Die(min(n[4]/10, 9)), board.Die(n[4] % 10)}
	s.Score, s.Length = [2]int{n[5], n[6]}, n[8]
	s.CrawfordGame, s.Jacoby = n[7]&1 == 1 && s.Length > 0, n[7]&1 == 1 && s.Length == 0
	s.Beavers = n[7] > 0 && n[7]&2 != 0 && s.Length == 0
	if s.Redoubles > 0 && s.Length > 0 {
		return s, errors.New("it has a beaver, and a match has none")
	}
	err = s.complete(doubled)
	return s, err
}
