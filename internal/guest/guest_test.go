package guest_test

import (
	"fmt"
	"html"
	"mime"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ldb/internal/base/lang"
	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/matfile"
	"ldb/internal/mail/email"
	"ldb/internal/mail/reply"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/words/intent"
	"ldb/internal/words/tell"
)

// A hosting is Alice, her guest and their match.
type hosting struct {
	*runnertest.Player
	t    *testing.T
	gus  *runnertest.Guest
	id   packet.ID
	last *email.Message // that Gus got
}

func invite(t *testing.T, seed byte, terms packet.Terms) *hosting {
	tb := &hosting{Player: runnertest.New(t, "Alice", seed), t: t, gus: runnertest.NewGuest()}
	var err error
	tb.id, err = tb.Start(string(tb.gus.Address), client.Challenge{Terms: terms})
	tb.Check(err)
	tb.mails(1)
	return tb
}

// begun returns a match in which Gus has been asked for a play.
func begun(t *testing.T) *hosting {
	tb := invite(t, 1, runnertest.Terms(5, packet.Coin))
	tb.says("Yes, I accept!")
	tb.Turn(tb.id)
	tb.mails(1, "Your move")
	return tb
}

// mails checks how many mails go out, and what the last one holds.
func (tb *hosting) mails(n int, wants ...string) *hosting {
	tb.t.Helper()
	sent := tb.Outgoing()
	if len(sent) != n {
		tb.t.Fatalf("%d mails, want %d", len(sent), n)
	}
	if n > 0 {
		tb.last = sent[n-1]
	}
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(tb.last.Subject+" "+tb.last.Text), " "), want) {
			tb.t.Fatalf("no %q in %s\n%s", want, tb.last.Subject, tb.last.Text)
		}
	}
	return tb
}

func (tb *hosting) gets(raw string) *hosting {
	tb.t.Helper()
	tb.Check(tb.ReadRaw(raw).Err())
	return tb
}

func (tb *hosting) says(words string) *hosting {
	tb.t.Helper()
	return tb.gets(tb.gus.Reply(tb.last, words))
}
func (tb *hosting) aPlay() string { return runnertest.Answers(tb.last.Subject, tb.last.Text)[0] }
func (tb *hosting) packets() int  { return len(tb.View(tb.id).Log) }

func (tb *hosting) isAt(want table.State) {
	tb.t.Helper()
	if got := tb.View(tb.id).State; got != want {
		tb.t.Fatalf("Alice is at %s, want %s", got, want)
	}
}

func TestAWholeMatchIsRecordedLikeAnyOther(t *testing.T) {
	tb := invite(t, 2, runnertest.Terms(0, packet.Strict))
	for tb.View(tb.id).State != table.Over {
		tb.says(tb.aPlay())
		for tb.View(tb.id).State.MyTurn() {
			tb.Turn(tb.id)
		}
		tb.TextOnly = tb.View(tb.id).State != table.Over
		tb.mails(1)
		for line := range strings.Lines(tb.last.Text) {
			if isCommand(line) {
				t.Fatalf("our own line %q is a command", line)
			}
		}
		if packet.Present([]byte(tb.last.Text)) {
			t.Fatal("a guest got a packet")
		}
	}
	v := tb.View(tb.id)
	r, err := exchange.Audit(tb.last.Files[1].Data)
	tb.Check(err)
	f, err := matfile.Read(tb.last.Files[0].Data)
	tb.Check(err)
	sealed, err := seal.Check(r.Packets, r.Last())
	scores, _ := tb.Scores()
	people, _ := tb.People()
	if sealed != seal.Good || f.Match.Score != v.Score || f.Names[1] != "Gus Guest" || scores[0].Points != v.Score || len(people.All()) > 0 {
		t.Errorf("seal %q, %v; .mat %v; scores %+v; %d people", sealed, err, f.Match.Score, scores, len(people.All()))
	}
	tb.says("Thanks for the game!").mails(1, "Alice has your message")
	if got := tb.View(tb.id).Received.Text; got != "Thanks for the game!" {
		t.Errorf("got %q", got)
	}
}

