package app

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/play"
)

func keysFor(text string) (keys []*tcell.EventKey) {
	for _, r := range text {
		keys = append(keys, keyFor(r))
	}
	return keys
}

// gets hands the screen keys that came at one go.
func (u user) gets(text string, bracketed bool) user {
	u.ui.Take(tui.Input{Keys: keysFor(text), Pasted: bracketed})
	u.ui.Draw()
	return u
}

// doubled returns a player who has just been doubled.
func doubled(t *testing.T) (p, other *runnertest.Player, id packet.ID) {
	p, other, id = sixOne(t)
	runnertest.PlayTurns(id, 1, p, other)
	other.Do(id, "double")
	runnertest.Settle(p, other)
	return p, other, id
}

func TestAPastedMailIsTakenInAndNeverRun(t *testing.T) {
	for _, bracketed := range []bool{true, false} {
		mover, other, id := sixOne(t)
		mover.Turn(id)
		mail := strings.ReplaceAll(mover.Outgoing()[0].Text, "\n", "\r")
		u := sit(t, other, Options{}, "UTF-8").gets(mail, bracketed).sees("rolled 6-1", "Roll").gets(mail, bracketed).sees("Nothing new")
		u.gets(mail[:len(mail)-60], bracketed).sees("damaged")
		if v := other.View(id); v.State != table.ToRoll || u.ui.Closed() || len(other.Outgoing()) > 0 {
			t.Errorf("bracketed %v: state %s", bracketed, v.State)
		}
	}
}

func TestProseChangesNothing(t *testing.T) {
	pastes := []string{
		"cb\r", "cbconcede\r\r", "dpass\r\r", "d\r\r\r", "and so on\r\r", "take it\r\r", "really?", "quite so", "xoxo", "sure\r\r",
		"d\r", "a\r", ":double\r", ":take\r", "Dear Bob,\r", "thanks\r", "gr", "g1", "br", "my dear\r", ":delete\rdelete\r", "gp\r", "her", "q" + strings.Repeat("x", 600), "Dear Bob,\r\rcome back soon, do.\r\rconcede\r\r",
	}
	toMove, _, moveID := sixOne(t)
	first, toRoll, rollID := sixOne(t)
	runnertest.PlayTurns(rollID, 1, first, toRoll)
	toAnswer, _, answerID := doubled(t)
	for p, id := range map[*runnertest.Player]packet.ID{toMove: moveID, toRoll: rollID, toAnswer: answerID} {
		before := p.View(id)
		for _, text := range pastes {
			for _, bracketed := range []bool{true, false} {
				u := sit(t, p, Options{Match: id}, "UTF-8")
				if p == toMove {
					u.press("613p")
				}
				u.gets(text, bracketed)
				if p != toMove && !strings.HasPrefix(text, ":") && text[0] != 'm' {
					u.press("\r") // a habit, which must find nothing ready to send
				}
				if !p.View(id).Same(before) || u.ui.Closed() || len(p.Outgoing()) > 0 || p.View(id).Orders != before.Orders {
					t.Fatalf("%q did something at %s:\n%s", text, before.State, u.text())
				}
			}
		}
	}
}

func TestKeysBunchedByASlowLineStillWork(t *testing.T) {
	for _, keys := range [][]string{{"61318x"}, {"613ps\r"}, {":13/7 8/7\r"}, {"613ps", "Good luck\r\r"}} {
		mover, _, id := sixOne(t)
		u := sit(t, mover, Options{}, "UTF-8")
		for _, bunch := range keys {
			u.gets(bunch, false)
		}
		if last := mover.View(id).Match.LastEvent(); last == nil || last.Play.Book() != "13/7 8/7" {
			t.Errorf("%q:\n%s", keys, u.text())
		}
	}
}

func TestAnEditorReceivesAPasteAndDoesNotSend(t *testing.T) {
	mover, _, id := sixOne(t)
	u := sit(t, mover, Options{}, "UTF-8").press("613ps").gets("one\rtwo\r\r", true).sees("one", "two", "Return sends")
	if u.gets(strings.Repeat("long ", 40)+"\r\r", false).
		sees("paste is ignored"); mover.View(id).State != table.ToMove {
		t.Error("a paste sent the play")
	}
}

func TestTheWelcomeScreenSavesNoJunk(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	alice.Config.MyAddress = ""
	var saved plain.Address
	u := sit(t, alice, Options{Abilities: play.Abilities{Introduce: func(_ string, a plain.Address) error { saved = a; return nil }}}, "UTF-8")
	u.gets("some text\rbGRiIDEKYW5jaG9y\rbGRiIDEKYW5jaG9y\r", false).sees("ignored", "!About you")
	for _, bad := range []string{"bGRiIDEKYW5jaG9y", "alice@example", "alice@example..org"} {
		u.press("sAlice\r" + bad + "\r").sees("not a whole mail address").press("\x1b")
	}
	if u.press("sAlice\rAlice <alice@example.org>\r"); saved != "alice@example.org" {
		t.Errorf("saved %q", saved)
	}
	u.press("computre\r").sees("Did you mean", "computer?")
}

func TestPassingNeedsItsWord(t *testing.T) {
	p, _, id := doubled(t)
	u := sit(t, p, Options{}, "UTF-8").press("d\r\r\ry\ryes\r").sees("type pass")
	if p.View(id).State != table.Doubled {
		t.Fatal("habit passed the double")
	}
	u.press("pass\r\r").sees("The game is over", "You passed the double", "won a single game")
}

func TestEveryGameAgainstTheComputerIsAnnounced(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	u := sit(t, alice, Options{}, "UTF-8").press("cm25 european\rc").sees("25-point match, European")
	for range 4 {
		if u.ui.Popup != nil {
			u.press(" ")
		}
		u.press("cgconcede\r").sees("The game is over", "Computer won a gammon")
	}
}

func TestARemoteStartIsNotShownAsAnInvitation(t *testing.T) {
	alice, eve := runnertest.New(t, "Alice", 1), runnertest.New(t, "Eve", 1)
	_, err := eve.Client.RemoteStart("alice@example.org", "bob@example.org", eve.NewChallenge())
	eve.Check(err)
	alice.Read(eve.Outgoing()...)
	sit(t, alice, Options{}, "UTF-8").sees("Remote start, from eve@example.org", "!Playing").press("a").sees("Invite bob@example.org?").
		press("\x1bl").sees("remote start", "!invites you")
}
