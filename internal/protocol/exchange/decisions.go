package exchange

import (
	"crypto/sha256"
	"slices"

	"ldb/internal/game/match"
)

// A host holds both chains of a guest's match, and could work out every roll on its first day.
// So each roll also takes in a digest of what the guest has decided. It holds nothing that the host
// could vary: not a packet's bytes, the host's checkers, a forced play or the answer to an offer.

// decisions are the digests of a match's guests' decisions.
type decisions struct {
	all                 [sha256.Size]byte
	forPending, forLast [sha256.Size]byte // as they were when the pending roll, and the one before, became pending
}

// mixes reports whether a seat's decisions go into the dice.
func (l *Log) mixes(seat match.Seat) bool { return l.Sealed(seat) && l.Packets[seat].Mix }

var cubeWords = map[match.Act]string{
	match.Double: "double", match.Take: "take", match.Drop: "drop", match.Beaver: "beaver",
}

func (d *decisions) add(e *match.Event) {
	said, before := []byte(cubeWords[e.Act]), &e.Before.Position
	if e.Act == match.Play && len(before.Plays(nil, e.Before.Roll)) > 1 {
		// What each point gains or loses is the same however the play is written.
		for p := range before.Mine {
			said = append(said, e.Play.Result.Mine[p]-before.Mine[p])
		}
	}
	if len(said) > 0 {
		d.all = sha256.Sum256(slices.Concat([]byte("ldb decision"), d.all[:], said))
	}
}
