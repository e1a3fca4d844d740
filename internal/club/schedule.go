package club

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ldb/internal/club/tournament"
	"ldb/internal/protocol/seal"
	"ldb/internal/table"
)

// runEvents starts the events whose entries have closed, and the matches that are due in the others.
func (c Clerk) runEvents() (facts []Fact) {
	for _, e := range c.Events {
		switch {
		case e.Stage == Playing:
			facts = slices.Concat(facts, c.pairDue(e), c.summon(e))
		case e.Stage != Open || !c.isClosed(e):
		case len(e.Entrants) < tournament.MinPlayers:
			facts = append(facts, c.cancelling(e, "too few have entered")...)
		default:
			facts = append(facts, c.beginning(e))
		}
	}
	return facts
}

// isClosed goes by the last look at the mailbox, where an entry may wait.
// A new season leaves its players time to withdraw.
func (c Clerk) isClosed(e *Event) bool {
	looked := c.Looked
	if c.Replaying {
		looked = c.Now()
	}
	return !e.Closes.IsZero() && !looked.Before(e.Closes) || len(e.Entrants) >= e.Places && e.Season == 0
}

// beginning seeds an event's entrants: those of a league's last season in their order, and the others by rating.
func (c Clerk) beginning(e *Event) Began {
	lot := seal.Mint(c.Identity.Dice, "lot "+e.Cause)
	f := Began{Event: e.Name, Lot: int(binary.BigEndian.Uint16(lot[:]))}
	for _, entrant := range e.Entrants {
		f.Seeds = append(f.Seeds, entrant.Who)
	}
	carried := func(who Who) uint { return uint(slices.Index(e.Carried, who)) } // a newcomer's is the greatest
	slices.SortStableFunc(f.Seeds, func(a, b Who) int {
		return cmp.Or(cmp.Compare(carried(a), carried(b)), cmp.Compare(c.Members[b].Value, c.Members[a].Value))
	})
	return f
}

// pairDue pairs the matches that an event's draw calls for.
func (c Clerk) pairDue(e *Event) (facts []Fact) {
	for _, due := range e.Draw.Due() {
		first := e.Entrants[due.Players[0]].Who
		if due.Players[1] == tournament.Nobody {
			facts = append(facts, SatOut{Event: e.Name, Who: first, Round: due.Round})
			facts = append(facts, c.notice(first,
				"In "+e.Name+", "+due.Name+", you have a bye. It counts as a win.")...)
			continue
		}
		facts = append(facts, c.pairing(Pairing{
			Players: [2]Who{first, e.Entrants[due.Players[1]].Who}, Length: e.lengthOf(due), Variant: e.Variant,
			Event: e.Name, Stage: due.Stage, RoundName: due.Name, Grace: e.Grace, Pool: e.Pool,
		}, fmt.Sprint(e.Cause, e.Dropped, due.Stage)))
	}
	return append(facts, c.tellWaitingGuests(e, facts)...)
}

// tellWaitingGuests writes to the guests who would hear nothing of some pairings until an opponent's ldb has run.
func (s *State) tellWaitingGuests(e *Event, pairings []Fact) (facts []Fact) {
	opponents, occasions := map[Who][]string{}, map[Who]string{}
	for _, f := range pairings {
		f, isPairing := f.(Paired)
		opener, other := f.Pairing.Players[0], f.Pairing.Players[1]
		if isPairing && e.has(opener) && e.has(other) && s.signer(opener) == table.Remote && s.signer(other) == table.Guest {
			opponents[other], occasions[other] = append(opponents[other], s.Name(opener)), f.Pairing.occasion()
		}
	}
	for _, who := range slices.Sorted(maps.Keys(opponents)) {
		text := fmt.Sprintf("In %s, you are paired with %s. A mail comes when it is your turn to answer.",
			occasions[who], strings.Join(opponents[who], ", "))
		facts = append(facts, s.notice(who, text)...)
	}
	return facts
}

func (e *Event) lengthOf(due tournament.Fixture) int {
	if due.ToCome >= 0 && due.ToCome < len(e.Longer) {
		return e.Longer[len(e.Longer)-1-due.ToCome]
	}
	return e.Length
}

// cancelling returns the facts that call an event off, and free its name.
func (s *State) cancelling(e *Event, why string) []Fact {
	name := e.Name + " (cancelled)"
	for n := 2; s.Event(name) != nil; n++ {
		name = fmt.Sprintf("%s (cancelled %d)", e.Name, n)
	}
	return append(s.noticeAll(e, e.Name+" is cancelled: "+why+"."), CalledOff{Event: e.Name, Name: name})
}

// notice returns the fact of a letter that tells a member something, if they want mail.
func (s *State) notice(who Who, text string) []Fact {
	if m := s.member(who); m != nil && !m.Quiet {
		return []Fact{Wrote{Letter: Letter{Kind: notice, To: m.Address, Text: text}}}
	}
	return nil
}

// noticeAll is notice for each player of an event.
func (s *State) noticeAll(e *Event, text string) (facts []Fact) {
	for _, entrant := range e.Entrants {
		if !entrant.Withdrawn {
			facts = append(facts, s.notice(entrant.Who, text)...)
		}
	}
	return facts
}

func (c Clerk) publishIfDue() []Fact {
	if every := c.Settings.Bulletin; every == 0 || c.Fresh.empty() || c.Now().Sub(c.Published) < every {
		return nil
	}
	return []Fact{Published{}}
}
