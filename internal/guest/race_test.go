package guest_test

import (
	"strings"
	"testing"

	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

func TestAGuestLeavesTheRaceToLDB(t *testing.T) {
	tb := invite(t, 3, runnertest.Terms(3, packet.Coin))
	for !strings.Contains(tb.last.Text, "RACE") {
		tb.says(tb.aPlay())
		for tb.View(tb.id).State.MyTurn() {
			tb.Turn(tb.id)
		}
		tb.mails(1)
	}
	games, told := tb.View(tb.id).Match.GamesEnded(), ""
	tb.says("Race please").mails(0)
	for !strings.Contains(told, "ldb ran the race") {
		tb.Turn(tb.id)
		for _, tb.last = range tb.Outgoing() {
			told = strings.Join(strings.Fields(tb.last.Text), " ")
			if strings.Contains(told, "Your move") && tb.View(tb.id).Match.GamesEnded() == games {
				t.Fatal("Gus is asked for a play")
			}
		}
		if tb.View(tb.id).State == table.Waiting && !strings.Contains(told, "ldb ran the race") {
			t.Fatalf("Gus is not told: %s", told)
		}
	}
}
