package exchange

import (
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// atADouble returns a log in which the writer may double, and a way to write on.
func atADouble(
	t *testing.T, seed uint64, rules match.Rules, hold bool,
) (*table, *Log, func(packet.Kind) *packet.Packet) {
	tb := newTable(t, seed, packet.Terms{Dice: packet.Coin, Rules: rules})
	log := tb.records[0].clone()
	write := func(f packet.Fields) *packet.Packet {
		pl := tb.players[log.Writer()]
		pl.Guard = func(*match.State) bool { return hold }
		p, err := pl.Write(&log, f, tb.now)
		tb.check(err)
		return p
	}
	for log.Match.CanDouble() != nil {
		if f := anyPacket(&Record{Log: log}, tb.players[log.Writer()], tb.rand); f.Kind != packet.Concede {
			write(f)
		}
	}
	return tb, &log, func(kind packet.Kind) *packet.Packet { return write(packet.Fields{Kind: kind}) }
}

func TestARollThatWasPeekedAtStandsHalfTheTime(t *testing.T) {
	basetest.Long(t)
	const tries = 200
	for name, answer := range map[string][]packet.Kind{
		"a take":   {packet.Take},
		"a beaver": {packet.Beaver, packet.Take, packet.Grant},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stood, freshButSame := 0, 0
			for seed := range uint64(tries) {
				tb, log, write := atADouble(t, seed, match.Rules{Beavers: true}, false)
				doubler := tb.players[log.Writer()]
				peeked := doubler.Peek(log).Roll
				write(packet.Double)
				for _, kind := range answer {
					// Whoever decides on the cube cannot yet work out the roll.
					if next := tb.players[log.Writer()].private(log); next.shown[log.Writer().Other()].n > log.roll {
						t.Fatalf("a link is shown before the %s", kind)
					}
					write(kind)
				}
				after := doubler.private(log)
				tb.check(after.throw())
				switch same := after.Match.Roll == peeked; {
				case after.Coins.Stood == 1 && !same:
					t.Fatalf("seed %d: the coin keeps %v, and %v is played", seed, peeked, after.Match.Roll)
				case after.Coins.Stood == 1:
					stood++
				case same:
					freshButSame++
				}
			}
			if stood < 0.4*tries || stood > 0.6*tries || freshButSame > 0.07*tries {
				t.Errorf("of %d rolls %d stood, and %d fresh ones were the same", tries, stood, freshButSame)
			}
		})
	}
}

func TestARollThatIsHeldBackCannotBePeekedAt(t *testing.T) {
	tb, log, write := atADouble(t, 1, match.Rules{}, true)
	roller := tb.players[log.Writer()]
	if seen := roller.Peek(log).Roll; seen != (board.Roll{}) || !log.MustAsk() {
		t.Fatalf("the roller sees %v", seen)
	}
	write(packet.Roll)
	write(packet.Grant)
	if roller.Peek(log).Phase != match.Moving {
		t.Error("the grant brings no dice")
	}
	if _, err := roller.Write(log, packet.Fields{Kind: packet.Double}, tb.now); err == nil {
		t.Error("a double follows the roll")
	}
}
