package setup

import (
	"errors"
	"path/filepath"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/club"
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
)

// AskClub asks what a club needs, saves that, and returns its name. rc is the file of settings, if one was named.
func (s *Dialog) AskClub(rc string) (name string, err error) {
	var lines []config.Line
	if rc != "" && !s.Config.Exists {
		dir, err := filepath.Abs(strings.TrimSuffix(rc, filepath.Ext(rc)) + ".store")
		if err != nil {
			return "", err
		}
		lines = append(lines, config.Line{Name: "datadir", Value: dir}, config.Line{
			Name: "mailfile", Value: filepath.Join(dir, "incoming"),
		})
	} else if err := club.CheckStore(s.Config); err != nil {
		return "", err
	}
	s.Say("This founds a club. It needs a mailbox of its own, because it answers all mail that comes. " +
		"Return takes the answer in brackets.")
	err = s.askUntil("The club's name", s.Config.Club.Name, func(answer string) error {
		name = packet.CleanName(answer)
		if name == "" {
			return errors.New("the club needs a name")
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	_, address, err := s.askAddress("Its mail address")
	if err != nil {
		return "", err
	}
	return name, s.saveClub(name, address, append(lines, config.Line{Name: "clubname", Value: name}))
}

func (s *Dialog) saveClub(name string, address plain.Address, lines []config.Line) error {
	if s.Config.SMTP == nil && !s.Config.ByHand() { // this machine's own mail system serves it
		return s.Introduce(name, address, lines...)
	}
	return s.setupAccount(name, address, lines...)
}