func TestTheFirstAnswerDecides(t *testing.T) {
	for _, ldbFirst := range []bool{true, false} {
		tb, gus := invite(t, 1, runnertest.Terms(3, packet.Coin)), runnertest.New(t, "Gus", 1)
		gus.Read(tb.last)
		gus.Do(tb.id, "accept")
		if ldbFirst {
			tb.Read(gus.Outgoing()...)
			tb.says("yes")
		} else if report := tb.says("yes").Read(gus.Outgoing()...); len(report.Problems) != 1 {
			t.Errorf("problems: %v", report.Problems)
		}
		if v := tb.View(tb.id); (v.Against == table.Remote) != ldbFirst || len(v.Log) < 2 {
			t.Errorf("ldb first %v: %+v", ldbFirst, v.Summary)
		}
	}
}

func TestAnyOneTokenIsEnough(t *testing.T) {
	const header = "From: gus@example.org\nMessage-ID: <1@x>\n"
	for name, write := range map[string]func(m *email.Message, token string) string{
		"subject": func(_ *email.Message, token string) string {
			return header + "Subject: [ldb] " + token + "\n\nyes\n"
		},
		"encoded subject": func(_ *email.Message, token string) string {
			return header + "Subject: " + mime.BEncoding.Encode("koi8-r", "\xef\xd4\xd7: "+token) + "\n\nyes\n"
		},
		"references": func(m *email.Message, _ string) string {
			return header + "References: <x@y>\n <" + m.Marker + ">\n\nyes\n"
		},
		"in-reply-to": func(m *email.Message, _ string) string {
			return header + "In-Reply-To: <" + m.ID + ">\n\nyes\n"
		},
		"a cut quote": func(m *email.Message, _ string) string {
			return header + "\nyes\n| " + strings.ReplaceAll(m.Text, "\n", "\n| ")
		},
		"a paste": func(_ *email.Message, token string) string { return "yes " + token },
	} {
		tb := invite(t, 1, runnertest.Terms(3, packet.Coin))
		v := tb.gets(write(tb.last, strings.TrimSuffix(tb.last.Marker, "@ldb.invalid"))).View(tb.id)
		if sealed, _ := seal.Check(v.Log, nil); v.Against != table.Guest ||
			(sealed == seal.Unsealed) != (name == "a paste") {
			t.Errorf("%s: %+v, seal %q", name, v.Against, sealed)
		}
	}
}

func TestRobotsForgersAndOurOwnMailAreIgnored(t *testing.T) {
	tb := begun(t)
	before, token := tb.packets(), strings.TrimSuffix(tb.last.Marker, "@ldb.invalid")
	forged := token[:len(token)-4] + "aaaa"
	own, _ := tb.last.Bytes()
	for _, raw := range []string{
		"Auto-Submitted: auto-replied\n" + tb.gus.Reply(tb.last, tb.aPlay()),
		"List-Id: <x.example>\n" + tb.gus.Reply(tb.last, tb.aPlay()),
		strings.ReplaceAll(tb.gus.Reply(tb.last, tb.aPlay()), token, forged),
		"From: gus@example.org\n\n" + tb.aPlay(),
		string(own), tb.last.Text, "From: alice@example.org\n\n" + tb.last.Text,
	} {
		tb.gets(raw).mails(0)
		if v := tb.View(tb.id); len(v.Log) != before || len(v.Remarks) > 1 || v.Held != nil {
			t.Fatalf("this did something:\n%s", raw)
		}
	}
}

func TestAnotherAddressWaitsForTheHost(t *testing.T) {
	tb := begun(t)
	tb.says("auto").mails(1)
	tb.gus.Address = "gus@work.example"
	tb.says("resign").mails(0).Do(tb.id, "ignore")
	tb.says(tb.aPlay()).mails(0).isAt(table.Waiting)
	if warning := tell.Warning(tb.View(tb.id)); !strings.Contains(warning, "gus@work.example") {
		t.Errorf("warning %q", warning)
	}
	tb.Do(tb.id, "allow")
	tb.Turn(tb.id)
	if tb.mails(1).says(tb.aPlay()).isAt(table.ToRoll); tb.last.To != "gus@example.org" {
		t.Errorf("mail went to %s", tb.last.To)
	}
}

