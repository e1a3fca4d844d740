package club

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/clock"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/store"
	"ldb/internal/table/visit"
)

// A State is a club as its ledger leaves it. Only [State.apply] changes one.
type State struct {
	Founded, Looked, PausedUntil time.Time

	Revised bool // events go by the rules with play-offs

	Members  map[Who]*Member // also those who have left
	Invited  map[Who]bool
	Pending  map[Who]Pending
	Former   map[Who]Who // the addresses that members have moved from, and where to
	Starts   map[Who]int // the ratings that a roster has brought
	Words    []Words     // for the organiser, that have not been dismissed
	Seeks    []Seek
	Standbys []Who
	Events   []*Event

	Matches   []*Match // that go on, or still need mail
	Paired    int
	Ended     int
	LastRated map[[2]Who]time.Time // outside events

	Letters      []Letter
	Serial       int               // of the last letter or question
	Mail         []int64           // when each of the last 24 hours' went
	Confirming   visit.DayCount    // the letters that ask for a yes
	Heard        []Handled         // the mail of people who were no members
	Strangers    map[Who]time.Time // when each last got mail
	StrangerMail visit.DayCount

	Restore Restore

	Fresh, Bulletin Bulletin // the news since the last one, and that one
	Published       time.Time

	// History has every match, in the order paired. It is left out of the
	// snapshot, so that a round takes no longer in an old club than in a new one.
	History []*Match
	whole   bool
	byID    map[packet.ID]*Match
}

// Handled is a command that has been carried out.
type Handled struct {
	Digest  string
	Written int64
}

// Pending is some commands, a line each, that wait for a yes.
type Pending struct {
	Command string
	Serial  int
	Since   time.Time
	Mover   Who // the member who would move to this address; Command then only numbers the question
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
}

func (b Bulletin) empty() bool { return len(b.Results)+len(b.Notes)+len(b.Words) == 0 }

const (
	maxNews     = 60   // lines of each kind in a bulletin
	maxHandled  = 100  // commands remembered for each member
	maxHeard    = 5000 // and for all others together
	pendingLife = 60 * config.Day
	moveLife    = 7 * config.Day // a mistyped address may be somebody's
	ratedEvery  = 7 * config.Day // for any pair, outside events
)

func newState() *State {
	return &State{
		Members: map[Who]*Member{}, Invited: map[Who]bool{}, Pending: map[Who]Pending{}, Starts: map[Who]int{},
		Former:    map[Who]Who{},
		LastRated: map[[2]Who]time.Time{}, Strangers: map[Who]time.Time{}, byID: map[packet.ID]*Match{},
	}
}

