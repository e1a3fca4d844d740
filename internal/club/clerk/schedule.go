package clerk

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ldb/internal/club/book"
	"ldb/internal/club/tournament"
	"ldb/internal/protocol/seal"
	"ldb/internal/table"
)

// RunEvents starts the events whose entries have closed, and the matches that are due in the others.
func (c Clerk) RunEvents() (facts []book.Fact) {
	for _, e := range c.Events {
		switch {
		case e.Stage == book.Playing:
			facts = slices.Concat(facts, c.pairDue(e), c.summon(e))
		case e.Stage != book.Open || !c.isClosed(e):
		case len(e.Entrants) < tournament.MinPlayers:
			facts = append(facts, c.Cancelling(e, "too few have entered")...)
		default:
			facts = append(facts, c.Beginning(e))
		}
	}
	return facts
}

// isClosed goes by the last look at the mailbox, where an entry may wait.
// A new season leaves its players time to withdraw.
func (c Clerk) isClosed(e *book.Event) bool {
	looked := c.Looked
	if c.Replaying {
		looked = c.Now()
	}
	return !e.Closes.IsZero() && !looked.Before(e.Closes) || len(e.Entrants) >= e.Places && e.Season == 0
}

// Beginning seeds an event's entrants: those of a league's last season in their order, and the others by rating.
func (c Clerk) Beginning(e *book.Event) book.Began {
	lot := seal.Mint(c.Identity.Dice, "lot "+e.Cause)
	f := book.Began{Event: e.Name, Lot: int(binary.BigEndian.Uint16(lot[:]))}
	for _, entrant := range e.Entrants {
		f.Seeds = append(f.Seeds, entrant.Who)
	}
	carried := func(who book.Who) uint { return uint(slices.Index(e.Carried, who)) } // a newcomer's is the greatest
	slices.SortStableFunc(f.Seeds, func(a, b book.Who) int {
		return cmp.Or(cmp.Compare(carried(a), carried(b)), cmp.Compare(c.Members[b].Value, c.Members[a].Value))
	})
	return f
}

// pairDue pairs the matches that an event's draw calls for.
func (c Clerk) pairDue(e *book.Event) (facts []book.Fact) {
	for _, due := range e.Draw.Due() {
		first := e.Entrants[due.Players[0]].Who
		if due.Players[1] == tournament.Nobody {
			facts = append(facts, book.SatOut{Event: e.Name, Who: first, Round: due.Round})
			facts = append(facts, c.Notice(first,
				"In "+e.Name+", "+due.Name+", you have a bye. It counts as a win.")...)
			continue
		}
		facts = append(facts, c.Pair(book.Pairing{
			Players: [2]book.Who{first, e.Entrants[due.Players[1]].Who}, Length: e.LengthOf(due), Variant: e.Variant,
			Event: e.Name, Stage: due.Stage, RoundName: due.Name, Grace: e.Grace, Pool: e.Pool,
		}, fmt.Sprint(e.Cause, e.Dropped, due.Stage)))
	}
	return append(facts, c.tellWaitingGuests(e, facts)...)
}

// tellWaitingGuests writes to the guests who would hear nothing of some pairings until an opponent's ldb has run.
func (c Clerk) tellWaitingGuests(e *book.Event, pairings []book.Fact) (facts []book.Fact) {
	opponents, occasions := map[book.Who][]string{}, map[book.Who]string{}
	for _, f := range pairings {
		f, isPairing := f.(book.Paired)
		opener, other := f.Pairing.Players[0], f.Pairing.Players[1]
		if isPairing && e.Has(opener) && e.Has(other) && c.Signer(opener) == table.Remote &&
			c.Signer(other) == table.Guest {
			opponents[other], occasions[other] = append(opponents[other], c.Name(opener)), f.Pairing.Occasion()
		}
	}
	for _, who := range slices.Sorted(maps.Keys(opponents)) {
		text := fmt.Sprintf("In %s, you are paired with %s. A mail comes when it is your turn to answer.",
			occasions[who], strings.Join(opponents[who], ", "))
		facts = append(facts, c.Notice(who, text)...)
	}
	return facts
}

// Cancelling returns the facts that call an event off, and free its name.
func (c Clerk) Cancelling(e *book.Event, why string) []book.Fact {
	name := e.Name + " (cancelled)"
	for n := 2; c.Event(name) != nil; n++ {
		name = fmt.Sprintf("%s (cancelled %d)", e.Name, n)
	}
	return append(c.NoticeAll(e, e.Name+" is cancelled: "+why+"."), book.CalledOff{Event: e.Name, Name: name})
}

// PublishIfDue sends the bulletin, if it is time and there is news.
func (c Clerk) PublishIfDue() []book.Fact {
	if every := c.Settings.Bulletin; every == 0 || c.Fresh.Empty() || c.Now().Sub(c.Published) < every {
		return nil
	}
	return []book.Fact{book.Published{}}
}

// summon asks those to show up whom a bracket would carry on without any match, and takes out those who do not.
func (c Clerk) summon(e *book.Event) (facts []book.Fact) {
	terms := book.Terms{Grace: e.Grace, Pool: e.Pool}
	if e.Grace == 0 {
		terms = book.Terms{Grace: c.Settings.Grace, Pool: c.Settings.Pool}
	}
	for _, seed := range e.Draw.Awaited() {
		switch entrant := &e.Entrants[seed]; {
		case entrant.Call.Expired():
			facts = append(facts, book.Withdrew{Event: e.Name, Who: entrant.Who, Absent: true})
			facts = append(facts, c.Notice(entrant.Who, "You did not show up, so you are out of "+e.Name+".")...)
		case book.IsDue(&entrant.Call):
			facts = append(facts, book.Summoned{Event: e.Name, Who: entrant.Who, Terms: terms})
			if !c.IsQuiet(entrant.Who) {
				call := book.Letter{Kind: book.RollCallLetter, To: c.Address(entrant.Who), Event: e.Name}
				facts = append(facts, book.Wrote{Letter: call})
			}
		}
	}
	return facts
}
