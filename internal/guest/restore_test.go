package guest_test

import (
	"bytes"
	"cmp"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

var restores = flag.Int("restores", 24, "how many seeded restores to try")

// A remembering host keeps what its mail account would.
type remembering struct {
	*hosting
	rng           *rand.Rand
	choices       runnertest.Choices
	inbox, copies []string
	unanswered    []*email.Message
	told          bool
	resumed       bool
}

func (h *remembering) read(mails ...string) {
	reading := h.ReadRaw(mails...)
	h.told = h.told || reading.Err() != nil || strings.Contains(strings.Join(reading.News, " "), "gone back")
}

// move has the host take a turn at random, and sends the mail.
func (h *remembering) move() {
	for v := h.View(h.id); v.State.MyTurn() && !v.Behind; v = h.View(h.id) {
		if plays := v.Plays(); len(plays) > 0 {
			h.Do(h.id, plays[h.rng.IntN(len(plays))].String())
		} else {
			h.Turn(h.id)
		}
	}
	for _, m := range h.Outgoing() {
		raw, err := m.Bytes()
		h.Check(err)
		h.copies, h.unanswered = append(h.copies, string(raw)), append(h.unanswered, m)
	}
	h.Time = h.Time.Add(time.Minute)
}

// answer has the guest answer every mail, old or new.
func (h *remembering) answer() {
	for _, m := range h.unanswered {
		if words := h.choices.Pick(m, h.rng); words != "" {
			h.inbox = append(h.inbox, h.gus.Reply(m, words))
			h.read(h.inbox[len(h.inbox)-1])
		}
	}
	h.unanswered = nil
}

func (h *remembering) steps(n int) {
	for i := range n {
		if i%2 == 0 {
			h.answer()
		} else {
			h.move()
		}
	}
}

func tryRestore(t *testing.T, seed int) (regained, held bool) {
	terms := runnertest.Terms(1+seed%3, packet.Coin)
	terms.Variant = board.Hypergammon
	h := &remembering{rng: rand.New(rand.NewPCG(22, uint64(seed))), choices: runnertest.Choices{}}
	h.hosting = invite(t, byte(seed), terms)
	h.unanswered = []*email.Message{h.last}
	h.steps(h.rng.IntN(12))
	restore := runnertest.Backup(t, h.Config.DataDir)
	h.inbox, h.copies = nil, nil
	h.steps(1 + h.rng.IntN(12))
	h.move()
	before := h.View(h.id)
	restore()

	hasInbox, hasCopies, hasty := h.rng.IntN(4) > 0, h.rng.IntN(2) > 0, h.rng.IntN(3) == 0
	var mailbox []string
	if hasInbox {
		mailbox = h.inbox
	}
	if hasCopies {
		mailbox = append(mailbox, h.copies...)
	}
	if hasty {
		h.move()
	}
	h.read(mailbox...)
	for turn := 0; h.View(h.id).State != table.Over || h.View(h.id).Behind; turn++ {
		switch v := h.View(h.id); {
		case turn > 500:
			t.Fatalf("seed %d: the match is stuck at %+v", seed, v.Summary)
		case v.Behind:
			h.resumed = true
			h.Do(h.id, "resume")
		case v.State == table.Waiting && len(h.unanswered) == 0 && v.Unsent == 0:
			h.Do(h.id, "resend") // as a timeout would
		}
		h.move()
		h.answer()
	}

	after := h.View(h.id)
	kept := exchange.Shared(before.Log, after.Log) == len(before.Log)
	if stray := h.choices.Stray(&after.Match, 1); stray != "" {
		t.Errorf("seed %d: the guest never chose %s", seed, stray)
	}
	if hasCopies && (!kept || h.resumed) {
		t.Errorf("seed %d: in spite of the copies, kept is %v and resumed %v", seed, kept, h.resumed)
	}
	if before.State == table.Over && before.Score != after.Score && !h.told && (hasInbox || hasCopies) {
		t.Errorf("seed %d: %v has silently become %v", seed, before.Score, after.Score)
	}
	if _, err := seal.Check(after.Log, after.Log[len(after.Log)-1]); err != nil {
		t.Errorf("seed %d: %v", seed, err)
	}
	return kept && h.told, h.resumed
}

func TestARestoredHostRegainsOrHolds(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	regained, held := 0, 0
	for seed := range *restores {
		if whole, resumed := tryRestore(t, seed); resumed {
			held++
		} else if whole {
			regained++
		}
	}
	t.Logf("%d restores: %d regained, %d held until the host resumed", *restores, regained, held)
	if regained == 0 || held == 0 {
		t.Error("the restores were too mild to show anything")
	}
}

func TestAnAnswerToALostBoardIsKeptAndTheMatchStandsStill(t *testing.T) {
	tb := begun(t)
	tb.says("auto").mails(1).says(tb.aPlay())
	restore := runnertest.Backup(t, tb.Config.DataDir)
	tb.Turn(tb.id)
	lost := tb.mails(1).last
	restore()
	plays := tb.Do(tb.id, "roll").Plays()
	tb.Do(tb.id, plays[len(plays)-1].String())
	before := tb.mails(1).packets()

	news := tb.ReadRaw(tb.gus.Reply(lost, runnertest.Answers("", lost.Text)[0]+"\nYour go!")).News
	tb.Time = tb.Time.Add(40 * config.Day)
	if v := tb.mails(0).View(tb.id); !v.Behind || len(v.Log) != before ||
		!strings.Contains(strings.Join(news, " "), "-do resume") {
		t.Fatalf("%+v, with the news %q", v.Summary, news)
	}
	if v := tb.Do(tb.id, "resume"); !strings.Contains(v.Received.Text, "Your go!") {
		t.Errorf("the kept reply reads %q", v.Received.Text)
	}
	tb.mails(1, "gone back to a backup").says(tb.aPlay()).isAt(table.ToRoll)
}

func TestADamagedMatchIsRepairedAndItsGuestHearsAgain(t *testing.T) {
	for _, left := range []float64{0.97, 0.8, 0.02} {
		tb := begun(t)
		var copies []string
		for range 4 {
			raw, err := tb.last.Bytes()
			tb.Check(err)
			copies = append(copies, string(raw))
			tb.says(tb.aPlay()).Turn(tb.id)
			tb.mails(1)
		}
		raw, _ := tb.last.Bytes()
		path, before := filepath.Join(tb.Store.MatchDir(), tb.id.String()+".match"), tb.packets()
		data, err := os.ReadFile(path)
		tb.Check(cmp.Or(err, os.WriteFile(path, data[:int(left*float64(len(data)))], 0o600)))
		if _, err := tb.List(); err == nil {
			t.Errorf("with %v of the file, the list reports nothing", left)
		}
		tb.Check(os.WriteFile(tb.Config.DefaultMailFile(), []byte(tb.gus.Reply(tb.last, tb.aPlay())), 0o600))
		tb.Runner.Read(tb.Inbox.UsualSources(), nil)
		tb.Check(os.Remove(tb.Config.DefaultMailFile()))

		_, err = tb.Client.Repair()
		tb.Check(err)
		tb.Runner.Read(nil, nil)
		tb.ReadRaw(append(copies, string(raw))...)
		if tb.Turn(tb.id); tb.mails(1, "Your").packets() <= before {
			t.Errorf("with %v of the file, %d of %d packets are left", left, tb.packets(), before)
		}
	}
}

func TestNoFlippedBitSendsAGuestsMailAstray(t *testing.T) {
	basetest.Long(t)
	rng := rand.New(rand.NewPCG(1, 1))
	tb := begun(t)
	tb.says(tb.aPlay()).Turn(tb.id)
	asked := tb.mails(1).says("roll").mails(1, "Your move").last
	path, packets := filepath.Join(tb.Store.MatchDir(), tb.id.String()+".match"), tb.packets()
	good, err := os.ReadFile(path)
	tb.Check(err)
	summary, log := bytes.Index(good, []byte("summary")), bytes.Index(good, []byte("\npacket"))
	places := []int{bytes.LastIndex(good[:log], []byte(`"`+tb.gus.Address)) + 1}
	for range 150 {
		places = append(places, summary+rng.IntN(log-summary))
	}
	for _, at := range places {
		bad := slices.Clone(good)
		bad[at] ^= 1 << rng.IntN(7)
		tb.Check(os.WriteFile(path, bad, 0o600))
		repairs, err := tb.Client.Repair()
		if tb.Check(err); len(repairs) != 1 || !repairs[0].Rebuilt || repairs[0].Kept != packets {
			t.Fatalf("with %q, the repair gives %+v", bad[at-10:at+10], repairs)
		}
		tb.gets(tb.gus.Reply(asked, runnertest.Answers(asked.Subject, asked.Text)[0])).Turn(tb.id)
		sent := tb.Outgoing()
		if len(sent) != 1 || sent[0].To != tb.gus.Address || tb.packets() <= packets {
			t.Fatalf("with %q, %d packets, and the mail is %v", bad[at-10:at+10], tb.packets(), sent[0].Text)
		}
	}
}

func TestMailWaitsWhileItCouldNotBeNotedAsSent(t *testing.T) {
	tb := begun(t)
	tb.says("board")
	tb.Disk = runnertest.Full{}
	for range 2 {
		if round := tb.Round(t.Context()); round.Err == nil || len(round.Sent) > 0 {
			t.Fatalf("%d mails go, with %v", len(round.Sent), round.Err)
		}
	}
	tb.Disk = runnertest.Volatile{}
	tb.mails(1)
}

func TestABounceIsFoundByItsTokenAndAnAliasIsTheGuest(t *testing.T) {
	tb := begun(t)
	tb.gets("From: mailer-daemon@example.org\nSubject: Undeliverable\n\n550 5.2.2 full\n\nMessage-ID: " +
		"<new@example.org>\n\n" + tb.last.Text)
	if v := tb.View(tb.id); v.Trouble != "550 5.2.2 full" {
		t.Errorf("trouble %q", v.Trouble)
	}
	tb.gus.Address = "Gus+games@example.org"
	tb.says(tb.aPlay()).isAt(table.ToRoll)
}
