package table

import "ldb/internal/protocol/packet"

// An EventKind is a way in which a match can change without its owner.
type EventKind uint8

// The kinds of event.
const (
	Begun    EventKind = iota // the invitation is accepted
	Advanced                  // packets have been applied
	Said                      // the opponent has written
	Asked                     // the opponent wants packets again
	TimedOut                  // we ask again, after a silence
	Replied                   // a guest has written; Text is what the owner should know, if anything
	Reported                  // a club has written; there is no match, and Text has its name and words
	Bounced                   // our mail came back
)

// An Event is something that has happened to a match, and is saved.
type Event struct {
	Kind  EventKind
	Match packet.ID
	Had   int    // for Advanced: the packets that the log held before
	Text  string // for Said and Replied
}

// Progress tells what has become of a log that held some packets, and has kept some of them.
func (m *Match) Progress(kept, held int) (events []Event) {
	if m.BegunSince(held) {
		events = append(events, Event{Kind: Begun, Match: m.ID})
	}
	if m.Elsewhere && !m.Begun() {
		return nil
	}
	return append(events, Event{Kind: Advanced, Match: m.ID, Had: kept})
}
