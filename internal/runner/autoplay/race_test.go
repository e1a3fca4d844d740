package autoplay_test

import (
	"testing"

	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// raceOut plays a game in which both have ordered race from its start, and counts the turns put to them in a race.
func raceOut(t *testing.T, seed byte, ordered bool) (v *table.View, asked int) {
	alice, bob, id := runnertest.Pair(t, seed, runnertest.Terms(1, packet.Coin))
	for v = alice.View(id); v.State != table.Over; v = alice.View(id) {
		mover, _ := runnertest.OnTurn(id, alice, bob)
		v := mover.View(id)
		if _, _, decided := v.Match.Decided(); decided {
			t.Fatalf("%s is asked in a game that is decided", v.Player.Name)
		}
		if !v.Match.Position.Contact() {
			asked++
		}
		if ordered && !v.Orders.Any() {
			mover.Do(id, "order race")
		}
		runnertest.PlayTurns(id, 1, alice, bob)
	}
	return v, asked
}

func TestARaceIsRunAndNotRated(t *testing.T) {
	v, asked := raceOut(t, 1, true)
	var aided, own int
	for _, e := range v.Match.Games[0].Events {
		switch {
		case e.Aided && e.Before.Position.Contact():
			t.Errorf("ldb has played %v with contact", e.Play)
		case e.Aided:
			aided++
		case e.Act == match.Play && len(e.Before.Position.Plays(nil, e.Before.Roll)) > 1:
			own++
		}
	}
	ratings := bot.Analyze(t.Context(), &v.Match, 0, nil).Ratings
	if rated := ratings[0].Plays + ratings[1].Plays; asked > 0 || aided == 0 || rated != own || v.Orders.Any() {
		t.Errorf("asked %d times; %d plays were ldb's and %d their own, and %d are rated", asked, aided, own, rated)
	}
}

func TestADecidedGameEndsAndVerifies(t *testing.T) {
	v, _ := raceOut(t, 1, false)
	log, _ := v.Record().SignedLog()
	audited, err := exchange.Audit(log)
	if result := v.Match.Games[0].Result; err != nil || !audited.Over() || result.By != match.Concede {
		t.Fatalf("%+v, %v", result, err)
	}
	f, _ := v.Record().MatFile()
	if read, err := matfile.Read(f.Bytes()); err != nil || read.Match.Score != v.Match.Score {
		t.Errorf("the export: %v", err)
	}
}
