package cli

import (
	"fmt"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/member"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
	"ldb/internal/ui/format"
	"ldb/internal/ui/tui/app"
)

func (s *session) runMember(c command) error {
	if s.Read || len(s.Files) > 0 {
		if err := s.readMail(); err != nil {
			return err
		}
	}
	defer s.flush()
	return c.run(s)
}

func (s *session) openClub() error {
	if s.JSON || !s.onTerminal() {
		return s.printMembership()
	}
	s.Play, s.Watch = true, true // the club's answers show as they come
	if !s.Read {
		if err := s.readMail(); err != nil {
			return err
		}
	}
	return s.matchScreen(app.Options{Club: s.Club})
}

func (s *session) commandClub() error {
	_, err := s.begin(func(client.Challenge) (packet.ID, error) {
		return packet.ID{}, s.runner.Clubs.Command(s.Club, s.Doing)
	})
	if err == nil {
		s.note("the club answers by mail, which ldb -read takes in")
	}
	return err
}

func (s *session) printMembership() error {
	clubs, err := s.runner.Clubs.List()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(clubs, func(m member.Membership) bool { return m.Club.Address.Is(s.Club) })
	if i < 0 || clubs[i].Heard.IsZero() {
		return fault.Hint(fmt.Errorf("nothing has come from %s", s.Club),
			fmt.Sprintf("ldb -club %s -do join asks to join, and ldb -read takes in its answer", s.Club))
	}
	m := clubs[i]
	if s.JSON {
		return printJSON(s, format.MembershipJSON{
			Club: m.Club.Address, Title: m.Club.Name, Answer: m.Answer, Heard: m.Heard, Report: report.Decode(m.Page),
		})
	}
	printLines(&s.out, fmt.Sprintf("%s, %s:", m.Club.Called(), m.Heard.Local().Format("2 Jan 15:04")), m.Answer)
	return nil
}