// member returns someone who belongs to the club now, or nil.
func (s *State) member(who Who) *Member {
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
	return autoplay.ComputerName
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

// excusedUntil returns when a player's clocks run again.
func (s *State) excusedUntil(who Who) time.Time {
	if m := s.Members[who]; m != nil && m.AwayUntil.After(s.PausedUntil) {
		return m.AwayUntil
	}
	return s.PausedUntil
}

func withLatest[T string | Handled | Words](list []T, item T, most int) []T {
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
	if m := s.member(who); m != nil && !m.Quiet {
		s.Serial++
		s.Letters = append(s.Letters, Letter{Serial: s.Serial, Kind: notice, To: m.Address, Text: text})
	}
}

// errNeedsHistory reports a fact that a state from a snapshot cannot take.
var errNeedsHistory = errors.New("a ruling on a finished match needs the whole ledger")

func (s *State) apply(e entry) error {
	for _, f := range e.Facts {
		if f.Kind == overruled && !s.whole {
			return errNeedsHistory
		}
		if !s.sound(f) {
			return fmt.Errorf("a fact of the kind %q does not fit what came before", f.Kind)
		}
		if !s.applyToClub(f, e.Time) && !s.applyToMember(f, e.Time) && !s.applyToEvent(f, e.Time) &&
			!s.applyToMatch(f, e.Time) && !s.applyToRestore(f, e.Time) {
			return fmt.Errorf("%w, with a fact of the kind %q", store.ErrNewer, f.Kind)
		}
	}
	return nil
}

func (s *State) applyToClub(f fact, now time.Time) bool {
	switch f.Kind {
	case founded:
		s.Founded, s.Looked, s.Published = now, now, now
	case revised:
		s.revise()
	case looked:
		s.look(f.Until)
	case paused:
		s.PausedUntil = f.Until
	case invited:
		s.Invited[f.Who] = true
	case asked:
		delete(s.Pending, f.Who)
		if f.Text != "" {
			s.Serial++
			s.Pending[f.Who] = Pending{Command: f.Text, Serial: s.Serial, Since: now}
		}
	case awaited:
		s.await(f.Who, whoOf(f.Address), now)
	case sought:
		s.unseek(f.Seek.Who, f.Seek.Length, f.Seek.Variant)
		s.Seeks = append(s.Seeks, f.Seek)
	case unsought:
		s.unseek(f.Who, f.N, f.Variant)
	case news:
		s.Fresh.Words = withLatest(s.Fresh.Words, f.Text, maxNews)
	case published:
		s.Bulletin, s.Fresh, s.Published = s.Fresh, Bulletin{}, now
		for _, m := range s.Members {
			m.OwedBulletin = !m.Gone && !m.Quiet && !m.Unsubscribed
		}
	case wrote:
		s.write(f.Letter, now)
	case sent:
		s.Mail = append(s.Mail[len(s.Mail)-s.mailed(now):], now.Unix())
		s.Letters = slices.DeleteFunc(s.Letters, func(l Letter) bool { return l.Serial == f.N })
		if m := s.Members[f.Who]; m != nil {
			m.OwedBulletin = false
		}
	default:
		return false
	}
	return true
}

// mailed counts the mail of the 24 hours before some time, as providers do.
func (s *State) mailed(now time.Time) int {
	first, _ := slices.BinarySearch(s.Mail, now.Add(-config.Day).Unix()+1)
	return len(s.Mail) - first
}

// runningClocks yields those of matches and of roll calls, each with its player.
func (s *State) runningClocks() iter.Seq2[Who, *clock.Clock] {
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

func (s *State) look(at time.Time) {
	s.Looked = at
	for who, c := range s.runningClocks() {
		excused := s.excusedUntil(who)
		if s.Restore.Open() {
			excused = at
		}
		c.Look(at, excused)
	}
	maps.DeleteFunc(s.Pending, func(_ Who, p Pending) bool { return at.Sub(p.Since) > pendingLife })
	maps.DeleteFunc(s.Strangers, func(_ Who, t time.Time) bool { return at.Sub(t) > config.Day })
	maps.DeleteFunc(s.LastRated, func(_ [2]Who, t time.Time) bool { return at.Sub(t) > ratedEvery })
}

func (s *State) unseek(who Who, length int, variant board.Variant) {
	s.Seeks = slices.DeleteFunc(s.Seeks, func(seek Seek) bool {
		return seek.Who == who && (length == 0 || seek.Length == length && seek.Variant == variant)
	})
}

func (s *State) write(l Letter, now time.Time) {
	s.Serial++
	l.Serial = s.Serial
	s.Letters = append(s.Letters, l)
	if l.Kind == confirmation {
		s.Confirming.Add(now)
	}
	switch m := s.member(whoOf(l.To)); {
	case l.Kind == invitation, l.Kind == forwarded, l.Kind == notice, l.Kind == opening, l.Kind == rollCall: // no answer
	case m != nil:
		m.Answers.Add(now)
	default:
		s.Strangers[whoOf(l.To)] = cmp.Or(l.After, now)
		s.StrangerMail.Add(now)
	}
}

// Address returns where a player gets mail. The computer's is its name, and nobody's is empty.
func (s *State) Address(who Who) plain.Address {
	if m := s.Members[who]; m != nil {
		return m.Address
	}
	return plain.Address(who)
}