func TestEachLateReplyGetsTheBoard(t *testing.T) {
	tb := begun(t)
	tb.says("auto").mails(1)
	old, play := tb.last, tb.aPlay()
	first := tb.gus.Reply(old, play)
	tb.gets(first).Turn(tb.id)
	before := tb.mails(1).packets()
	tb.gets(first).mails(0)
	tb.gets(tb.gus.Reply(old, tb.aPlay())).mails(1, "an earlier mail", "What do you play?")
	tb.gets(tb.gus.Reply(old, "resign")).mails(1, "an earlier mail")
	tb.gets(tb.gus.Reply(old, "help")).mails(1, "The word STOP")
	if tb.packets() != before {
		t.Error("a late reply was played")
	}
}

func TestUnreadableRepliesAreAnsweredThreeTimesAndShown(t *testing.T) {
	tb := begun(t)
	for range intent.MaxMisses {
		tb.says("<b>24/1</b>").mails(1, "no line of it is a play", "+ "+tb.aPlay())
	}
	v := tb.says("24/1\x1b[2J").mails(0).View(tb.id)
	if !strings.Contains(v.Notice, "stopped asking") || v.Received.Text != "24/1 [2J" || !v.Unread {
		t.Errorf("notice %q, received %q", v.Notice, v.Received.Text)
	}
	if v := tb.says("+ " + tb.aPlay()).View(tb.id); v.State != table.ToRoll || v.Notice != "" {
		t.Errorf("state %s, notice %q", v.State, v.Notice)
	}
}

func TestAMessageIsAcknowledgedButNotARobotsRepeats(t *testing.T) {
	tb := begun(t)
	for day := range intent.MaxMisses + 2 {
		v := tb.says(fmt.Sprint("I am away for ", day, " days")).
			mails(1, "Alice has your message. It is still your turn.").View(tb.id)
		if v.Notice != "" || !strings.Contains(v.Received.Text, "away") {
			t.Errorf("notice %q, received %q", v.Notice, v.Received.Text)
		}
	}
	for _, answers := range []int{1, 1, 0, 0} {
		tb.says("Your ticket has been received").mails(answers)
	}
}

func TestAnswersToOneGuestHaveADailyLimit(t *testing.T) {
	tb := begun(t)
	first := tb.last
	_, err := tb.Start(string(tb.gus.Address), tb.NewChallenge())
	tb.Check(err)
	tb.mails(1)
	for i := range intent.MaxAnswers {
		tb.gets(tb.gus.Reply([]*email.Message{first, tb.last}[i%2], "board"))
		tb.Outgoing()
	}
	tb.says("help").mails(0)
	tb.Time = tb.Time.Add(config.Day)
	tb.says("help").mails(1)
}

func TestManualDoublingAndResigning(t *testing.T) {
	tb := begun(t)
	tb.says(tb.aPlay() + "\nManual").mails(0).Turn(tb.id)
	tb.mails(1, "roll or double").says("Double!").mails(0).isAt(table.Doubled)
	tb.Do(tb.id, "take")
	tb.mails(1, "Alice took the double", "Your move")
	question := tb.last
	tb.says("resign backgammon").mails(1, "Do you resign a backgammon, and lose 6 points?")
	confirmation := tb.last
	tb.gets(tb.gus.Reply(question, "yes")).mails(1, "does not answer").isAt(table.Waiting)
	tb.says("no").mails(1, "What do you play?").gets(tb.gus.Reply(confirmation, "yes")).mails(1).isAt(table.Waiting)
	tb.says("resign backgammon").mails(1).says("Yes").mails(1, "Alice won, 6-0", "The secret").isAt(table.Over)
}

// stopped returns a match whose guest has said stop, with a second match and an open invitation.
func stopped(t *testing.T) (tb *hosting, playing *email.Message, second, invitation packet.ID) {
	tb = begun(t)
	playing = tb.last
	start := func() packet.ID {
		id, err := tb.Start(string(tb.gus.Address), tb.NewChallenge())
		tb.Check(err)
		tb.mails(1)
		return id
	}
	second = start()
	tb.says("yes").Outgoing()
	invitation = start()
	tb.gets(tb.gus.Reply(playing, "Please stop sending me these emails!")).mails(1,
		"the last mail", "your 2 unfinished matches", "a forfeit", "costs you 6 points")
	return tb, playing, second, invitation
}

