package book

import (
	"cmp"
	"slices"
	"time"
)

// Asked says which commands wait for someone's yes, a line each. Without any, none does.
type Asked struct {
	Who      Who    `json:"who"`
	Commands string `json:"text,omitzero"`
}

func (f Asked) apply(s *State, now time.Time) error {
	delete(s.Pending, f.Who)
	if f.Commands != "" {
		s.Pending[f.Who] = Pending{Command: f.Commands, Serial: s.nextSerial(), Since: now}
	}
	return nil
}

// Handled says that a command has been dealt with, so that a copy of it does nothing.
type Handled struct {
	Who     Who       `json:"who,omitzero"`
	Digest  string    `json:"text"`
	Written time.Time `json:"until,omitzero"`
}

func (f Handled) apply(s *State, _ time.Time) error {
	if f.Who != "" {
		s.LastHandled = f
		s.heardFrom(f.Who)
	}
	done := Receipt{f.Digest, f.Written.Unix()}
	if m := s.Member(f.Who); m != nil {
		m.Handled = withLatest(m.Handled, done, maxHandled)
	} else {
		s.Heard = withLatest(s.Heard, done, maxHeard)
	}
	return nil
}

// Subscribed says whether a member gets the bulletin.
type Subscribed struct {
	Who Who  `json:"who"`
	On  bool `json:"on,omitzero"`
}

func (f Subscribed) apply(s *State, _ time.Time) error {
	return s.change(f.Who, func(m *Member) { m.Unsubscribed, m.OwedBulletin = !f.On, m.OwedBulletin && f.On })
}

// Spoke keeps what a member has written for the organiser.
type Spoke struct {
	Who  Who    `json:"who"`
	Text string `json:"text"`
}

func (f Spoke) apply(s *State, now time.Time) error {
	return s.change(f.Who, func(*Member) { s.Words = withLatest(s.Words, Words{f.Who, now, f.Text}, maxWords) })
}

// Dismissed says that the organiser has read that.
type Dismissed struct {
	Who Who `json:"who"`
}

func (f Dismissed) apply(s *State, _ time.Time) error {
	s.Words = slices.DeleteFunc(s.Words, func(w Words) bool { return w.Who == f.Who })
	return nil
}

// News is the organiser's words for the next bulletin.
type News struct {
	Text string `json:"text"`
}

func (f News) apply(s *State, _ time.Time) error {
	s.Fresh.Words = withLatest(s.Fresh.Words, f.Text, maxNews)
	return nil
}

// Published makes the bulletin due to all who want it.
type Published struct{}

func (Published) apply(s *State, now time.Time) error {
	s.Bulletin, s.Fresh, s.Published = s.Fresh, Bulletin{Since: s.Entries}, now
	for _, m := range s.Members {
		m.OwedBulletin = !m.Gone && !m.Quiet && !m.Unsubscribed
	}
	return nil
}

// Wrote makes a letter due.
type Wrote struct {
	Letter Letter `json:"letter"`
}

func (f Wrote) apply(s *State, now time.Time) error {
	l := f.Letter
	s.queue(l)
	if l.Kind == ConfirmationLetter {
		s.Confirming.Add(now)
	}
	switch m := s.Member(WhoOf(l.To)); {
	case !l.Kind.answers():
	case m != nil:
		m.Answers.Add(now)
	default:
		s.Strangers[WhoOf(l.To)] = cmp.Or(l.After, now)
		s.StrangerMail.Add(now)
	}
	return nil
}

// Sent says that a mail has gone: a letter, or a member's bulletin, or else the mail of a match.
type Sent struct {
	Letter   LetterID `json:"of,omitzero"`
	Bulletin Who      `json:"who,omitzero"`
	Player   Who      `json:"to,omitzero"` // of the match
	Serial   int      `json:"n,omitzero"`  // of a letter, in an old ledger
}

func (f Sent) apply(s *State, now time.Time) error {
	s.Mail = append(s.Mail[len(s.Mail)-s.Mailed(now):], now.Unix())
	hasGone := func(l Letter) bool { return l.ID() == f.Letter || l.Serial == f.Serial }
	if i := slices.IndexFunc(s.Letters, hasGone); i >= 0 {
		s.Letters = slices.Delete(s.Letters, i, i+1)
	}
	if m := s.Members[f.Bulletin]; m != nil {
		m.OwedBulletin = false
	}
	if m := s.Members[cmp.Or(f.Letter.Reader, f.Bulletin, f.Player)]; m != nil {
		m.MailedBefore, m.MailedAt = m.reached(now), now
	}
	return nil
}

// maxWords is how many mails of members wait for the organiser.
const maxWords = 200
