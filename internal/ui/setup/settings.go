package setup

import (
	"cmp"
	"errors"
	"io/fs"
	"os"

	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// EditSettings changes lines of .ldbrc, starting from the template if there is none.
func (s *Dialog) EditSettings(changes ...config.Line) error {
	data, err := os.ReadFile(s.Config.Path)
	if errors.Is(err, fs.ErrNotExist) {
		data = config.Template()
	} else if err != nil {
		return err
	}
	if err := store.Replace(store.OS{}, s.Config.Path, config.Edit(data, changes...)); err != nil {
		return err
	}
	s.Config.Exists = true
	return nil
}

// EnsureSettings writes a commented .ldbrc before a first game.
func (s *Dialog) EnsureSettings() error {
	if s.Config.Exists {
		return nil
	}
	return s.EditSettings()
}

// Introduce records who the player is, with some more settings.
func (s *Dialog) Introduce(name string, address plain.Address, more ...config.Line) error {
	name = cmp.Or(packet.CleanName(name), s.Config.MyName)
	lines := []config.Line{{Name: "myname", Value: name}, {Name: "myaddr", Value: string(address)}}
	if err := s.EditSettings(append(lines, more...)...); err != nil {
		return err
	}
	return s.Reload()
}

// askWho asks for the player's name and address. They are saved at once, unless they would part from an account.
func (s *Dialog) askWho() (name string, address plain.Address, err error) {
	name, err = s.ask("Your name, as opponents will see it", s.Config.MyName)
	if err == nil && s.Config.MyName == "" {
		err = s.EditSettings(config.Line{Name: "myname", Value: packet.CleanName(name)})
	}
	if err != nil {
		return "", "", err
	}
	pasted, address, err := s.askAddress("Your mail address")
	name = cmp.Or(name, pasted)
	if err == nil && s.Config.SMTP == nil {
		err = s.Introduce(name, address)
	}
	return name, address, err
}

func (s *Dialog) askAddress(question string) (name string, address plain.Address, err error) {
	err = s.askUntil(question, string(s.Config.MyAddress), func(answer string) (err error) {
		name, _, _ = plain.ParsePasted(answer)
		address, err = s.Config.ParseTyped(answer)
		return err
	})
	return name, address, err
}
