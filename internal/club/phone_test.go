package club_test

import (
	"testing"

	"ldb/internal/club/clubtest"
	"ldb/internal/runner/runnertest"
)

func TestAMemberPlaysFromThePhone(t *testing.T) {
	w := clubtest.New(t, 1)
	ann := w.Player("Ann")
	phone := &runnertest.Guest{Address: "phone@example.net"}
	ann.LDB.Config.Phone = phone.Address
	ann.LDB.MailTurns()
	w.Write(ann, "challenge computer 1 hypergammon")
	replies := 0
	for read := 0; replies < 200; {
		w.Check(w.Try())
		ann.LDB.Read(ann.Got[read:]...)
		read = len(ann.Got)
		sent := ann.LDB.Outgoing()
		if len(sent) == 0 {
			break
		}
		for _, m := range sent {
			raw, _ := m.Bytes()
			if answers := runnertest.Answers(m.Subject, m.Text); m.To != phone.Address {
				w.Post(ann, string(raw))
			} else if replies++; len(answers) > 0 {
				ann.LDB.ReadRaw(phone.Reply(m, answers[0]))
			}
		}
	}
	if finished, _ := ann.LDB.History(""); len(finished) != 1 || finished[0].Abandoned || replies == 0 {
		t.Errorf("%+v after %d replies", finished, replies)
	}
}
