package guest_test

import (
	"flag"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"ldb/internal/base/basetest"
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

var (
	tags  = regexp.MustCompile(`<[^>]*>`)
	links = regexp.MustCompile(`(?s)<a href="([^"]*)"[^>]*>(.*?)</a>`)
	ends  = regexp.MustCompile(`</(p|div|tr|pre)>`)
)

// asText turns a mail's HTML into text, as an app does that answers in plain text.
func asText(page string) string {
	page = links.ReplaceAllString(strings.ReplaceAll(page, "\n", " "), "$2&lt;$1&gt;")
	return html.UnescapeString(tags.ReplaceAllString(ends.ReplaceAllString(page, "\n"), ""))
}

// asked returns a match in which Gus has been asked for a play, by a mail with a picture.
func asked(t *testing.T) *hosting {
	tb := begun(t)
	tb.TextOnly, tb.Config.BoardURL = false, "https://example.org/board.html"
	return tb.says("auto").mails(1)
}

// fill puts a mail and a play into the blanks of a sample.
func fill(sample string, m *email.Message, play string) string {
	var inWords []string
	for move := range strings.FieldsSeq(play) {
		inWords = append(inWords, "from "+strings.Replace(move, "/", " to ", 1))
	}
	sample = regexp.MustCompile(`(?m)^.*\{QUOTED\}$`).ReplaceAllStringFunc(sample, func(line string) string {
		mark := strings.TrimSuffix(line, "{QUOTED}")
		return mark + strings.ReplaceAll(m.Text, "\n", "\n"+mark)
	})
	persian := strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r - '0' + '۰'
		}
		return r
	}, play)
	return strings.NewReplacer(
		"{MOVE_PERSIAN}", persian, "{FROM}", string(m.To), "{TO}", string(m.From), "{SUBJECT}", m.Subject,
		"{IN_REPLY_TO}", "<"+m.ID+">", "{MOVE}", play,
		"{MOVE_WORDS}", strings.Join(inWords, " and "), "{QUOTED_JOINED}", strings.Join(strings.Fields(m.Text), " "),
		"{QUOTED_HTML}", m.HTML, "{QUOTED_RENDERED}", asText(m.HTML),
	).Replace(sample)
}

func said(v *table.View) (texts []string) {
	for _, remark := range v.Remarks {
		texts = append(texts, remark.Text)
	}
	return texts
}

func TestRepliesAsRealAppsWriteThem(t *testing.T) {
	for name, want := range map[string]struct {
		played bool
		words  string
	}{
		"footer": {true, ""}, "signature-number": {true, "Rufus Okafor\nOkafor Locks, open\n24/7"},
		"bulk-header": {true, ""},
		"long-line":   {true, "We only got back from the lakes last night, hence the silence {MOVE}"},
		"html-hidden": {true, "Wanda"}, "own-text": {true, ""}, "joined-lines": {true, ""}, "in-words": {true, ""},
		"in-a-sentence": {true, "Nice roll! {MOVE} please"}, "keen": {true, "Sounds fun, I'm in"},
		"chat-question": {true, "Are you coming on Sunday?"}, "indented": {true, "My turn:"}, "digits": {true, ""},
		"charset":       {true, "よろしくお願いします"},
		"unmarked-lost": {false, "Which way round do my pieces go?"},
		"wrote-joined":  {false, "Whose turn is it again?"},
		"musing":        {false, "I was going to play {MOVE} but I am not sure yet"},
	} {
		t.Run(name, func(t *testing.T) {
			sample, err := os.ReadFile("../../testdata/replies/" + name + ".eml")
			tb := asked(t)
			if name == "keen" {
				tb = invite(t, 1, runnertest.Terms(5, packet.Coin))
			}
			tb.Check(err)
			before, play := tb.packets(), tb.aPlay()
			v := tb.gets(fill(string(sample), tb.last, play)).View(tb.id)
			if got := strings.Join(said(v), "|"); len(v.Log) > before != want.played ||
				got != fill(want.words, tb.last, play) {
				t.Errorf("%d packets follow, and the host reads %q", len(v.Log)-before, got)
			}
			if !want.played {
				tb.mails(1, map[bool]string{false: "has your message", true: "nothing is played yet"}[name == "musing"])
			}
		})
	}
}

