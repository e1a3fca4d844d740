// Package book is all that a club knows: its members, events, matches and letters, as a [State], and the facts
// that change it. It reads no file and no clock.
//
// To add a kind of fact, write its type and its apply method, and give it a line in kinds.
package book

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/clock"
	"ldb/internal/club/tournament"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// A Who names a member, or someone who has written: the address in lower case.
type Who string

// House is the club's computer.
const House Who = table.ComputerAlias

// WhoOf returns the name of an address.
func WhoOf(address plain.Address) Who { return Who(strings.ToLower(string(address))) }

// A State is a club as its ledger leaves it. Only [State.Apply] changes one.
type State struct {
	Founded, Looked, PausedUntil time.Time

	Edition tournament.Edition // of the rules by which events go

	Members   map[Who]*Member // also those who have left
	Invited   map[Who]bool
	Unwilling map[Who]bool // who have unsubscribed from an invitation
	Troubles  map[Who]Trouble
	Pending   map[Who]Pending
	Former    map[Who]Move // the addresses that members have moved from
	Starts    map[Who]int  // the ratings that a roster has brought
	Words     []Words      // for the organiser, that have not been dismissed
	Seeks     []Seek
	Standbys  []Who
	Events    []*Event

	Matches   []*Match // that go on, or still need mail
	Paired    int
	Ended     int
	LastRated map[[2]Who]time.Time // outside events

	Entries      int // of the ledger
	Changed      int // the last entry that was more than a look at the mailbox
	ChangedAt    time.Time
	Letters      []Letter
	Serial       int               // of the last letter or question
	Mail         []int64           // when each of the last 24 hours' went
	Confirming   visit.DayCount    // the letters that ask for a yes
	Heard        []Receipt         // the mail of people who were no members
	Strangers    map[Who]time.Time // when each last got mail
	StrangerMail visit.DayCount

	Restore     Restore
	Commands    map[string]bool // the ids of the organiser's
	Packets     int             // of all matches
	LastHandled Handled         // of the members'

	Fresh, Bulletin Bulletin // the news since the last one, and that one
	Published       time.Time

	// History has every match, in the order paired. It is left out of the
	// snapshot, so that a round takes no longer in an old club than in a new one.
	History []*Match
	whole   bool
	ByID    map[packet.ID]*Match
}

// A Receipt is kept of a command that has been carried out.
type Receipt struct {
	Digest  string
	Written int64
}

// A Seek is a wish for a match against anyone whose rating is in a range.
type Seek struct {
	Who     Who           `json:"who"`
	Length  int           `json:"length"`
	Variant board.Variant `json:"variant,omitzero"`
	Low     int           `json:"low,omitzero"`
	High    int           `json:"high,omitzero"`  // zero for any rating
	Cause   string        `json:"cause,omitzero"` // the digest of its command
}

// A Bulletin is the news of some days.
type Bulletin struct {
	Results, Notes, Words []string // Words are the organiser's
	Since                 int      // the entry of the ledger at which they begin
}

// Empty reports whether there is no news.
func (b Bulletin) Empty() bool { return len(b.Results)+len(b.Notes)+len(b.Words) == 0 }

const (
	maxNews     = 60   // lines of each kind in a bulletin
	maxHandled  = 100  // commands remembered for each member
	maxHeard    = 5000 // and for all others together
	pendingLife = 60 * plain.Day
	moveLife    = 7 * plain.Day // a mistyped address may be somebody's
)

// RatedEvery is how often any pair may play a rated match outside events.
const RatedEvery = 7 * plain.Day

// NewState returns the state before the first entry. A whole one keeps its history.
func NewState(whole bool) *State {
	return &State{
		whole:   whole,
		Members: map[Who]*Member{}, Invited: map[Who]bool{}, Pending: map[Who]Pending{}, Starts: map[Who]int{},
		Former: map[Who]Move{}, Commands: map[string]bool{}, Unwilling: map[Who]bool{}, Troubles: map[Who]Trouble{},
		LastRated: map[[2]Who]time.Time{}, Strangers: map[Who]time.Time{}, ByID: map[packet.ID]*Match{},
	}
}

// IsWhole reports whether the state has its history.
func (s *State) IsWhole() bool { return s.whole }

// Slim returns the state without its history, to be saved as a snapshot.
func (s *State) Slim() *State {
	slim := *s
	slim.History, slim.Members, slim.Events = nil, map[Who]*Member{}, nil
	for who, m := range s.Members {
		slim.Members[who] = new(*m)
		slim.Members[who].Chart = nil
	}
	for _, e := range s.Events {
		kept := *e
		if e.Stage == Over {
			kept.Draw.Games, kept.MatchIDs = nil, nil
		}
		slim.Events = append(slim.Events, &kept)
	}
	return &slim
}

