package client

import (
	"slices"

	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/plain"
)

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

// progress tells what has become of a log that held some packets, and has kept some of them.
func progress(m *store.Match, kept, held int) (events []Event) {
	if held < 2 && m.Begun() {
		events = append(events, Event{Kind: Begun, Match: m.ID})
	}
	if m.Elsewhere && !m.Begun() {
		return nil
	}
	return append(events, Event{Kind: Advanced, Match: m.ID, Had: kept})
}

// remarks tells what the opponent has said or asked for.
func (t *tx) remarks(m *store.Match, outcomes []exchange.Outcome) (events []Event) {
	for _, o := range outcomes {
		if o.Fate == exchange.Heard && o.Packet.Key != t.me.Key() {
			events = append(events, Event{Kind: Said, Match: m.ID, Text: plain.Lines(o.Packet.Comment)})
		}
	}
	if slices.ContainsFunc(outcomes, func(o exchange.Outcome) bool { return o.Fate == exchange.Answered }) {
		events = append(events, Event{Kind: Asked, Match: m.ID})
	}
	return events
}
