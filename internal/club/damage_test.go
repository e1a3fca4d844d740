package club_test

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/base/fault"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
)

// playing returns a club in which an ldb and a guest are some turns into an event's match, and that match's file.
func playing(t *testing.T) (w *clubtest.World, file string) {
	w = clubtest.New(t, 9)
	ann, ben := w.Player("Ann"), w.Guest("Ben")
	w.Organise("event Cup knockout 2 1")
	w.Say(ann, "enter Cup")
	w.Say(ben, "enter Cup")
	for range 8 {
		w.Move()
		w.Check(w.Try())
	}
	return w, filepath.Join(w.Config.DataDir, "matches", w.State().History[0].ID.String()+".match")
}

func damage(t *testing.T, path string, harm func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err := cmp.Or(err, os.WriteFile(path, harm(data), 0o600)); err != nil {
		t.Fatal(err)
	}
}

var harms = map[string]func([]byte) []byte{
	"cut":     func(data []byte) []byte { return data[:len(data)/2] },
	"zeros":   func(data []byte) []byte { clear(data[len(data)/2:]); return data },
	"a line":  func(data []byte) []byte { return data[:bytes.LastIndexByte(data[:len(data)-1], '\n')+1] },
	"nothing": func([]byte) []byte { return nil },
}

func mustBePlayedOut(t *testing.T, w *clubtest.World, how string) {
	t.Helper()
	_, err := w.Do("repair")
	w.Check(err)
	w.Mailbox = slices.Clone(w.Posted)
	if err := w.Try(); err != nil { // the event was in the lost half
		w.Mailbox = nil
		_, err = w.Do("event Cup knockout 2 1")
		w.Check(err)
	}
	w.PlayOut()
	if s := w.State(); len(s.History) != 1 || s.History[0].Result.Verdict != packet.Played || len(s.Ranking()) != 2 {
		t.Errorf("%s: %d members, and %+v", how, len(s.Ranking()), s.History)
	}
}

func TestALedgerThatHasLostItsEndStopsTheClubUntilRepaired(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	for _, how := range []string{"cut", "zeros", "a line"} {
		w, _ := playing(t)
		damage(t, filepath.Join(w.Config.DataDir, "ledger"), harms[how])
		w.Restart(runnertest.Volatile{}, w)
		w.Move()
		if sent, err := len(w.Sent), w.Try(); err == nil || !strings.Contains(err.Error(), "bytes are left") ||
			len(w.Sent) > sent {
			t.Fatalf("%s: %v", how, err)
		}
		mustBePlayedOut(t, w, how)
	}
}

func TestADamagedMatchIsReportedAndLosesNobodyTime(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	for _, how := range []string{"cut", "nothing", "missing"} {
		w, file := playing(t)
		if how == "missing" {
			w.Check(os.Remove(file))
		} else {
			damage(t, file, harms[how])
		}
		for range 30 {
			w.Time = w.Time.Add(config.Day)
			if err := w.Try(); err == nil || !strings.Contains(fault.HintOf(err), "-do repair") {
				t.Fatalf("%s: %v", how, err)
			}
		}
		mustBePlayedOut(t, w, how)
	}
}

func TestOldMailIsNotAnsweredAgain(t *testing.T) {
	t.Parallel()
	w, _ := playing(t)
	w.Say(w.Stranger("Cy"), "what is this?")
	w.Say(w.Members[1], "status")
	w.Time = w.Time.Add(36 * time.Hour)
	sent := len(w.Sent)
	w.Mailbox = slices.Clone(w.Posted)
	w.Check(w.Try())
	for _, m := range w.Sent[sent:] {
		t.Errorf("%s gets %q", m.To, m.Subject)
	}
}

func TestNoMailGoesOnAFullDisk(t *testing.T) {
	t.Parallel()
	w, _ := playing(t)
	_, err := w.Do("bulletin")
	w.Check(err)
	w.Restart(runnertest.Full{}, w)
	if round := w.Tend(t.Context()); round.Err == nil || len(round.Sent) > 0 {
		t.Errorf("%d mails go, with %v", len(round.Sent), round.Err)
	}
}

func TestAMatchOfTwoGuestsGoesOnWhereverItsFileIsCut(t *testing.T) {
	basetest.Long(t)
	for percent := 50; percent < 100; percent += 10 {
		w := clubtest.New(t, 1)
		gus, _ := w.Guest("Gus"), w.Guest("Hal")
		w.Say(gus, "challenge Hal 1 hypergammon")
		for range 3 {
			w.Move()
			w.Settle()
		}
		files, _ := filepath.Glob(filepath.Join(w.Config.DataDir, "matches", "*.match"))
		data, err := os.ReadFile(files[0])
		w.Check(cmp.Or(err, os.WriteFile(files[0], data[:len(data)*percent/100], 0o600)))
		w.Restart(runnertest.Volatile{}, w)
		for _, command := range []string{"repair", "resume"} {
			_ = w.Try() // it reports the damage
			_, _ = w.Do(command)
		}
		w.PlayOut()
		w.Check(w.Read(func(s *book.State) error {
			if done := s.Finished(); len(done) != 1 || done[0].Result.Verdict != packet.Played {
				t.Errorf("cut to %d%%: %v", percent, done)
			}
			return nil
		}))
	}
}

func TestEarlyDamageToTheLedgerIsFoundWithinADay(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 3)
	for i := range 60 { // enough for a snapshot
		w.Organise(fmt.Sprint("news ", i))
	}
	path := filepath.Join(w.Config.DataDir, "ledger")
	data, err := os.ReadFile(path)
	w.Check(err)
	w.Check(os.WriteFile(path, bytes.Replace(data, []byte(`"text":"1"`), []byte(`"text":"7"`), 1), 0o600))
	w.Time = w.Time.Add(23 * time.Hour)
	for range 2 {
		w.Restart(runnertest.Volatile{}, w)
		mustHave(t, fmt.Sprint(w.Try()), "its checksum is wrong")
	}
}

func TestAMatchFileFromBeforeAMoveMailsTheNewAddress(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 3)
	ann, ben := w.Guest("Ann"), w.Guest("Ben")
	w.Say(ann, "challenge Ben 1")
	w.Move()
	w.Settle()
	m := w.State().History[0]
	mover := map[bool]*clubtest.Member{true: ann, false: ben}[m.Progress.Owes[m.SeatOf(ann.Who())]]
	putBack := runnertest.Backup(t, filepath.Join(w.Config.DataDir, "matches"))
	old := mover.Address
	mover.Address = "new@example.org"
	w.Organise("move " + mover.Name + " to new@example.org")
	w.Say(mover, "yes")
	putBack()
	w.Sent = nil
	w.Wait(3 * config.Day)
	w.PlayOut()
	for _, sent := range w.Sent {
		if sent.To == old {
			t.Errorf("this goes to the old address: %s", sent.Subject)
		}
	}
	if result := w.State().History[0].Result; result.Verdict != packet.Played {
		t.Errorf("the result is %+v", result)
	}
}
