package club_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/words/tell"
)

var (
	restores  = flag.Int("restores", 16, "how many seeded restores to try")
	firstSeed = flag.Int("first", 0, "the first of their seeds")
)

// A season is a club with an event and some casual matches, as steps of which a restore can fall between any two.
type season struct {
	*clubtest.World
	t        *testing.T
	choices  runnertest.Choices
	steps    []func()
	commands []string // the organiser's, since the backup
}

func newSeason(t *testing.T, seed int, rng *rand.Rand) *season {
	s := &season{World: clubtest.New(t, byte(seed)), t: t, choices: runnertest.Choices{}}
	s.Choose = func(m *email.Message) string { return s.choices.Pick(m, rng) }
	s.Config.Club.SendLimit = 10000
	say := func(i int, words string) { s.steps = append(s.steps, func() { s.Say(s.Members[i], words) }) }
	for i, name := range []string{"Ann", "Ben", "Cy"} {
		join := s.Guest
		if seed>>i&1 == 1 {
			join = s.Player
		}
		s.steps = append(s.steps, func() { join(name) })
	}
	event := "event Cup " + []string{"knockout", "roundrobin"}[seed>>3&1] + " 3 " + fmt.Sprint(1+seed>>4&1) +
		" hypergammon"
	s.steps = append(s.steps, func() {
		s.Organise(event)
		s.commands = append(s.commands, event)
	})
	say(0, "seek 1 hypergammon")
	say(2, "challenge computer 1 hypergammon")
	say(0, "enter Cup")
	say(1, "seek 1 hypergammon")
	say(1, "enter Cup")
	say(2, "enter Cup")
	return s
}

func (s *season) take(n int) {
	for range n {
		s.Time = s.Time.Add(time.Hour)
		if len(s.steps) > 0 {
			s.steps[0]()
			s.steps = s.steps[1:]
			continue
		}
		s.Move()
		s.Check(s.Try())
	}
}

func (s *season) isOver() bool {
	state := s.State()
	return len(s.Mailbox) == 0 && len(state.Matches) == 0 && !state.Restore.Open() &&
		!slices.ContainsFunc(state.Events, func(e *book.Event) bool { return e.Stage == book.Playing })
}

// finish plays on, with an organiser who does as the rounds say. It reports whether that took giving something up.
func (s *season) finish() (failed, resumed bool) {
	failures := 0
	for round := 0; round < 3 || !s.isOver(); round++ {
		if round > 600 {
			s.t.Fatalf("the club is stuck: %v", s.Try())
		}
		idle := len(s.Mailbox) == 0
		err := s.Try()
		s.Mailbox = nil
		if failures++; err == nil {
			failures = 0
		}
		switch failed = failed || err != nil; {
		case failures == 2 && len(s.commands) > 0:
			_, _ = s.Do(s.commands[0]) // it may be there already
			s.commands = nil
		case failures == 5:
			_, err := s.Do("resume")
			s.Check(err)
			failures, resumed = 0, true
		}
		s.Time = s.Time.Add(time.Minute)
		if idle {
			s.Time = s.Time.Add(12 * time.Hour)
		}
		s.Move()
	}
	return failed, resumed
}

type outcomes struct{ regained, redone, resumed, unnoticed int }

func tryRestore(t *testing.T, seed int, sum *outcomes) {
	rng := rand.New(rand.NewPCG(22, uint64(seed)))
	s := newSeason(t, seed, rng)
	s.take(rng.IntN(24))
	restore := runnertest.Backup(t, s.Config.DataDir)
	s.Posted, s.Sent, s.commands = slices.Clone(s.Mailbox), nil, nil
	s.take(len(s.steps) + 1 + rng.IntN(30))
	before := s.State()
	restore()
	s.Restart(runnertest.Volatile{}, s)

	hasInbox, hasCopies := rng.IntN(4) > 0, rng.IntN(2) > 0
	if hasInbox {
		s.Mailbox = slices.Clone(s.Posted)
	}
	for _, m := range s.Sent {
		if raw, err := m.Bytes(); hasCopies && err == nil {
			s.Mailbox = append(s.Mailbox, string(raw))
		}
	}
	s.Told = nil
	failed, resumed := s.finish()
	told := failed || strings.Contains(strings.Join(s.Told, " "), "gone back")

	after := s.State()
	for _, old := range before.Finished() {
		i := slices.IndexFunc(after.History, func(m *book.Match) bool { return m.ID == old.ID })
		same := i >= 0 && after.History[i].Result == old.Result
		switch {
		case same:
		case hasInbox:
			t.Errorf("in spite of the mailbox, this is lost: %s", old.Result.Words)
		case !told && hasCopies:
			t.Errorf("this is silently lost: %s", old.Result.Words)
		case !told:
			sum.unnoticed++
		}
	}
	for _, m := range after.History {
		if m.Result.Verdict == packet.Forfeit {
			t.Errorf("nobody was absent, but %s", m.Result.Words)
		}
		s.check(after, m)
	}
	if hasInbox && (failed || len(after.History) < len(before.History) || len(after.Ranking()) != 3) {
		t.Errorf("in spite of the mailbox, a round has failed: %v, with %d of %d matches",
			failed, len(after.History), len(before.History))
	}
	switch {
	case resumed:
		sum.resumed++
	case failed:
		sum.redone++
	case told:
		sum.regained++
	}
}