// mangle returns a reply with some words, as some app might write it.
func mangle(rng *rand.Rand, m *email.Message, words string, n int) string {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	quote := pick(m.Text, asText(m.HTML))
	switch rng.IntN(3) {
	case 0:
		quote = strings.Join(strings.Fields(quote), " ")
	case 1:
		quote = strings.Join(render.Wrap(strings.Join(strings.Fields(quote), " "), 30+rng.IntN(50)), "\n")
	}
	mark := pick("", "", "> ", ">", ">> ")
	quote = pick("", "On Tue, 29 Dec 2026 at 18:40, Alice <alice@example.org> wrote:\n", "Alice schrieb:\n\n",
		"---- On Tue, 29 Dec 2026 alice@example.org wrote ----\n\n",
		"From: Alice <alice@example.org>\nSent: Tuesday\nSubject: "+m.Subject+"\n\n",
	) + mark + strings.ReplaceAll(strings.TrimSpace(quote), "\n", "\n"+mark)
	words += pick("", "", "\n\nSent from my iPhone", "\n-- \nGus Guest\n24/7\n0800 12-34")
	body := pick(words+"\n\n"+quote, words+"\n"+quote, quote+"\n\n"+words) + pick("",
		"\n\nThis message is confidential. If you are not the intended "+
			"recipient,\nplease ignore it and do not send it on.")
	header := fmt.Sprintf("From: gus@example.org\nMessage-ID: <%d@example.org>\nIn-Reply-To: <%s>\nContent-Type: text/",
		n, m.ID)
	if rng.IntN(4) == 0 {
		return header + "html; charset=utf-8\n\n<div>" + strings.ReplaceAll(html.EscapeString(body), "\n", "<br>") +
			"</div>"
	}
	return header + "plain; charset=utf-8\n\n" + body + "\n"
}

var manglings = flag.Int("manglings", 150, "how many seeded replies to mangle")

func TestNoManglingChangesWhatAReplySays(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	rng := rand.New(rand.NewPCG(23, 1))
	tb := asked(t)
	restore := runnertest.Backup(t, tb.Config.DataDir)
	plays := runnertest.Answers("", tb.last.Text)
	for n := range *manglings {
		play, chat := plays[rng.IntN(len(plays))], "Which way do I go?"
		words := []string{play, chat, chat + "\n" + play, "I was tempted by " + play}[rng.IntN(4)]
		raw := mangle(rng, tb.last, words, n)
		before := tb.packets()
		v := tb.gets(raw).View(tb.id)
		played, want := "", ""
		if len(v.Log) > before {
			played = v.Match.LastEvent().Play.Book()
		}
		if strings.HasSuffix("\n"+words, "\n"+play) {
			want, words = play, strings.TrimSpace(strings.TrimSuffix(words, play))
		}
		if got := strings.Join(said(v), "|"); played != want || got != words {
			t.Fatalf("reply %d plays %q and says %q:\n%s", n, played, plain.Clip(got, 300), plain.Clip(raw, 900))
		}
		restore()
	}
}

func TestALineIsASignatureOnceItHasClosedSeveralRepliesInARow(t *testing.T) {
	tb := asked(t)
	for i, c := range []struct {
		closing string
		heard   int
	}{{"Nice roll!", 1}, {"Nice roll!", 2}, {"", 2}, {"Nice roll!", 3}, {"Nice roll!", 4}, {"Nice roll!", 4}} {
		if heard := said(tb.says("board\n" + c.closing).mails(1).View(tb.id)); len(heard) != c.heard {
			t.Fatalf("after reply %d, Alice has heard %q", i, heard)
		}
	}
}