func TestStopEndsTheMailAndCostsNothing(t *testing.T) {
	tb, playing, second, invitation := stopped(t)
	for _, words := range []string{"stop", "ok", "Yes, and thanks for the game", "no\nstop"} {
		tb.says(words).mails(0)
	}
	tb.gets(tb.gus.Reply(playing, "no")).mails(0)
	tb.gets(strings.Replace(tb.gus.Reply(playing, "board"), "12:00:00", "11:00:00", 1)).mails(0)
	tb.Turn(second)
	tb.Time = tb.Time.Add(20 * config.Day)
	tb.mails(0).isAt(table.Waiting)
	if v := tb.View(invitation); !v.Abandoned || v.Left != "" || tb.View(second).State == table.Over {
		t.Errorf("the invitation is %+v, and the second match at %s", v.Result, tb.View(second).State)
	}
	if _, err := tb.Start("GUS@example.org", tb.NewChallenge()); err == nil {
		t.Error("a new invitation goes out")
	}
}

func TestAYesAfterStopLeavesEveryMatch(t *testing.T) {
	tb, playing, second, _ := stopped(t)
	tb.says("I resign").mails(0).says("Yes, I leave").mails(0)
	if score := tb.View(tb.id).Score; score != [2]int{3, 0} {
		t.Errorf("the score is %v", score)
	}
	if first, other := tb.View(tb.id).Left, tb.View(second).Left; first != table.Them || other != table.Them {
		t.Errorf("%q and %q have left", first, other)
	}
	tb.Do(tb.id, "delete")
	tb.mails(0).gets(tb.gus.Reply(playing, "help")).mails(1)
	_, err := tb.Start(string(tb.gus.Address), tb.NewChallenge())
	tb.Check(err)
}

func TestANoOrAPlayAfterStopPlaysOn(t *testing.T) {
	tb, _, _, _ := stopped(t)
	last := tb.last
	tb.says("No").mails(2).gets(tb.gus.Reply(last, "yes")).isAt(table.Waiting)

	tb, playing, _, _ := stopped(t)
	tb.gets(tb.gus.Reply(playing, runnertest.Answers(playing.Subject, playing.Text)[0])).mails(1).isAt(table.ToRoll)
}

func TestDecliningLeavingAndASeries(t *testing.T) {
	tb := invite(t, 1, runnertest.Terms(3, packet.Coin))
	tb.says("Who is this?").mails(1, "YES or NO").says("No thanks").mails(0)
	if got := tell.Status(tb.View(tb.id)); !strings.Contains(got, "declined") {
		t.Error(got)
	}
	tb = begun(t)
	tb.TextOnly = false
	tb.Do(tb.id, "delete")
	tb.mails(1, "Alice has left the match", "is attached", "The secret").says("13/7").mails(1, "earlier mail")

	series := runnertest.Terms(0, packet.Coin)
	series.Permanent = true
	tb = invite(t, 1, series)
	if !tb.says("yes").View(tb.id).State.MyTurn() {
		tb.mails(1).says(tb.aPlay())
	}
	tb.Do(tb.id, "concede backgammon")
	tb.mails(2)
	if v := tb.View(tb.id.Next()); len(v.Log) != 1 || v.Against != table.Remote {
		t.Errorf("the next match is %+v", v.Summary)
	}
}

func TestNobodysWordsBecomeMarkupHeadersOrCommands(t *testing.T) {
	const nasty = `<script>"&`
	tb := invite(t, 1, runnertest.Terms(5, packet.Coin))
	tb.TextOnly, tb.Config.MyName, tb.gus.Name = false, nasty, `=?utf-8?q?Gus=0D=0ABcc=3A_x=1B?=`
	tb.says("yes").Turn(tb.id)
	_, err := tb.Act(tb.View(tb.id), table.Action{
		Verb: table.Say, Comment: strings.Repeat("x", 40) + " pass " + strings.Repeat("y", 40) + nasty,
	})
	tb.Check(err)
	tb.mails(1, "pass")
	if slices.ContainsFunc(strings.Split(tb.last.Text, "\n"), isCommand) {
		t.Errorf("a line is a command:\n%s", tb.last.Text)
	}
	first := tb.last
	tb.says("13/7 <img src=x>").mails(1)
	for _, m := range []*email.Message{first, tb.last} {
		raw, err := m.Bytes()
		if err != nil || len(raw) > 100_000 || strings.Contains(m.HTML, "<script") || strings.Contains(m.HTML, "<img src=x") {
			t.Errorf("%d bytes, %v:\n%s", len(raw), err, m.HTML)
		}
	}
	if name := tb.View(tb.id).Opponent.Name; name != "Gus  Bcc: x " ||
		first.Pictures[0].Name == tb.last.Pictures[0].Name {
		t.Errorf("name %q, pictures %s", name, first.Pictures[0].Name)
	}
}

