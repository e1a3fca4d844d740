package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/ui/tui/app"
	"ldb/internal/ui/tui/play"
	"ldb/internal/words/tell"
)

func (s *session) challenge() client.Challenge {
	ch := s.runner.NewChallenge()
	ch.Terms, ch.Comment, ch.Level = s.Terms, s.Comment, s.Level
	if s.PR > 0 {
		ch.Strength = table.Strength{PR: s.PR}
	}
	ch.Colors, ch.Direction = cmp.Or(s.Colors, ch.Colors), *cmp.Or(s.Direction, &ch.Direction)
	ch.Insisted, ch.Painted, ch.Language = s.Direction != nil, s.Colors != "", s.Language
	return ch
}

// begin runs a command that starts a match, asking who the player is if it must.
func (s *session) begin(start func(client.Challenge) (packet.ID, error)) (packet.ID, error) {
	if err := s.dialog.EnsureSettings(); err != nil {
		return packet.ID{}, err
	}
	id, err := start(s.challenge())
	if errors.Is(err, client.ErrNoAddress) && s.onTerminal() {
		err = s.dialog.Prepare()
		if err == nil {
			id, err = start(s.challenge())
		}
	}
	return id, err
}

func (s *session) start() error {
	id, err := s.begin(func(ch client.Challenge) (packet.ID, error) { return s.runner.Start(s.Who, ch) })
	if err != nil {
		return err
	}
	if s.Staying() { // the invitation goes by the link, if there is one
		s.Game = id.String()
		if s.JSON {
			return s.print(id)
		}
		fmt.Fprintln(&s.out, id)
		return nil
	}
	if s.JSON {
		s.flush()
		return s.print(id)
	}
	fmt.Fprintln(&s.out, id)
	if table.IsComputer(s.Who) && (s.onTerminal() || s.Plain) {
		s.runner.Hurried = !s.isPlain()
		err = s.screen(app.Options{Match: id, Abilities: play.Abilities{Analyse: true}})
	}
	s.flush()
	return err
}

func (s *session) remoteStart() error {
	id, err := s.begin(func(ch client.Challenge) (packet.ID, error) {
		return s.runner.Client.RemoteStart(s.Users[0], s.Users[1], ch)
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(&s.out, id)
	s.flush()
	return nil
}

// selected opens the match that -game names.
func (s *session) selected() (*table.View, error) { return s.named(s.Game) }

func (s *session) named(name string) (*table.View, error) {
	id, err := s.runner.Select(name)
	if err != nil {
		return nil, err
	}
	if s.Ahead {
		return s.runner.Ahead(id)
	}
	return s.runner.Client.Open(id)
}

func (s *session) show() error {
	r, own, err := s.open(s.Game)
	switch {
	case err != nil:
		return err
	case own != nil:
		return s.printView(own)
	case s.Ahead:
		return errors.New("cannot play ahead in a file")
	}
	return s.printRecord(r)
}

// repair mends the whole store, since a damaged match cannot be opened.
func (s *session) repair() error {
	repairs, err := s.runner.Client.Repair()
	if err != nil || len(repairs) == 0 {
		return cmp.Or(err, errors.New("no match is damaged"))
	}
	for _, r := range repairs {
		s.note("%v", r)
		if v, err := s.runner.Client.Open(r.ID); err == nil && v.Gap {
			_, err = s.runner.Act(v, table.Action{Verb: table.GetResend})
			s.fail(err)
		}
	}
	defer s.flush()
	return s.readMail()
}

func (s *session) do() error {
	if s.Action.Verb == table.Repair {
		return s.repair()
	}
	if s.Action.Verb == table.Claim { // the move may be waiting in the mailbox
		s.Files = nil
		if err := s.readMail(); err != nil {
			return err
		}
	}
	if err := s.checkLine(); err != nil {
		return err
	}
	v, err := s.selected()
	if err != nil {
		s.flush()
		return s.doImported(err)
	}
	if s.Ahead && v.Dropped != nil { // just now
		return client.ErrStale
	}
	if tell.Warning(v) != "" && s.Action.Verb == table.Accept {
		s.note("%s", tell.Warning(v))
	}
	s.Action.Comment = s.Comment
	next, err := s.runner.Act(v, s.Action)
	if err != nil {
		if hintFor(err) == "" {
			err = fault.Hint(err, fmt.Sprintf("ldb -game %s -show prints the board and what you can do", v.ID.Short()))
		}
		s.fail(err)
		if v.Notice != "" { // it may explain why
			s.note("%s", v.Notice)
		}
		s.flush()
		return nil
	}
	if s.config.ByHand() && !s.JSON {
		// The mail to paste comes last, where it cannot scroll away.
		defer s.flush()
		next.Unsent = 0
	} else {
		s.flush()
		if flushed, err := s.runner.Client.Look(v.ID); err == nil {
			next.Unsent, next.Trouble = flushed.Unsent, flushed.Trouble
		}
	}
	if s.JSON && s.Action.Verb == table.Delete && next.Forfeited > 0 {
		s.note("%s", tell.Status(next))
	}
	if err := s.printView(next); err != nil {
		return err
	}
	return s.runner.Client.MarkSeen(next)
}

// checkLine refuses to act at the end of a line that has parted, until a board has been shown again.
func (s *session) checkLine() error {
	if !s.Ahead {
		return nil
	}
	id, err := s.runner.Select(s.Game)
	if err != nil {
		return err
	}
	v, err := s.runner.Client.Open(id)
	if err != nil || v.Dropped == nil {
		return err
	}
	s.note("%s", tell.Parting(v))
	return fault.Hint(client.ErrStale, fmt.Sprintf("ldb -game %s -ahead -show prints the new board", id.Short()))
}

func (s *session) print(id packet.ID) error {
	v, err := s.runner.Client.Open(id)
	if err != nil {
		return err
	}
	return s.printView(v)
}

func (s *session) decline() error {
	n, err := s.runner.Decline(func() ([]table.Summary, error) { return s.invitationsFrom(s.Who) })
	if n == 0 {
		return cmp.Or(err, fault.Hint(fmt.Errorf("no invitation from %s is waiting", s.Who),
			"ldb -list shows your matches"))
	}
	s.note("declined %s", render.Count(n, "invitation"))
	s.flush()
	return err
}

func (s *session) invitationsFrom(who string) ([]table.Summary, error) {
	if strings.EqualFold(who, "strangers") {
		return s.runner.Client.Strangers()
	}
	against, err := s.runner.Against(who)
	if err != nil {
		return nil, err
	}
	list, _ := s.runner.List() // a damaged match cannot be declined
	return slices.DeleteFunc(list, func(m table.Summary) bool { return !against(m) }), nil
}

// welcomeFile does the same when the first game came by mail.
func (s *session) welcomeFile() {
	if s.config.Exists {
		return
	}
	if list, _ := s.runner.List(); len(list) > 0 {
		if err := s.dialog.EnsureSettings(); err != nil {
			s.tell(err) // the mail is saved all the same
		}
	}
}