func TestAPlayThatWasAskedAboutCountsAfterAYes(t *testing.T) {
	tb := asked(t)
	before, play := tb.last, tb.aPlay()
	tb.says("I was thinking of "+play+" here").mails(1, "nothing is played yet").isAt(table.Waiting)
	asking := tb.last
	tb.gets(tb.gus.Reply(before, "Yes")).isAt(table.Waiting) // written before the question came
	if v := tb.gets(tb.gus.Reply(asking, "Yes\nOops, late again")).View(tb.id); v.Match.LastEvent().Play.Book() != play {
		t.Errorf("%s is not played", play)
	}
}

func TestWhatIsTakenBackOrOnlyAskedIsNeverPlayed(t *testing.T) {
	tb := asked(t)
	restore := runnertest.Backup(t, tb.Config.DataDir)
	asking := tb.last
	for _, words := range []string{
		"{MOVE}\n\nNo wait, ignore that, it is not the intended move at all",
		"{MOVE}\n\nOops, no wait: this private and confidential note has reached you as sent in error",
		"{MOVE}\nOops, sent from my phone by mistake, ignore that",
		"{MOVE}\nNo wait, ignore that, it is the wrong play",
		"Can I do this? {MOVE}", "Is this a legal move? {MOVE}", "Not this. {MOVE}", "Suppose, {MOVE}", "{MOVE}, no",
		"My brother says, {MOVE}. What do you think?", "Don't move yet. {MOVE}, would that work?",
		"{MOVE}, can I do that?",
		"Hmm. {MOVE}. Let me sleep on it.", "{MOVE}\nor the hit, which is better?", "{MOVE}\nI take that back",
		"I am thinking about\n{MOVE}", "{MOVE}\n-- \nGus\nPS I meant 8/7",
	} {
		before := tb.packets()
		for range 2 { // the second time it is still no signature
			tb.gets(tb.gus.Reply(asking, fill(words, asking, tb.aPlay())))
		}
		if tb.packets() != before {
			t.Errorf("%q is played", words)
		}
		restore()
	}
}

func TestAPassThatIsTakenBackLosesNothing(t *testing.T) {
	tb := begun(t)
	tb.says(tb.aPlay()).Do(tb.id, "double")
	asking := tb.mails(1, "take or pass").last
	for _, more := range []string{
		"\n\nNo wait, that is not the intended answer, we take of course", "\nNo, I take", "\nNo, I take",
		"\n\nOops, that was sent from the phone by mistake. I take", "\n\njust kidding", "\nme the salt",
	} {
		if v := tb.gets(tb.gus.Reply(asking, "pass"+more)).View(tb.id); v.Match.Phase != match.Doubled {
			t.Fatalf("pass%q is carried out", more)
		}
	}
	tb.gets(tb.gus.Reply(asking, "Hi Alice\n\nDown with a virus all week, so sorry for the slow reply\n\ntake"))
	tb.mails(1, "nothing is done yet").says("take\n\nAnd my office adds this line").isAt(table.ToMove)
}

func TestAPlayInOurOwnWordsIsNoQuote(t *testing.T) {
	tb := asked(t)
	restore := runnertest.Backup(t, tb.Config.DataDir)
	for _, play := range runnertest.Answers("", tb.last.Text) {
		moves := strings.Fields(strings.NewReplacer("*", "").Replace(play))
		words := "First " + strings.ReplaceAll(strings.Join(moves, ", and then "), "/", " to ")
		before := tb.packets()
		if tb.says(words); tb.packets() == before {
			t.Errorf("%q is not played", words)
		}
		restore()
	}
}

func TestAShortNoticeBelowTheQuoteIsNoDoubt(t *testing.T) {
	for _, notice := range []string{
		"Acme Ltd. Not the intended recipient? Ignore this message.", "Sent in error? Please ignore it.",
	} {
		tb := begun(t)
		tb.gets(tb.gus.Reply(tb.last, tb.aPlay()) + "\n" + notice + "\n").isAt(table.ToRoll)
	}
}
