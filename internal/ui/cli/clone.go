package cli

import (
	"fmt"

	"ldb/internal/config"
)

// clone prepares a second machine.
func (s *session) clone() error {
	behind, err := s.runner.Client.Clone(s.ExportTo)
	if err != nil {
		return fmt.Errorf("cannot clone: %w", err)
	}
	if !s.config.CopySelf {
		if err := s.dialog.EditSettings(config.Line{Name: "copyself", Value: "yes"}); err != nil {
			return err
		}
	}
	s.dialog.Say(
		fmt.Sprintf("%s now holds your identity and matches: keep it private. On the other machine, make it %s, "+
			"and copy %s there too.",
			s.ExportTo, s.config.Shorten(s.config.DataDir), s.config.Shorten(s.config.Path)),
	)
	s.dialog.Say("That file has copyself=yes, so each machine learns of the other's turns from your mailbox.")
	for _, m := range behind {
		s.note("match %s against %s is played on this machine alone", m.ID.Short(), m.Opponent.Called())
	}
	return nil
}
