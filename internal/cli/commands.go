package cli

import (
	"cmp"
	"errors"
	"fmt"

	"ldb/internal/client"
	"ldb/internal/engine/bot"
	"ldb/internal/fault"
	"ldb/internal/protocol/packet"
	"ldb/internal/tui"
)

func (s *session) challenge() client.Challenge {
	ch := s.client.NewChallenge()
	ch.Terms, ch.Comment, ch.Level = s.terms, s.comment, bot.Level(s.level)
	ch.Colors, ch.Direction = cmp.Or(s.colors, ch.Colors), *cmp.Or(s.direction, &ch.Direction)
	ch.Insisted = s.direction != nil
	return ch
}

// begin runs a command that starts a match, asking who the player is if it must.
func (s *session) begin(start func(client.Challenge) (packet.ID, error)) (packet.ID, error) {
	if err := s.ensureSettings(); err != nil {
		return packet.ID{}, err
	}
	id, err := start(s.challenge())
	if errors.Is(err, client.ErrNoAddress) && s.onTerminal() {
		if err = s.askIdentity(); err == nil {
			id, err = start(s.challenge())
		}
	}
	return id, err
}

func (s *session) start() error {
	id, err := s.begin(func(ch client.Challenge) (packet.ID, error) { return s.client.Start(s.who, ch) })
	if err != nil {
		return err
	}
	if s.staying() { // the invitation goes by the link, if there is one
		s.game = id.String()
		fmt.Fprintln(s.Stdout, id)
		return nil
	}
	if s.json {
		s.flush()
		return s.print(id)
	}
	if fmt.Fprintln(s.Stdout, id); client.IsComputer(s.who) && s.onTerminal() {
		err = s.screen(tui.Options{Match: id})
	}
	s.flush()
	return err
}

func (s *session) remoteStart() error {
	id, err := s.begin(func(ch client.Challenge) (packet.ID, error) { return s.client.RemoteStart(s.users[0], s.users[1], ch) })
	if err != nil {
		return err
	}
	fmt.Fprintln(s.Stdout, id)
	s.flush()
	return nil
}

// selected opens the match that -game names.
func (s *session) selected() (*client.View, error) {
	id, err := s.client.Select(s.game)
	if err != nil {
		return nil, err
	}
	return s.client.Open(id)
}

func (s *session) show() error {
	v, err := s.record()
	if err != nil {
		return err
	}
	return s.printView(v)
}

func (s *session) do() error {
	v, err := s.selected()
	if err != nil {
		s.flush()
		return err
	}
	if v.Warning != "" && s.action.Verb == client.Accept {
		s.note("%s", v.Warning)
	}
	s.action.Comment = s.comment
	next, err := s.client.Act(v, s.action)
	if err != nil {
		if hintFor(err) == "" {
			err = fault.Hint(err, fmt.Sprintf("ldb -game %s -show prints the board and what you can do", v.ID.Short()))
		}
		s.fail(err)
		s.flush()
		return nil
	}
	if s.byHand() && !s.json {
		// The mail to paste comes last, where it cannot scroll away.
		defer s.flush()
		next.Unsent = 0
	} else {
		s.flush()
		if m, err := s.client.Store.Load(v.ID); err == nil {
			next.Unsent, next.Trouble = len(m.Outbox), m.Trouble
		}
	}
	if err := s.printView(next); err != nil {
		return err
	}
	return s.client.MarkSeen(next)
}

func (s *session) print(id packet.ID) error {
	v, err := s.client.Open(id)
	if err != nil {
		return err
	}
	return s.printView(v)
}
