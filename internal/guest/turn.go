package guest

import (
	"cmp"
	"net/mail"
	"time"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
	"ldb/internal/words/intent"
)

// A turn is the change that one reply makes to its match.
type turn struct {
	*client.Tx
	desk   *Desk
	seat   match.Seat
	events []table.Event

	wantsRematch bool
}

func (t *turn) sitter() *table.Seat { return &t.Match.Seats[t.seat] }
func (t *turn) visit() *visit.Visit { return t.sitter().Visit }

func (t *turn) rules() visit.Rules { return t.Match.Rules(t.seat) }

func (t *turn) tell(kind table.EventKind, text string) {
	t.events = append(t.events, table.Event{Kind: kind, Match: t.Match.ID, Text: text})
}

// notify tells the store's owner something, now and when the match is next opened.
func (t *turn) notify(text string) {
	t.Match.Seats[t.Match.Home()].Notice = text
	t.tell(table.Replied, text)
}

// respond carries out a reply that is known to be the seat's.
func (t *turn) respond(r visit.Reply) error {
	r.Language = t.Language(t.sitter().MailAddress())
	if open, err := t.place(&r); !open || err != nil {
		return err
	}
	t.liftClaim(r)
	if spent, err := t.heedStop(r); spent || err != nil {
		return err
	}
	return t.carryOut(r, intent.Of(t.View(t.seat), r, t.answersToday()))
}

// liftClaim lets a match go on if its host's claim has crossed the guest's answer.
func (t *turn) liftClaim(r visit.Reply) {
	m, v := t.Match, t.visit()
	if !m.Claimed() || !t.rules().TellsHost || r.Question < v.Question().First || !intent.WantsMail(r) {
		return
	}
	written, err := mail.ParseDate(r.Yes.Date)
	if err == nil && exchange.Crosses(m.Quit, written, t.arrival(r)) {
		m.LiftClaim()
		v.Reopen()
		v.Owe(visit.ForBoard, "")
		t.tell(table.Replied, table.ClaimLifted)
	}
}

// arrival returns when a reply came.
func (t *turn) arrival(r visit.Reply) time.Time {
	written, _ := mail.ParseDate(r.Yes.Date) // one without a date says nothing against its writer
	return t.Match.Arrival(r.Stamp, written, t.Now)
}

// answersToday counts the mails that have only answered this address today, in all current matches.
func (t *turn) answersToday() (n int) {
	if !t.rules().TellsHost { // a club has a limit of its own
		return 0
	}
	current, _ := t.desk.store.Current() // a damaged match answers nobody
	for _, s := range current {
		if s.Opponent.Address.Is(t.sitter().Address) {
			n += s.Visitor.Answers.On(t.Now)
		}
	}
	return n
}

func (t *turn) carryOut(r visit.Reply, response intent.Response) error {
	m, v, other := t.Match, t.visit(), &t.Match.Seats[t.seat.Other()]
	had, ended := m.Len(), m.Ended()
	*v = response.Visit
	if response.Notice != "" && !t.rules().CarriesAll {
		t.notify("A reply from your phone could not be read, so the turn still waits.")
	} else {
		other.Notice = cmp.Or(response.Notice, other.Notice)
		t.tell(table.Replied, response.Notice)
	}
	if response.Order.Verb != "" {
		_ = t.Act(t.seat, response.Order) // the next mail tells whether it is on
	}
	if response.Language != "" {
		if err := t.Speak(t.sitter().MailAddress(), response.Language); err != nil {
			return err
		}
	}
	if response.Rematch {
		t.askForRematch()
	}
	if action := response.Action; action.Verb != "" {
		action.Comment = response.Words
		if err := t.act(r, action); err != nil {
			return err
		}
		v.Answered(had)
		t.sitter().Trouble, other.Notice = "", ""
	}
	if m.Len() > had || m.Ended() != ended {
		m.MakeNews(t.seat.Other())
		t.events = append(t.events, m.Progress(had, had)...)
	} else {
		t.passOn(response.Words)
	}
	if response.Action.Verb != "" && !t.rules().CarriesAll {
		t.notify(table.PlayedByMail)
	}
	return nil
}

func (t *turn) act(r visit.Reply, a table.Action) error {
	t.sitDown()
	t.Match.Answered(t.arrival(r))
	if a.Verb == table.Accept && !t.Match.Begun() && t.sitter().Signer == table.Guest {
		return t.accept(r, a.Comment)
	}
	return t.Act(t.seat, a)
}

// sitDown gives the seat of an open invitation to the guest who has answered it.
func (t *turn) sitDown() {
	if s := t.sitter(); s.Signer == table.Remote {
		s.Signer = table.Guest
		s.Key = t.Keys.For(t.Match, t.seat).Key()
	}
}

// accept notes a guest's yes. Once every guest has given one, it writes their
// first packets, with dice that follow from their own mail.
func (t *turn) accept(r visit.Reply, comment string) error {
	m := t.Match
	t.sitter().Name = cmp.Or(t.sitter().Name, r.Name)
	t.visit().Agree(r.Yes)
	var yeses [2]packet.Yes
	for seat := m.Writer(); seat < match.Nobody; seat++ {
		yes, agreed := m.Seats[seat].Visit.Agreed()
		if !agreed {
			return nil
		}
		yeses[seat] = yes
	}
	for seat := m.Writer(); seat < match.Nobody; seat++ {
		f := m.Introduction(seat)
		f.Yes, f.Seal = yeses[seat], t.Keys.Seal(m)
		f.Mix = true
		_, f.Salt = t.Keys.GuestDice(m, seat)
		if seat == t.seat {
			f.Comment = comment
		}
		if err := t.Write(f, false); err != nil {
			return err
		}
	}
	return nil
}

// passOn adds the seat's words to the conversation, if there is room.
func (t *turn) passOn(words string) {
	m := t.Match
	outbox := m.Outbox
	if words != "" && !m.Deleted && t.Chat(t.seat, words) == nil {
		if t.sitter().Signer == table.Remote { // they come from the seat that an open invitation's outbox is for
			m.Outbox = outbox
		}
		if t.rules().CarriesAll {
			t.tell(table.Said, words)
		}
	}
}

// askForRematch has the next invitation sent, as if a known opponent had invited the owner.
func (t *turn) askForRematch() {
	m, notice := t.Match, t.sitter().Called()+" asks for a rematch"
	_, err := t.desk.store.Load(m.ID.Next())
	switch invitedBefore := err == nil; {
	case m.Dealt():
		t.wantsRematch = true
		return
	case t.desk.policy.AutoAccept == config.AcceptNever, invitedBefore:
		notice += ": ldb -start " + string(t.sitter().Address) + " begins it."
		t.passOn("I would like a rematch.")
	default:
		m.Rematch, m.Stopped = true, false
		notice += ", and is invited."
	}
	t.notify(notice)
}
