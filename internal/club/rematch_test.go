package club_test

import (
	"slices"
	"strings"
	"testing"

	"ldb/internal/club/clubtest"
	"ldb/internal/mail/email"
)

func TestAGuestsRematchIsAChallenge(t *testing.T) {
	w := clubtest.New(t, 1)
	gus := w.Guest("Gus")
	w.Say(gus, "challenge computer 1 hypergammon")
	w.PlayOut()
	before := len(gus.Got)
	w.Say(gus, "rematch")
	invites := func(m *email.Message) bool { return strings.Contains(m.Text, "Invitation to play hypergammon") }
	if !slices.ContainsFunc(gus.Got[before:], invites) {
		t.Error(gus.Words())
	}
}