// check holds a match against its guests' choices, and against its players' own copies.
func (s *season) check(state *book.State, m *book.Match) {
	played := s.Played(m.ID)
	for seat, who := range m.Players {
		i := slices.IndexFunc(s.Members, func(member *clubtest.Member) bool { return member.Who() == who })
		switch {
		case i < 0 || played == nil:
		case state.Members[who].IsGuest():
			if stray := s.choices.Stray(played, match.Seat(seat)); stray != "" {
				s.t.Errorf("%s never chose %s", who, stray)
			}
		default:
			if v := s.Members[i].LDB.View(m.ID); v.Ruling == nil || v.Ruling.Comment != m.Told() {
				s.t.Errorf("the club says %q, and %s's ldb %q", m.Result.Words, who, tell.Status(v))
			}
		}
	}
}

func TestARestoredClubRegainsOrHolds(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	var sum outcomes
	for seed := *firstSeed; seed < *firstSeed+*restores; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { tryRestore(t, seed, &sum) })
	}
	t.Logf("%d restores: %+v", *restores, sum)
	if *restores > 1 && sum.regained == 0 {
		t.Error("the restores were too mild to show anything")
	}
}

// organiserAtWork gives commands of every kind, and returns the state that they leave.
func organiserAtWork(w *clubtest.World) *book.State {
	members := w.Guests("Ann", "Ben", "Cy", "Di")
	ann, ben, cy, di := members[0], members[1], members[2], members[3]
	later := func() { w.Time = w.Time.Add(time.Hour) }
	list := filepath.Join(w.Config.DataDir, "..", "list.csv")
	w.Check(os.WriteFile(list, []byte("Name,Email,Rating\nEve,eve@example.org,1700\n"), 0o600))
	w.Organise("invite " + list)
	w.Check(os.Remove(list))
	later()
	w.Event("Cup", "knockout 8 1", ann, ben, cy)
	later()
	w.Write(di, "enter Cup") // it lies unread, and so comes too late
	w.Organise("start Cup")
	w.Settle()
	for _, text := range []string{"rename Cy to Cyril", "tell Cup: good luck", "news Tea at five", "bulletin"} {
		later()
		w.Organise(text)
	}
	w.Beat(ben, cy)
	later()
	id := w.Beat(ann, ben)
	later()
	w.Organise("award " + id + " Ben")
	w.Organise("pause 3")
	return w.State()
}

func TestTheIdentityAndTheMailboxRebuildAClub(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 7)
	w.Config.Club.Bulletin = 0
	before := organiserAtWork(w)
	entries, err := os.ReadDir(w.Config.DataDir)
	w.Check(err)
	for _, entry := range entries {
		if entry.Name() != "identity" {
			w.Check(os.RemoveAll(filepath.Join(w.Config.DataDir, entry.Name())))
		}
	}
	w.Time, w.Sent = w.Time.Add(30*config.Day), nil
	w.Restart(runnertest.Volatile{}, w)
	w.Organise("found")
	for range 2 { // a copy that is read again does nothing
		w.Mailbox = slices.Clone(w.Posted)
		w.Check(w.Try())
		after := w.State()
		if got, want := outline(after), outline(before); got != want {
			t.Fatalf("the club has\n%s\nand had\n%s\n%s", got, want, w.Told)
		}
	}
	for _, m := range w.Sent {
		for _, once := range []string{"good luck", "Tea at five", "It is a knockout", "invited to", "changed your"} {
			if strings.Contains(m.Text, once) {
				t.Errorf("%s is told %q again", m.To, once)
			}
		}
	}
}

// outline tells what the organiser's commands have made of a club.
func outline(s *book.State) string {
	text := fmt.Sprintln(s.Founded, s.PausedUntil, s.Invited, s.Starts, s.Bulletin.Words, s.TableLines(s.Event("Cup")))
	for _, m := range s.History {
		text += fmt.Sprintln(m.ID, m.Result)
	}
	return text
}

func TestOnlyTheClubCanWriteACopyOfACommand(t *testing.T) {
	w, other := clubtest.New(t, 1), clubtest.New(t, 2)
	other.Organise("pause 9")
	w.Mailbox = other.Posted
	w.Settle()
	if s := w.State(); !s.PausedUntil.IsZero() || s.Restore.Open() || other.Copied != 2 {
		t.Errorf("paused until %v, after %d copies", s.PausedUntil, other.Copied)
	}
}

func TestARestoreSendsTheInvitationsThatHadToWait(t *testing.T) {
	t.Parallel()
	const people = 1200
	w := clubtest.New(t, 7)
	w.Settle()
	w.Config.Club.SendLimit = 10
	restore := runnertest.Backup(t, w.Config.DataDir)
	var list []byte
	for i := range people {
		list = fmt.Appendf(list, "p%d@example.org\n", i)
	}
	file := filepath.Join(t.TempDir(), "list.txt")
	w.Check(os.WriteFile(file, list, 0o600))
	w.Organise("invite " + file)
	restore()
	w.Restart(runnertest.Volatile{}, w)
	w.Config.Club.SendLimit, w.Mailbox = 0, slices.Clone(w.Posted)
	w.Check(w.Try())
	if s := w.State(); len(s.Invited) != people || len(s.Letters) != people {
		t.Errorf("%d are invited, and %d letters wait", len(s.Invited), len(s.Letters))
	}
}
