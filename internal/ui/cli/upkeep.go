package cli

import (
	"context"
	"errors"
	"os"

	"ldb/internal/base/autostart"
	"ldb/internal/club"
	"ldb/internal/club/book"
	"ldb/internal/game/render"
	"ldb/internal/ui/args"
	"ldb/internal/ui/checkup"
	"ldb/internal/ui/unattended"
)

func (s *session) service() unattended.Service {
	return unattended.Service{
		Config: s.config, System: autostart.Here(s.config.Expand("~")), Host: club.InStore(s.config),
		Password: s.account.Password.Fetch != nil,
	}
}

// background is -background.
func (s *session) background() error {
	do := map[args.Switch]func() (string, error){
		args.On: s.service().TurnOn, args.Off: s.service().TurnOff,
		args.Status: func() (string, error) {
			said, err := s.service().Status()
			return "The background is " + said + ".", err
		},
	}
	said, err := do[s.Background]()
	if err == nil {
		printLines(&s.out, said)
	}
	return err
}

func (s *session) clubBackground(*club.Club) error { return s.background() }

// unattended runs a command that stays, with the log for its output and the desktop for what needs a person.
// err is why the settings cannot be read, if so.
func (s *session) unattended(command command, err error) {
	s.notices = &unattended.Notices{Show: s.Notify, Command: s.service().Command()}
	s.fail(s.service().Run(s.ctx, func(ctx context.Context, log *os.File) {
		defer func(terminal *os.File) { s.Stderr = terminal }(s.Stderr)
		s.ctx, s.Stdout, s.Stderr, s.dialog.Stderr, s.out.to = ctx, log, log, log, log
		if err == nil {
			err = s.run(command)
		}
		s.fail(err)
		s.notices.Stopped(err)
	}))
}

// check is -check, which also reports settings that cannot be read.
func (s *session) check() error {
	unread := s.connect()
	if s.config == nil {
		return unread
	}
	c := checkup.Checkup{
		Ctx: s.ctx, Config: s.config, Unread: unread, Keepers: s.Keepers, Ask: s.account.Password.Ask,
		Web: s.Finder.Web, Service: s.service(), Holdings: s.holdings, HintFor: hintFor,
	}
	if !c.Run(&s.out) {
		s.status = exitFailed
	}
	return nil
}

func (s *session) holdings() (held checkup.Holdings, err error) {
	if _, err := os.Stat(s.config.DataDir); errors.Is(err, os.ErrNotExist) { // and it is not made now
		return held, nil
	}
	if club.InStore(s.config) {
		err := s.newClub().Examine(func(b *book.State) {
			held.Matches, held.Unsent, held.Undelivered = b.Backlog(s.runner.Now())
		})
		return held, err
	}
	_, unreadPeople := s.runner.People()
	list, err := s.runner.List()
	for _, m := range list {
		held.Matches, held.Unsent = held.Matches+1, held.Unsent+m.Unsent
		if m.Trouble != "" {
			held.Undelivered++
		}
	}
	commands, unread := s.runner.Clubs.Unsent()
	held.Unsent += len(commands)
	return held, errors.Join(unreadPeople, err, unread)
}

// inviteFirst is the guided way to a first invitation.
func (s *session) inviteFirst() error {
	friend, err := s.dialog.Guide()
	if err != nil {
		return err
	}
	ch := s.runner.NewChallenge()
	ch.Terms.Length, ch.Terms.Crawford = firstLength, true
	if _, err := s.runner.Start(friend, ch); err != nil {
		return err
	}
	s.flush()
	if s.status == exitDone && !s.config.ByHand() {
		s.dialog.Say("The invitation to " + render.A(render.Rules(ch.Terms.Rules)) +
			" has gone. Run ldb to play your turns.")
	}
	return nil
}

// firstLength is that of the match to which the guide invites.
const firstLength = 5
