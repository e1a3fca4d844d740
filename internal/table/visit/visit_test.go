package visit_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/protocol/seal"
	"ldb/internal/table/visit"
)

const toMove visit.State = "move"

// asked returns a visit whose first question has been mailed, about a log of four packets.
func asked() *visit.Visit {
	v := visit.Invite()
	v.Pose(4, toMove, seal.Board{1})
	v.Mailed(v.Due(), 0)
	return v
}

func TestAMailThatBecomesDueWhileAnotherLeavesIsStillOwed(t *testing.T) {
	v := visit.Invite()
	v.Pose(4, toMove, seal.Board{})
	leaving := v.Due()
	v.Owe(visit.ForHelp, "")
	if v.Mailed(leaving, 0); v.Due().Occasion != visit.ForHelp {
		t.Fatalf("%+v is due", v.Due())
	}
	if v.Mailed(v.Due(), 0); v.Owed() {
		t.Errorf("%+v is still due", v.Due())
	}
}

func TestAConfirmationIsAQuestionOfItsOwn(t *testing.T) {
	v, loss := asked(), visit.Loss{Way: visit.Concede, Stake: board.Gammon}
	v.Confirm(loss)
	if q := v.Question(); q.Number != 2 || q.First != 1 || q.Confirming != loss || !v.Asks(4, toMove) {
		t.Fatalf("the question is %+v", q)
	}
	v.Pose(6, toMove, seal.Board{})
	if q := v.Question(); q.Number != 3 || q.First != 3 || q.Confirming != (visit.Loss{}) {
		t.Errorf("the next question is %+v", q)
	}
}

func TestAfterAStopOnlyTheQuestionAboutLeavingGoes(t *testing.T) {
	v := asked()
	v.Stop("today")
	v.Owe(visit.ForReminder, "")
	if v.Tend(visit.HostsGuest, visit.Standing{State: visit.Over, Messages: true}); v.Owed() {
		t.Fatalf("%+v is due", v.Due())
	}
	v.AskAboutLeaving(1, 3)
	if n := v.NumberToMail(); !v.Owed() || !v.IsLeaving(n) || n == v.Question().Number {
		t.Fatalf("question %d goes, and %+v is open", n, v.Question())
	}
	v.Resume()
	if v.Owe(visit.ForBoard, ""); v.IsLeaving(v.NumberToMail()) || v.Due().Occasion != visit.ForBoard {
		t.Errorf("%+v is due", v.Due())
	}
}

func TestWhatIsDueFollowsTheRules(t *testing.T) {
	for name, c := range map[string]struct {
		standing     visit.Standing
		answered     bool
		guest, phone visit.Occasion
	}{
		"nothing new":         {visit.Standing{State: visit.Waiting}, true, "", ""},
		"a message":           {visit.Standing{State: visit.Waiting, Messages: true}, true, visit.ForMessage, ""},
		"an end by mail":      {visit.Standing{State: visit.Over}, true, visit.ForTurn, visit.ForTurn},
		"an end on the board": {visit.Standing{State: visit.Over}, false, visit.ForTurn, ""},
	} {
		for rules, want := range map[visit.Rules]visit.Occasion{
			visit.HostsGuest: c.guest, visit.ClubsGuest: c.guest, visit.OwnersPhone: c.phone,
		} {
			v := asked()
			if c.answered {
				v.Answered(4)
			}
			if v.Tend(rules, c.standing); v.Due().Occasion != want {
				t.Errorf("%s, with %+v: %q is due, want %q", name, rules, v.Due().Occasion, want)
			}
			before := v.Version()
			if v.Tend(rules, c.standing); v.Version() != before {
				t.Errorf("%s, with %+v: it changes again", name, rules)
			}
		}
	}
}

func TestAReplyCountsOnceAndAHeldOneWaitsForTheHost(t *testing.T) {
	v, r := asked(), visit.Reply{From: "gus@work.example", Question: 1, Lines: []string{"8/5 6/5"}}
	if !v.Remember(r) || v.Remember(r) {
		t.Error("a reply is not new exactly once")
	}
	v.Hold(r)
	v.Hold(visit.Reply{From: r.From, Question: 1, Lines: []string{"good luck"}})
	if len(v.Held().Lines) != 2 || v.Allows(r.From) {
		t.Fatalf("%+v is held", v.Held())
	}
	if v.Release(true); v.Held() != nil || !v.Allows(r.From) {
		t.Error("the address is not allowed")
	}
}

func TestAVisitThatGoesOnAfterARestoreReusesNoNumber(t *testing.T) {
	v := asked()
	if v.Keep(visit.Reply{Question: 9}); !v.Behind() {
		t.Fatal("it is not behind")
	}
	if kept := v.GoOn(); len(kept) != 1 || v.Behind() || v.Question().First <= 9 || !v.Owed() {
		t.Errorf("%v was kept, and the question is %+v", kept, v.Question())
	}
}

func TestAYesToAForgottenQuestionIsLateIfItMayConfirmALoss(t *testing.T) {
	for mayConfirm, want := range map[bool]int{false: 5, true: visit.NeverOpen} {
		if got := asked().TakeUp(5, mayConfirm); got != want {
			t.Errorf("may confirm %t: it answers question %d, want %d", mayConfirm, got, want)
		}
	}
}

func TestTheFirstFormatsAreRead(t *testing.T) {
	var v visit.Visit
	err := json.Unmarshal([]byte(`{"version":7,"manual":true,"question":{"number":3,"resigning":2}}`), &v)
	want := visit.Question{Number: 3, Confirming: visit.Loss{Way: visit.Concede, Stake: board.Gammon}}
	if err != nil || v.Asking() != visit.AskAlways || v.Question() != want || v.Version() != 7 {
		t.Errorf("%+v, %v", v, err)
	}
}

func TestWhateverHappensIsCountedStoredAndLeavesACopyAlone(t *testing.T) {
	rng, v := rand.New(rand.NewPCG(1, 2)), visit.Invite()
	reply := func() visit.Reply { return visit.Reply{From: "a@b", Question: rng.IntN(99), Lines: []string{"x"}} }
	events := []func(){
		func() { v.Pose(rng.IntN(99), toMove, seal.Board{2}) }, func() { v.Confirm(visit.Loss{Way: visit.Decline}) },
		func() { v.Answered(rng.IntN(99)) }, func() { v.Mailed(v.Due(), 1) }, func() { v.Remember(reply()) },
		func() { v.Hold(reply()); v.Release(true) }, func() { v.Keep(reply()) }, func() { v.GoOn() },
		func() { v.TakeKept(func(r visit.Reply) bool { return r.Question%2 == 0 }) }, func() { v.Stop("now") },
		func() { v.ClosedWith([]uint32{rng.Uint32()}) }, func() { v.Resume() }, func() { v.Retrace(v.Traced(), 2) },
	}
	stored := func(v visit.Visit) string {
		data, _ := json.Marshal(v)
		return string(data)
	}
	for i := range 300 {
		old, was := *v, stored(*v)
		events[rng.IntN(len(events))]()
		var read visit.Visit
		switch err := json.Unmarshal([]byte(stored(*v)), &read); {
		case err != nil, stored(read) != stored(*v):
			t.Fatalf("event %d: %s is read as %s: %v", i, stored(*v), stored(read), err)
		case stored(old) != was:
			t.Fatalf("event %d has changed a copy", i)
		case !reflect.DeepEqual(old, *v) && v.Version() <= old.Version():
			t.Fatalf("event %d is not counted", i)
		case v.Question().Number < old.Question().Number:
			t.Fatalf("event %d takes the number back", i)
		}
	}
}