func TestEveryLinkWorksAndTheHTMLQuotedSaysNothing(t *testing.T) {
	tb := begun(t)
	tb.TextOnly = false
	tb.says("board").mails(1)
	parsed := reply.Parse([]byte("Content-Type: text/html\n\n" + tb.last.HTML))
	quoted := parsed.Words(reply.Ours{})
	if i := slices.IndexFunc(quoted.Lines, isCommand); i >= 0 {
		t.Errorf("our own line %q is a command", quoted.Lines[i])
	}
	links := regexp.MustCompile(`href="([^"]+)"`).FindAllStringSubmatch(tb.last.HTML, -1)
	if want := len(runnertest.Answers(tb.last.Subject, tb.last.Text)) + 2 + len(lang.All()) - 1; len(links) != want {
		t.Fatalf("%d links, want %d", len(links), want)
	}
	link, err := url.Parse(html.UnescapeString(links[1][1]))
	tb.Check(err)
	query := link.Query()
	tb.gets("From: gus@example.org\nSubject: " + query.Get("subject") + "\n\n" + query.Get("body") + "\n\nSent from my iPhone\n")
	play, _, _ := strings.Cut(query.Get("body"), "\r")
	last := tb.View(tb.id).Match.LastEvent()
	if link.Opaque != "alice@example.org" || last.Play.Book() != play || last.Comment != "" {
		t.Errorf("%v gave %+v", link, last)
	}
}

func TestWordsAroundATappedAnswerAreRead(t *testing.T) {
	for _, typed := range []struct{ kind, form, comment string }{
		{"plain", "Hi Alice\n\nGood game.\n\nHow are you?\n\nSee you Sunday.\n\nAll well here.\n\n%s", "Sunday"},
		{"plain", "%s nice roll", "nice roll"},
		{"html", "<div><div><p>Hi Alice</p></div><div><p><br></p></div><div><p>%s</p></div></div>", "Hi Alice"},
	} {
		tb := begun(t)
		tb.TextOnly = false
		tb.says("board").mails(1)
		links := regexp.MustCompile(`href="([^"]+)"`).FindAllStringSubmatch(tb.last.HTML, -1)
		link, err := url.Parse(html.UnescapeString(links[1][1]))
		tb.Check(err)
		body := strings.TrimSpace(link.Query().Get("body"))
		play, _, _ := strings.Cut(body, "\r")
		if typed.kind == "html" {
			body = strings.ReplaceAll(body, "\r\n", "</p></div><div><p>")
		}
		tb.gets("From: gus@example.org\nSubject: " + link.Query().Get("subject") +
			"\nContent-Type: text/" + typed.kind + "\n\n" + fmt.Sprintf(typed.form, body))
		last := tb.View(tb.id).Match.LastEvent()
		if last.Play.Book() != play || !strings.Contains(last.Comment, typed.comment) {
			t.Errorf("%q gave %s with %q", typed.form, last.Play.Book(), last.Comment)
		}
	}
}

func TestABounceShows(t *testing.T) {
	tb := begun(t)
	raw, _ := tb.last.Bytes()
	tb.gets("Return-Path: <>\nContent-Type: multipart/report; boundary=b\n\n--b\n\nAction: failed\nStatus: 5.1.1\n--b\nContent-Type: message/rfc822\n\n" + string(raw))
	if v := tb.mails(0).View(tb.id); v.Trouble != "5.1.1" {
		t.Errorf("trouble %q", v.Trouble)
	}
	tb.Do(tb.id, "resend")
	tb.mails(1, "What do you play?")
}

