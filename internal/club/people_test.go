package club_test

import (
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/club/clubtest"
	"ldb/internal/protocol/packet"
)

func TestSentencesReachTheOrganiser(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, _ *clubtest.Member) {
		olive := w.Stranger("Olive")
		w.Config.Club.Organiser = olive.Address
		for i, words := range []string{
			"Join me for a pint afterwards", "Seek and you shall find", "Is there a prize?",
			"Challenge accepted, see you at 8",
		} {
			mustHave(t, w.Say(ann, words), "have gone to the organiser")
			mustHave(t, olive.Words(), "Ann (ann@example.org)", words)
			if s := w.State(); s.Name(ann.Who()) != "Ann" || len(s.Words) != i+1 {
				t.Fatalf("after %q Ann is %q", words, s.Name(ann.Who()))
			}
		}
		w.Organise("tell Ann: There is a cup")
		if waiting := w.State().Words; len(waiting) > 0 {
			t.Error(waiting)
		}
	})
}

func TestAPoliteCommandIsUnderstoodOrAskedAbout(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat")
	w.Organise("event Spring Cup knockout 8 1")
	mustHave(t, w.Say(m[0], "Please enter me in the Spring Cup"), "You have place 1")
	mustHave(t, w.Say(m[1], "Could you sign me up for spring cup, please?"), "You have place 2")
	mustHave(t, w.Say(m[2], "It would be fun to play in the Spring Cup this year"), "enter Spring Cup", "YES")
	mustHave(t, w.Say(m[2], "yes"), "You have place 3")
	mustHave(t, w.Say(m[0], "Please take me out of the Spring Cup."), "You have withdrawn")
	mustHave(t, w.Say(m[0], "join Ann van der Berg"), "now called Ann van der Berg")
}

func TestAMemberMovesWithRatingAndMatches(t *testing.T) {
	basetest.Long(t)
	kinds(t, func(t *testing.T, w *clubtest.World, ann, ben *clubtest.Member) {
		w.Organise("award " + begin(w, ann, ben, "5").ID.Short() + " Ben")
		begin(w, ann, ben, "1")
		home := w.Stranger("Benny")
		if w.Say(ben, "move benny@example.org"); ben.LDB == nil {
			mustHave(t, ben.Words(), "YES")
			w.Say(ben, "yes")
		}
		if w.State().Members[home.Who()] != nil {
			t.Fatal("Ben has moved before the new address has said yes")
		}
		mustHave(t, w.Say(home, "yes"), "has moved from ben@example.org to benny@example.org")
		mustHave(t, ben.Words(), "If you did not ask for that")
		home.LDB, ben.LDB, ben.Absent = ben.LDB, nil, true
		w.PlayOut()
		s := w.State()
		if m := s.Members[home.Who()]; m.Experience != 5 || len(s.Members) != 2 ||
			s.History[1].Result.Verdict != packet.Played {
			t.Errorf("%+v, %+v", m, s.History[1])
		}
		checkRatings(t, s)
	})
}

func TestASentenceThatBeginsLikeACommandIsNotLost(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	ann := w.Guests("Ann")[0]
	for i, words := range []string{
		"Join Thursday's pub quiz", "Join everyone downstairs afterwards", "Standings look wrong",
		"Enter key broke again", "Away until Tuesday", "Challenge accepted",
	} {
		w.Say(ann, words)
		if s := w.State(); s.Name(ann.Who()) != "Ann" || len(s.Words) != i+1 {
			t.Fatalf("after %q Ann is %q, and the organiser has %v", words, s.Name(ann.Who()), s.Words)
		}
	}
	for _, name := range []string{"Inés García", "An Nguyen"} {
		mustHave(t, w.Say(ann, "join "+name), "now called "+name)
	}
}

func TestAFormerAddressCanProtest(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	ben, typo, home := w.Guests("Ben")[0], w.Stranger("Typo"), w.Stranger("Benny")
	for _, address := range []string{"typo@example.org", "benny@example.org"} {
		mustHave(t, w.Say(ben, "move "+address), "hands your membership")
		w.Say(ben, "yes")
	}
	w.Say(typo, "yes")
	w.Say(home, "yes")
	w.Say(ben, "yes")
	w.Say(ben, "That was not me!")
	if s := w.State(); len(s.Members) != 1 || s.Members[home.Who()] == nil || len(s.Words) != 1 {
		t.Errorf("the members are %v, and the organiser has %v", s.Members, s.Words)
	}
}
