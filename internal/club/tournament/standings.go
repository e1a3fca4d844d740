package tournament

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
)

// A Table ranks the players of one group.
type Table struct {
	Lines  []Standing
	Winner int // Unknown while the group plays on; Nobody if none has earned the title
}

// A Standing is one player's line of a table.
type Standing struct {
	Player    int
	Place     int // from 1; players who are level on everything share one
	Won, Lost int // outside play-offs, with a Swiss bye as a win
	Points    int // scored less given
	Buchholz  int // the wins of a Swiss player's opponents
	Byes      int
	Void      int // matches that nobody has won
	WonBy     [Ruling + 1]int
	LostBy    [Ruling + 1]int
	Ahead     TieBreak // what puts it above the next line, if their wins are equal
	Left      bool
	Consoled  bool // has won the consolation flight
	Move      Move

	key [keys]int // greater is better, and the first counts most
}

// A TieBreak is what decides between players with equal wins.
type TieBreak string

// The tie-breaks.
const (
	ByPlayOff  TieBreak = "the play-off"
	ByBuchholz TieBreak = "opponents' wins"
	ByMeeting  TieBreak = "head-to-head"
	ByPoints   TieBreak = "points"
	BySeeding  TieBreak = "seeding" // only for who goes up or down
)

// The parts of a line's key.
const (
	eligible = iota
	wins
	buchholz
	meeting
	points
	playOff
	keys
)

var tieBreaks = [keys]TieBreak{buchholz: ByBuchholz, meeting: ByMeeting, points: ByPoints, playOff: ByPlayOff}

// The play-offs for a title: all who are level meet again, and if that leaves several, they play a knockout.
const firstPlayOff, secondPlayOff = 1, 2

// Tables ranks the players of each group.
func (d Draw) Tables() (tables []Table) {
	if d.Format == Knockout {
		return []Table{d.knockoutTable()}
	}
	for _, group := range d.Groups() {
		table := Table{Lines: d.ranked(group, false), Winner: Unknown}
		if !d.groupGoesOn(group) && len(d.regularDue(group)) == 0 {
			table.Lines = d.ranked(group, true)
			table.Winner, _ = d.title(group)
		}
		if i := slices.IndexFunc(table.Lines, func(s Standing) bool { return s.Player == table.Winner }); i >= 0 {
			winner := table.Lines[i]
			winner.key[playOff] = 1
			table.Lines = slices.Insert(slices.Delete(table.Lines, i, i+1), 0, winner)
		}
		tables = append(tables, table.placed())
	}
	if !slices.ContainsFunc(tables, func(t Table) bool { return t.Winner == Unknown }) {
		markMoves(tables)
	}
	return tables
}

// tally counts each player's games outside play-offs.
func (d Draw) tally() []Standing {
	lines := make([]Standing, len(d.Players))
	for i := range lines {
		lines[i] = Standing{Player: i, Left: d.Players[i].Left}
	}
	for _, g := range d.Games {
		switch {
		case g.Winner == Unknown || g.PlayOff > 0:
		case g.Winner == Nobody:
			lines[g.Players[0]].Void++
			lines[g.Players[1]].Void++
		case g.IsBye():
			lines[g.Winner].Won++
			lines[g.Winner].Byes++
		default:
			winner, loser := &lines[g.Winner], &lines[g.loser()]
			margin := max(g.Score[0]-g.Score[1], g.Score[1]-g.Score[0])
			winner.Won, winner.Points = winner.Won+1, winner.Points+margin
			loser.Lost, loser.Points = loser.Lost+1, loser.Points-margin
			winner.WonBy[g.By]++
			loser.LostBy[g.By]++
		}
	}
	return lines
}

// ranked sorts a group by all but its play-offs. Once it is finished, those who have done nothing in person go last.
func (d Draw) ranked(group Group, finished bool) []Standing {
	all := d.tally()
	met := slices.DeleteFunc(slices.Clone(d.Games), func(g Game) bool { return g.PlayOff > 0 || g.IsBye() })
	for _, g := range met {
		if a, b := &all[g.Players[0]], &all[g.Players[1]]; d.Format == Swiss && !goesOn(g) {
			a.Buchholz, b.Buchholz = a.Buchholz+b.Won, b.Buchholz+a.Won
		}
	}
	for i := range all {
		s := &all[i]
		s.key = [keys]int{wins: s.Won, buchholz: s.Buchholz, points: s.Points}
		if idle := finished && d.Players[i].Idle && len(d.Players) > MinPlayers; !s.Left && !idle {
			s.key[eligible] = 1
		}
	}
	for _, g := range met {
		if g.Winner >= 0 && slices.Equal(all[g.Winner].key[:meeting], all[g.loser()].key[:meeting]) {
			all[g.Winner].key[meeting]++
		}
	}
	return sorted(all[group.First:group.End])
}