// Reindex completes a state that has been read from a snapshot.
func (s *State) Reindex() {
	for _, m := range s.Matches {
		s.ByID[m.ID] = m
	}
}

// Member returns someone who belongs to the club now, or nil.
func (s *State) Member(who Who) *Member {
	if m := s.Members[who]; m != nil && !m.Gone {
		return m
	}
	return nil
}

// Name returns what a player is called.
func (s *State) Name(who Who) string {
	if m := s.Members[who]; m != nil {
		return m.Name
	}
	return table.ComputerName
}

// Ranking returns the present members, the best rated first.
func (s *State) Ranking() (members []*Member) {
	for _, m := range s.Members {
		if !m.Gone {
			members = append(members, m)
		}
	}
	slices.SortFunc(members, func(a, b *Member) int { return cmp.Or(cmp.Compare(b.Value, a.Value), a.Number-b.Number) })
	return members
}

// ExcusedUntil returns when a player's clocks run again.
func (s *State) ExcusedUntil(who Who) time.Time {
	if m := s.Members[who]; m != nil && m.AwayUntil.After(s.PausedUntil) {
		return m.AwayUntil
	}
	return s.PausedUntil
}

func withLatest[T string | Receipt | Words](list []T, item T, most int) []T {
	return append(list[max(0, len(list)-most+1):], item)
}

func (s *State) note(format string, args ...any) {
	s.Fresh.Notes = withLatest(s.Fresh.Notes, fmt.Sprintf(format, args...), maxNews)
}

// retract drops news that no longer holds, if it has not gone out.
func (s *State) retract(line string) {
	stale := func(other string) bool { return other == line }
	s.Fresh.Notes, s.Fresh.Results = slices.DeleteFunc(s.Fresh.Notes, stale), slices.DeleteFunc(s.Fresh.Results, stale)
}

// notify tells a member something that no match's mail would.
func (s *State) notify(who Who, text string) {
	if m := s.Member(who); m != nil && !m.Quiet {
		s.queue(Letter{Kind: NoticeLetter, To: m.Address, Text: text})
	}
}

func (s *State) queue(l Letter) {
	l.Entry, l.Serial = s.Entries, s.nextSerial()
	s.Letters = append(s.Letters, l)
}

// knows reports whether some people are members, or have been.
func (s *State) knows(people ...Who) bool {
	return !slices.ContainsFunc(people, func(who Who) bool { return s.Members[who] == nil })
}

// Mailed counts the mail of the 24 hours before some time, as providers do.
func (s *State) Mailed(now time.Time) int {
	first, _ := slices.BinarySearch(s.Mail, now.Add(-plain.Day).Unix()+1)
	return len(s.Mail) - first
}

// RunningClocks yields those of matches and of roll calls, each with its player.
func (s *State) RunningClocks() iter.Seq2[Who, *clock.Clock] {
	return func(yield func(Who, *clock.Clock) bool) {
		stops := func(who Who, c *clock.Clock) bool { return c.Running && !yield(who, c) }
		for _, m := range s.Matches {
			if stops(m.Players[0], &m.Clocks[0]) || stops(m.Players[1], &m.Clocks[1]) || stops(m.Called, &m.Call) {
				return
			}
		}
		for _, e := range s.Events {
			for i := 0; e.Stage == Playing && i < len(e.Entrants); i++ {
				if stops(e.Entrants[i].Who, &e.Entrants[i].Call) {
					return
				}
			}
		}
	}
}

func (s *State) unseek(who Who, length int, variant board.Variant) {
	s.Seeks = slices.DeleteFunc(s.Seeks, func(seek Seek) bool {
		return seek.Who == who && (length == 0 || seek.Length == length && seek.Variant == variant)
	})
}

// Address returns where a player gets mail. The computer's is its name, and nobody's is empty.
func (s *State) Address(who Who) plain.Address {
	if m := s.Members[who]; m != nil {
		return m.Address
	}
	return plain.Address(who)
}

// Words are what a member has written for the organiser.
type Words struct {
	Who  Who
	Time time.Time
	Text string
}

// HasHandled reports whether someone's mail has been dealt with, or is too old to tell.
func (s *State) HasHandled(who Who, digest string, written time.Time) bool {
	holds := func(list []Receipt, most int) bool {
		older := func(h Receipt) bool { return h.Written <= written.Unix() }
		return slices.ContainsFunc(list, func(h Receipt) bool { return h.Digest == digest }) ||
			len(list) == most && !slices.ContainsFunc(list, older)
	}
	return holds(s.Heard, maxHeard) || s.Members[who] != nil && holds(s.Members[who].Handled, maxHandled)
}
