package exchange

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// rollsAfter returns the next rolls of a guest's match, once the guest has made a first play in some spelling.
func rollsAfter(t *testing.T, seed uint64, mix bool, spell func(plays []board.Play) string) (rolls []board.Roll) {
	tb := newTable(t, seed, packet.Terms{Dice: packet.Strict, Rules: match.Rules{Length: 1}})
	log, guestPlays := tb.records[0].clone(), 0
	write := func(f packet.Fields) {
		_, err := tb.players[log.Writer()].Write(&log, f, tb.now)
		tb.check(err)
	}
	write(packet.Fields{Kind: packet.Accept, Salt: packet.Salt{4}, Seal: packet.Hash{1}, Mix: mix})
	for len(rolls) < 8 {
		if kind, owed := tb.players[log.Writer()].Owed(&log); owed {
			write(packet.Fields{Kind: kind})
		}
		m, f := tb.players[log.Writer()].Peek(&log), packet.Fields{Kind: packet.Move}
		if guestPlays > 0 {
			rolls = append(rolls, m.Roll)
		}
		plays := m.Position.Plays(nil, m.Roll)
		if log.Writer() == 1 && guestPlays == 0 {
			f.Play = spell(plays)
			guestPlays++
		} else if len(plays) > 0 {
			f.Play = plays[0].String()
		}
		write(f)
	}
	return rolls
}

func TestRollsFollowFromWhatAGuestDecides(t *testing.T) {
	first := func(plays []board.Play) string { return plays[0].String() }
	respelt := func(plays []board.Play) string { return plays[0].Format(board.Up) }
	last := func(plays []board.Play) string { return plays[len(plays)-1].String() }
	for seed := range uint64(6) {
		rolls := rollsAfter(t, seed, true, first)
		if other := rollsAfter(t, seed, true, last); slices.Equal(rolls[:3], other[:3]) {
			t.Errorf("seed %d: another play brings %v too", seed, other)
		}
		if same := rollsAfter(t, seed, true, respelt); !slices.Equal(rolls, same) {
			t.Errorf("seed %d: the host's spelling turns %v into %v", seed, rolls, same)
		}
		if !slices.Equal(rollsAfter(t, seed, false, first), rollsAfter(t, seed, false, last)) {
			t.Errorf("seed %d: the dice of an older match have changed", seed)
		}
	}
}

func TestOnlyARealChoiceGoesIntoTheDice(t *testing.T) {
	lone, _ := board.NewPosition(board.Side{6: 1}, board.Side{6: 1})
	for name, e := range map[string]match.Event{
		"a forced play":     {Act: match.Play, Before: match.State{Position: lone, Roll: board.Roll{2, 1}}},
		"an offer declined": {Act: match.PlayOn},
	} {
		var d decisions
		if d.add(&e); d != (decisions{}) {
			t.Errorf("%s counts, though the host can bring it about", name)
		}
	}
}

func TestAskingForTheDiceIsNoDecision(t *testing.T) {
	tb := newTable(t, 1, packet.Terms{Dice: packet.Strict, Rules: match.Rules{Length: 5}})
	log := tb.records[0].clone()
	write := func(f packet.Fields) {
		_, err := tb.players[log.Writer()].Write(&log, f, tb.now)
		tb.check(err)
	}
	write(packet.Fields{Kind: packet.Accept, Salt: packet.Salt{4}, Seal: packet.Hash{1}, Mix: true})
	for range 12 {
		if kind, owed := tb.players[log.Writer()].Owed(&log); owed {
			write(packet.Fields{Kind: kind})
		} else if m := tb.players[log.Writer()].Peek(&log); !log.MustAsk() {
			write(packet.Fields{Kind: packet.Move, Play: m.Position.Plays(nil, m.Roll)[0].String(), Aided: true})
		} else {
			before := log.decisions
			if write(packet.Fields{Kind: packet.Roll}); log.decisions != before || !log.Match.LastEvent().Aided {
				t.Fatal("a roll packet has touched the play before it")
			}
		}
	}
}

func TestDigestVector(t *testing.T) {
	m := match.New(match.Rules{})
	if err := errors.Join(m.Open(board.Roll{3, 1}, 0), m.Move("8/5 6/5")); err != nil {
		t.Fatal(err)
	}
	var d decisions
	for i, e := range []*match.Event{m.LastEvent(), {Act: match.Take}} {
		want := []string{
			"aec400d0f1931ecabba4111a200a19b518381e3fb83ec0e8e67c56822a791469",
			"081b35c924be4d40c51d7331bea7c27a070dc51705e9efc26ee5e72ea0a24ace",
		}[i]
		if d.add(e); fmt.Sprintf("%x", d.all) != want {
			t.Errorf("digest %d is %x", i+1, d.all)
		}
	}
}