func TestAGuestBeaversOnlyWithoutDoubt(t *testing.T) {
	for _, mode := range []packet.DiceMode{packet.Coin, packet.Strict} {
		terms := runnertest.Terms(0, mode)
		terms.Beavers = true
		tb := invite(t, 1, terms).says("yes")
		for tb.View(tb.id).State != table.ToRoll {
			if tb.View(tb.id).State.MyTurn() {
				tb.Turn(tb.id)
			} else {
				tb.mails(1).says(tb.aPlay())
			}
		}
		tb.Do(tb.id, "double")
		tb.mails(1, "BEAVER").says("beaver\nsorry, I meant pass").mails(1, "nothing is done yet").isAt(table.Waiting)
		tb.says("Beaver!").isAt(table.Doubled)
		if v := tb.Do(tb.id, "take"); v.Match.Cube != 4 || v.Match.Owner == v.Viewpoint.Seat ||
			v.State != table.ToMove && v.State != table.ToRoll {
			t.Errorf("%s: the cube is %d, and Alice is at %s", mode, v.Match.Cube, v.State)
		}
	}
}

// doubled returns a match in which Gus has been asked to take or pass.
func doubled(t *testing.T) *hosting {
	tb := begun(t)
	tb.says(tb.aPlay()).Do(tb.id, "double")
	return tb.mails(1, "take or pass")
}

func TestOnlyTheGamesOwnWordsPassAtOnce(t *testing.T) {
	for replies, lost := range map[string]bool{
		"pass": true, "drop": true, "No!|pass": true, "No!|yes": true, "I decline|I decline": true,
		"No!": false, "I decline": false, "No!|No!": false, "No!|take": false, "No!|I accept": false, "No!|ok": false,
		"No!|Yes, what a roll": false,
	} {
		tb := doubled(t)
		for i, words := range strings.Split(replies, "|") {
			if i > 0 {
				tb.mails(1, "Do you pass the double, and lose 1 point?")
			}
			tb.says(words)
		}
		if score := tb.View(tb.id).Score; (score[0] == 1) != lost {
			t.Errorf("after %q the score is %v", replies, score)
		}
	}
}

func TestAYesToTheDoubleItselfStillTakes(t *testing.T) {
	tb := doubled(t)
	question := tb.last
	tb.says("no").mails(1).gets(tb.gus.Reply(question, "yes"))
	if v := tb.View(tb.id); v.Match.Cube != 2 || v.Score != [2]int{} {
		t.Errorf("the cube is %d at %v", v.Match.Cube, v.Score)
	}
}

func TestAClaimTellsTheGuestAndGivesWayToAnEarlierReply(t *testing.T) {
	for _, earlier := range []bool{true, false} {
		tb := begun(t)
		question, play := tb.last, tb.aPlay()
		for range exchange.ClaimReminders {
			tb.Time = tb.Time.Add(8 * config.Day)
			tb.mails(1, "can claim it")
		}
		tb.Time = tb.Time.Add(7 * config.Day)
		tb.Do(tb.id, "claim")
		tb.mails(1, "You lost by forfeit", "has claimed the match", "The secret")
		reply := tb.gus.Reply(question, play)
		if !earlier {
			reply = strings.Replace(reply, "Thu, 1 Jan", "Sun, 1 Mar", 1)
		}
		if v := tb.gets(reply).View(tb.id); v.Claimed == earlier || v.State.MyTurn() != earlier {
			t.Errorf("earlier %v: %+v", earlier, v.Summary)
		}
	}
}

func TestAGuestWhoSaidStopIsClaimedFromWithoutMail(t *testing.T) {
	tb, _, _, _ := stopped(t)
	tb.Time = tb.Time.Add(exchange.ClaimDays * config.Day)
	if v := tb.mails(0).Do(tb.id, "claim"); v.Left != table.Them {
		t.Errorf("%+v", v.Result)
	}
	tb.mails(0)
}

func TestAGuestOffersOnceInATurnAndTheDaysAddUp(t *testing.T) {
	tb := begun(t)
	pass := func(days int) {
		for range days {
			tb.Time = tb.Time.Add(config.Day)
			if sent := tb.Outgoing(); len(sent) > 0 {
				tb.last = sent[0]
			}
		}
	}
	pass(20)
	tb.says("resign").mails(1).says("yes").isAt(table.Conceded)
	tb.Do(tb.id, "decline")
	tb.mails(1).says("resign").mails(1, "has been declined on this turn").isAt(table.Waiting)
	pass(10)
	tb.Do(tb.id, "claim")
}

func isCommand(line string) bool { return intent.IsCommand(line, lang.English) }