func sorted(lines []Standing) []Standing {
	slices.SortStableFunc(lines, func(a, b Standing) int { return slices.Compare(b.key[:], a.key[:]) })
	return lines
}

// placed numbers a table's lines, and notes what has broken each tie.
func (t Table) placed() Table {
	for i := range t.Lines {
		t.Lines[i].Place = i + 1
		if i == 0 {
			continue
		}
		above, line := &t.Lines[i-1], &t.Lines[i]
		differs := 0
		for differs < keys && above.key[differs] == line.key[differs] {
			differs++
		}
		if differs == keys {
			line.Place = above.Place
		} else if above.Won+above.Lost > 0 {
			above.Ahead = tieBreaks[differs]
		}
	}
	return t
}

// title returns who has won a group whose games have all ended, or else Unknown and the play-off that must decide that.
func (d Draw) title(group Group) (int, []Fixture) {
	lines := d.ranked(group, true)
	if d.TiesBySeed {
		return lines[0].Player, nil
	}
	level := d.inPlayOff(group, firstPlayOff)
	if level == nil {
		for _, s := range lines {
			if s.key == lines[0].key && s.key[eligible] > 0 && s.Won > 0 {
				level = append(level, s.Player)
			}
		}
	}
	if due := d.allMeet(level, Fixture{Stage: Stage{PlayOff: firstPlayOff}, Name: "play-off"}); len(due) > 0 {
		return Unknown, due
	}
	if len(level) > 1 {
		level = d.leadersOfPlayOff(group, level)
	}
	switch len(level) {
	case 0:
		return Nobody, nil
	case 1:
		return level[0], nil
	}
	lot := func(player int) uint32 { return crc32.ChecksumIEEE(fmt.Append(nil, player*7919, d.Lot)) }
	slices.SortFunc(level, func(a, b int) int { return cmp.Compare(lot(a), lot(b)) })
	bracket := d.rounds(seeded(level), secondPlayOff)
	due := unplayed(bracket, Fixture{Stage: Stage{PlayOff: secondPlayOff}})
	for i := range due {
		due[i].Name, due[i].ToCome = "second play-off", 0
	}
	return d.winnerOf(bracket), due
}

// inPlayOff returns who has been paired in one of a group's play-offs.
func (d Draw) inPlayOff(group Group, playOff int) (players []int) {
	for _, g := range d.Games {
		if g.PlayOff == playOff && group.has(g.Players[0]) {
			players = append(players, g.Players[:]...)
		}
	}
	slices.Sort(players)
	return slices.Compact(players)
}

// leadersOfPlayOff returns those with the most wins in the first play-off. Whoever has left
// is passed over, unless the second has begun with them.
func (d Draw) leadersOfPlayOff(group Group, level []int) []int {
	won, inSecond := map[int]int{}, d.inPlayOff(group, secondPlayOff)
	for _, g := range d.Games {
		if g.PlayOff == firstPlayOff {
			won[g.Winner]++
		}
	}
	level = slices.DeleteFunc(level, func(player int) bool {
		return won[player] == 0 || d.Players[player].Left && !slices.Contains(inSecond, player)
	})
	most := 0
	for _, player := range level {
		most = max(most, won[player])
	}
	return slices.DeleteFunc(level, func(player int) bool { return won[player] < most })
}

// knockoutTable ranks the players by how far each has got.
func (d Draw) knockoutTable() Table {
	lines, bracket, consolation := d.tally(), d.Bracket(), d.ConsolationBracket()
	for _, tie := range slices.Concat(bracket...) {
		if tie.Winner >= 0 {
			lines[tie.Winner].key[wins]++
		}
	}
	for i := range lines {
		if !lines[i].Left || i == d.winnerOf(bracket) {
			lines[i].key[eligible] = 1
		}
	}
	played := slices.ContainsFunc(slices.Concat(consolation...), func(t Tie) bool { return t.Game != nil })
	if winner := d.winnerOf(consolation); winner >= 0 && played {
		lines[winner].Consoled = true
	}
	return Table{Lines: sorted(lines), Winner: d.winnerOf(bracket)}.placed()
}
