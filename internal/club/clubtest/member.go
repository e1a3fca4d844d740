package clubtest

import (
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/mail/email"
	"ldb/internal/runner/runnertest"
)

// Who returns the club's name for the member.
func (m *Member) Who() book.Who { return book.Who(m.Address) }

// Last returns the latest mail that the member has got.
func (m *Member) Last() *email.Message {
	if len(m.Got) == 0 {
		return &email.Message{From: Address}
	}
	return m.Got[len(m.Got)-1]
}

// Words returns the latest mail's subject and text, on one line.
func (m *Member) Words() string {
	return strings.Join(strings.Fields(m.Last().Subject+" "+m.Last().Text), " ")
}

// Stranger returns someone who has not joined.
func (w *World) Stranger(name string) *Member {
	first, _, _ := strings.Cut(strings.ToLower(name), " ")
	m := &Member{Guest: &runnertest.Guest{Name: name, Address: plain.Address(first + "@example.org")}}
	w.Members = append(w.Members, m)
	return m
}

// Guest returns a member who has joined by ordinary mail.
func (w *World) Guest(name string) *Member {
	w.tb.Helper()
	m := w.Stranger(name)
	w.Say(m, "join")
	w.Say(m, "yes")
	return m
}

// Player returns a member who has joined with ldb.
func (w *World) Player(name string) *Member {
	w.tb.Helper()
	m := w.Stranger(name)
	m.LDB = runnertest.New(w.tb, name, 0)
	m.LDB.Config.MyAddress = m.Address
	w.Say(m, "join")
	return m
}

// Write sends the club some words: a command from ldb, or a reply to the last mail.
func (w *World) Write(m *Member, words string) {
	w.tb.Helper()
	if m.LDB == nil {
		w.Post(m, m.Reply(m.Last(), words))
		return
	}
	m.LDB.Time = w.Time
	w.Check(m.LDB.Clubs.Command(Address, words))
	w.flush(m)
}

// Say is [World.Write], and returns the words of the last mail that comes back.
func (w *World) Say(m *Member, words string) string {
	w.tb.Helper()
	w.Write(m, words)
	w.Settle()
	return m.Words()
}

// collect returns a member's unread mail, which their ldb takes in.
func (w *World) collect(m *Member) (unread []*email.Message) {
	w.tb.Helper()
	unread, m.read = m.Got[m.read:], len(m.Got)
	if m.LDB != nil {
		m.LDB.Time = w.Time
		w.Check(m.LDB.Read(unread...).Err())
	}
	return unread
}

func (w *World) flush(m *Member) {
	w.tb.Helper()
	for _, message := range m.LDB.Outgoing() {
		raw, err := message.Bytes()
		w.Check(err)
		if message.To != Address {
			w.tb.Fatalf("%s writes to %s, not through the club", m.Name, message.To)
		}
		w.Post(m, string(raw))
	}
}

// Move has all who are there read their mail, and take each turn that is theirs.
func (w *World) Move() {
	w.tb.Helper()
	for _, m := range w.Members {
		switch {
		case m.Absent:
		case m.LDB == nil:
			w.answer(m)
		default:
			w.collect(m)
			list, err := m.LDB.List()
			w.Check(err)
			for _, s := range list {
				for s.State.MyTurn() && m.LDB.Turn(s.ID) {
					continue
				}
			}
			w.flush(m)
		}
	}
}

func (w *World) answer(m *Member) {
	for _, letter := range w.collect(m) {
		switch answers := runnertest.Answers(letter.Subject, letter.Text); {
		case len(answers) == 0:
		case w.Choose != nil:
			w.Post(m, m.Reply(letter, w.Choose(letter)))
		default:
			w.Post(m, m.Reply(letter, answers[0]))
		}
	}
}
