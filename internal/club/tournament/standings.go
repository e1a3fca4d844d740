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
	Missed    int // rounds of a Swiss, which Lost includes
	Void      int // matches that nobody has won
	WonBy     [Ruling + 1]int
	LostBy    [Ruling + 1]int
	Ahead     TieBreak // what puts it above the next line, if their wins are equal
	Margin    [2]int   // the figures of the two by that
	Met       []Game   // of a Swiss player, by round; the zero Game where they had none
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
	ByThird    TieBreak = "the match for third place"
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
		table = table.placed()
		if table.Winner >= 0 && len(d.inPlayOff(group, firstPlayOff))+len(d.inPlayOff(group, secondPlayOff)) > 0 {
			table.Lines[0].Ahead = ByPlayOff
		}
		tables = append(tables, table)
	}
	if !slices.ContainsFunc(tables, func(t Table) bool { return t.Winner == Unknown }) {
		markMoves(tables)
	}
	return tables
}

// tally counts each player's games, but for the play-offs of a title.
func (d Draw) tally() []Standing {
	lines, rounds := make([]Standing, len(d.Players)), d.Round()
	for i := range lines {
		player := d.Players[i]
		lines[i] = Standing{Player: i, Left: player.Left, Missed: player.Missed, Lost: player.Missed}
		lines[i].Met = make([]Game, rounds)
	}
	for _, g := range d.Games {
		for _, player := range g.Players {
			if player >= 0 && g.Round > 0 {
				lines[player].Met[g.Round-1] = g
			}
		}
		switch {
		case g.Winner == Unknown || g.PlayOff > 0 && d.Format != Knockout:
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
			above.Ahead, above.Margin = tieBreaks[differs], [2]int{above.key[differs], line.key[differs]}
		}
	}
	return t
}

// title returns who has won a group whose games have all ended, or else Unknown and the play-off that must decide that.
func (d Draw) title(group Group) (int, []Fixture) {
	lines := d.ranked(group, true)
	if d.Edition == TiesBySeed {
		return lines[0].Player, nil
	}
	level, allMeet := d.contenders(group, lines)
	if allMeet {
		due := d.allMeet(level, Fixture{Stage: Stage{PlayOff: firstPlayOff}, Name: "play-off"})
		if len(due) > 0 {
			return Unknown, due
		}
		level = d.leadersOfPlayOff(level)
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
		due[i].Name, due[i].ToCome = "knockout play-off", 0
	}
	return d.winnerOf(bracket), due
}

// contenders returns who plays off for a group's title, and whether they begin by all meeting.
// Many who are unbeaten, as after few rounds, go straight to a knockout.
func (d Draw) contenders(group Group, lines []Standing) (players []int, allMeet bool) {
	const mostToMeet = 4
	if begun := d.inPlayOff(group, firstPlayOff); begun != nil {
		return begun, true
	}
	lead, inKnockout := lines[0], d.inPlayOff(group, secondPlayOff)
	if inKnockout != nil {
		lead = lines[slices.IndexFunc(lines, func(s Standing) bool { return s.Player == inKnockout[0] })]
	}
	unbeatenPlay := d.Format == Swiss && d.Edition >= UnbeatenPlayOff && lead.Lost == 0
	for _, s := range lines {
		level := s.key == lead.key || unbeatenPlay && s.Lost == 0 && s.Won == lead.Won
		if level && s.Won > 0 && (s.key[eligible] > 0 || d.Players[s.Player].KeepsPlace) {
			players = append(players, s.Player)
		}
	}
	many := unbeatenPlay && len(players) > mostToMeet
	return players, len(players) > 1 && !many && inKnockout == nil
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
// is passed over, unless the second was drawn with them.
func (d Draw) leadersOfPlayOff(level []int) []int {
	won := map[int]int{}
	for _, g := range d.Games {
		if g.PlayOff == firstPlayOff {
			won[g.Winner]++
		}
	}
	level = slices.DeleteFunc(level, func(player int) bool {
		return won[player] == 0 || d.Players[player].Left && !d.Players[player].KeepsPlace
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
	third := d.winnerOf(d.ThirdPlaceBracket())
	if third >= 0 {
		lines[third].key[playOff] = 1
	}
	table := Table{Lines: sorted(lines), Winner: d.winnerOf(bracket)}.placed()
	for i, s := range table.Lines {
		if s.Ahead == ByPlayOff {
			table.Lines[i].Ahead = ByThird
		}
	}
	return table
}
