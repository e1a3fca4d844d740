package app

import (
	"testing"

	"ldb/internal/client"
	"ldb/internal/runner/runnertest"
)

func TestPlayingAheadShowsWhichBoardIsReal(t *testing.T) {
	alice, gus := runnertest.New(t, "Alice", 1), runnertest.NewGuest()
	id, err := alice.Start(string(gus.Address), client.Challenge{Terms: fivePoints()})
	alice.Check(err)
	alice.ReadRaw(gus.Reply(alice.Outgoing()[0], "yes"))
	alice.Turn(id)
	u := sit(t, alice, Options{Match: id}, "UTF-8")
	u.sees("Ahead", "!PLAYING AHEAD").press("a").sees("PLAYING AHEAD", "Guessed reply", "Guess: Gus Guest rolled")
	u.press("r")
	v, err := alice.Ahead(id)
	alice.Check(err)
	u.press(":" + v.Plays()[0].String() + "\r").sees("1 of 6 turns used")
	u.press("b").sees("!PLAYING AHEAD", "with 1 turn played ahead").press("l").sees("1 ahead")
}
