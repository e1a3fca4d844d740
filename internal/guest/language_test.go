package guest_test

import (
	"bytes"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ldb/internal/base/lang"
	"ldb/internal/client"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/words/intent"
)

func inviteIn(t *testing.T, code lang.Code, length int) *hosting {
	t.Helper()
	tb := &hosting{Player: runnertest.New(t, "Alice", 3), t: t, gus: runnertest.NewGuest()}
	tb.TextOnly = false
	var err error
	challenge := client.Challenge{Terms: runnertest.Terms(length, packet.Coin), Language: code}
	tb.id, err = tb.Start(string(tb.gus.Address), challenge)
	tb.Check(err)
	return tb.mails(1)
}

var (
	tappedAnswer = regexp.MustCompile(`href="mailto:[^"]*body=([^"]*?)%0D`)
	// english finds words that few English sentences lack, and a message that was not filled in.
	english = regexp.MustCompile(`(?i)(^|\s)(the|you|your|and|with|is|of|to|rolled|reply|points?\b.*lose)\s|\{\pL+\}`)
	markup  = regexp.MustCompile(`<[^>]*>|start\s+with`) // and a command that stays English
)

// links returns the answers that the last mail offers to tap.
func (tb *hosting) links() (answers []string) {
	for _, m := range tappedAnswer.FindAllStringSubmatch(tb.last.HTML, -1) {
		answer, _ := url.QueryUnescape(m[1])
		answers = append(answers, answer)
	}
	return answers
}

func (tb *hosting) isAllIn(code lang.Code, subject string) {
	tb.t.Helper()
	m := tb.last
	raw, err := m.Bytes()
	tb.Check(err)
	lines := strings.Split(strings.TrimSpace(m.Text), "\n")
	if m.Subject != subject || !strings.HasPrefix(subject, "[ldb] ") || !strings.Contains(lines[len(lines)-1], "ldb-") ||
		!bytes.Contains(raw, []byte("Content-Language: "+code.String()+"\r\n")) ||
		!strings.Contains(m.HTML, fmt.Sprintf(`<html lang="%s" dir="%s">`, code, code.Direction())) {
		tb.t.Fatalf("subject %q, want %q\n%s", m.Subject, subject, m.Text)
	}
	all := m.Subject + " " + markup.ReplaceAllString(m.Text+m.HTML, " ")
	if found := english.FindString(all); found != "" && code != lang.English {
		tb.t.Fatalf("%q is left in\n%s", found, m.Text)
	}
	if strings.Contains(m.HTML, ">"+intent.Inert) {
		tb.t.Fatalf("a sentence begins like a command in\n%s", m.Text)
	}
	if i := slices.IndexFunc(lines, func(line string) bool { return intent.IsCommand(line, code) }); i >= 0 {
		tb.t.Fatalf("our own line %q is a command", lines[i])
	}
}

func TestAWholeMatchInEachLanguage(t *testing.T) {
	for _, code := range lang.All() {
		t.Run(code.String(), func(t *testing.T) {
			t.Parallel()
			tb := inviteIn(t, code, 0)
			subject, word := tb.last.Subject, func(key lang.Key) string { return code.List(key)[0] }
			tb.isAllIn(code, subject)
			tb.says(word("word.yes"))
			const illegal = "24/1 24/1"
			detours := []string{word("word.help"), illegal, word("word.resign"), word("word.no"), word("word.manual")}
			for tb.View(tb.id).State != table.Over {
				for tb.View(tb.id).State.MyTurn() {
					tb.Turn(tb.id)
				}
				tb.mails(1).isAllIn(code, subject)
				for _, words := range detours {
					tb.says(words).mails(1).isAllIn(code, subject)
				}
				detours = nil
				if tb.View(tb.id).State == table.Over {
					return
				}
				// As Outlook replies: above a quote without marks.
				answer := tb.links()[0]
				tb.gets(strings.ReplaceAll(tb.gus.Reply(tb.last, answer), "\n> ", "\n"))
				if said := tb.View(tb.id).Received.Text; said != "" && said != illegal {
					t.Fatalf("Alice is told %q", said)
				}
			}
			tb.mails(1).isAllIn(code, subject)
		})
	}
}

func TestAGuestChangesTheLanguageForGood(t *testing.T) {
	tb := inviteIn(t, "de", 3)
	if !slices.Contains(tb.links(), "Français") {
		t.Fatalf("links: %q", tb.links())
	}
	tb.says("Français").mails(1).isAllIn("fr", tb.last.Subject)
	tb.says("Oui").Outgoing()
	tb.Config.Language = "es"
	for address, want := range map[string]lang.Code{string(tb.gus.Address): "fr", "other@example.org": "es"} {
		_, err := tb.Start(address, client.Challenge{Terms: runnertest.Terms(1, packet.Coin)})
		tb.Check(err)
		tb.mails(1).isAllIn(want, tb.last.Subject)
	}
}

func TestALanguageOutlastsACrashAndARestore(t *testing.T) {
	for step, failed := 0, true; failed; step++ {
		tb := inviteIn(t, "de", 1)
		failed = tb.crash([]string{tb.gus.Reply(tb.last, "Türkçe")}, step)
		sent := tb.Outgoing()
		if len(sent) == 0 || sent[len(sent)-1].Language != "tr" {
			t.Fatalf("after a failure at step %d, %d mails and none in Turkish", step, len(sent))
		}
	}
	tb := inviteIn(t, "tr", 3)
	tb.says("evet").Turn(tb.id)
	raw, err := tb.mails(1).last.Bytes()
	tb.Check(err)
	emptied := &hosting{Player: runnertest.New(t, "Alice", 3), t: t, gus: tb.gus, last: tb.last}
	if emptied.gets(string(raw)).says("yardım").mails(1); emptied.last.Language != "tr" {
		t.Errorf("the mail is in %s", emptied.last.Language)
	}
}

func TestChatInAnyScriptArrivesWholeAndWithoutAPhonesSignature(t *testing.T) {
	for code, mail := range map[lang.Code][2]string{
		"ja": {"今日はいい天気ですね。", "iPhoneから送信"}, "fa": {"من می\u200cخواهم چای بخورم", ""},
		"tr": {"Bugün hava çok güzel", "iPhone'umdan gönderildi"}, "el": {"Ωραίος καιρός σήμερα", "Στάλθηκε από το iPhone μου"},
	} {
		tb := inviteIn(t, code, 3)
		tb.says("yes").Turn(tb.id)
		tb.mails(1).says(mail[0] + "\n\n" + mail[1]).mails(1)
		heard := render.Wrap(code.Say("occasion.heard", lang.Text("name", "Alice")), 20)[0]
		if got := tb.View(tb.id).Received.Text; got != mail[0] || !strings.Contains(tb.last.HTML, html.EscapeString(heard)) {
			t.Errorf("Alice is told %q, and Gus:\n%s", got, tb.last.Text)
		}
	}
}
