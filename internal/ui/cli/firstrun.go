package cli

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

// editSettings changes lines of .ldbrc, starting from the template if there is none.
func (s *dialog) editSettings(changes ...config.Line) error {
	data, err := os.ReadFile(s.config.Path)
	if errors.Is(err, fs.ErrNotExist) {
		data = config.Template()
	} else if err != nil {
		return err
	}
	if err := store.Replace(store.OS{}, s.config.Path, config.Edit(data, changes...)); err != nil {
		return err
	}
	s.config.Exists = true
	return nil
}

// ensureSettings writes a commented .ldbrc before a first game.
func (s *dialog) ensureSettings() error {
	if s.config.Exists {
		return nil
	}
	return s.editSettings()
}

// introduce records who the player is, with some more settings.
func (s *dialog) introduce(name string, address plain.Address, more ...config.Line) error {
	name = cmp.Or(packet.CleanName(name), s.config.MyName)
	lines := []config.Line{{Name: "myname", Value: name}, {Name: "myaddr", Value: string(address)}}
	if err := s.editSettings(append(lines, more...)...); err != nil {
		return err
	}
	s.config.MyName, s.config.MyAddress = name, address
	return nil
}

func (s *dialog) askIdentity() error {
	name, address, err := s.askWho()
	if err != nil {
		return err
	}
	return s.introduce(name, address)
}

func (s *dialog) askWho() (name string, address plain.Address, err error) {
	name, err = s.ask("Your name, as opponents will see it", s.config.MyName)
	if err != nil {
		return "", "", err
	}
	address, err = s.askAddress("Your mail address")
	return name, address, err
}

func (s *dialog) askAddress(question string) (address plain.Address, err error) {
	err = s.askUntil(question, string(s.config.MyAddress), func(answer string) (err error) {
		address, err = s.config.ParseTyped(answer)
		return err
	})
	return address, err
}
