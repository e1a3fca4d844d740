package exchange

import (
	"crypto/sha256"
	"slices"

	"ldb/internal/game/board"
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

// Mixes reports whether a seat's decisions go into the dice.
func (l *Log) Mixes(seat match.Seat) bool { return l.Sealed(seat) && l.Packets[seat].Mix }

var actWords = map[match.Act]string{
	match.Double: "double", match.Take: "take", match.Drop: "drop", match.Beaver: "beaver", match.Concede: "concede",
}

func (d *decisions) add(e *match.Event) {
	said := []byte(actWords[e.Act])
	if e.Act == match.Play {
		said = choiceOf(e)
	}
	if len(said) > 0 {
		d.all = sha256.Sum256(slices.Concat([]byte("ldb decision"), d.all[:], said))
	}
}

// choiceOf tells a play from the others of its roll, however it is written. A forced play is no choice.
func choiceOf(e *match.Event) (said []byte) {
	before, after := &e.Before.Position, &e.Play.Result
	plays := before.Plays(nil, e.Before.Roll)
	if len(plays) < 2 {
		return nil
	}
	for p := range before.Mine {
		said = append(said, after.Mine[p]-before.Mine[p])
	}
	differsByHits := func(other board.Play) bool { return other.Result.Mine == after.Mine && other.Result != *after }
	if slices.ContainsFunc(plays, differsByHits) {
		for p := range before.Theirs {
			said = append(said, after.Theirs[p]-before.Theirs[p])
		}
	}
	return said
}
