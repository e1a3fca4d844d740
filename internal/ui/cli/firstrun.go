package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// editSettings changes lines of .ldbrc, starting from the template if there is none.
func (s *session) editSettings(changes ...config.Line) error {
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
func (s *session) ensureSettings() error {
	if s.config.Exists {
		return nil
	}
	return s.editSettings()
}

// welcomeFile does the same when the first game came by mail.
func (s *session) welcomeFile() {
	if s.config.Exists {
		return
	}
	if list, _ := s.runner.List(); len(list) > 0 {
		if err := s.ensureSettings(); err != nil {
			s.tell(err) // the mail is saved all the same
		}
	}
}

// introduce records who the player is.
func (s *session) introduce(name string, address plain.Address) error {
	return s.introduceWith(name, address)
}

func (s *session) introduceWith(name string, address plain.Address, more ...config.Line) error {
	name = cmp.Or(packet.CleanName(name), s.config.MyName)
	lines := []config.Line{{Name: "myname", Value: name}, {Name: "myaddr", Value: string(address)}}
	if err := s.editSettings(append(lines, more...)...); err != nil {
		return err
	}
	s.config.MyName, s.config.MyAddress = name, address
	return nil
}

func (s *session) askIdentity() error {
	name, address, err := s.askWho()
	if err != nil {
		return err
	}
	return s.introduce(name, address)
}

func (s *session) askWho() (name string, address plain.Address, err error) {
	name, err = s.ask("Your name, as opponents will see it", s.config.MyName)
	if err != nil {
		return "", "", err
	}
	address, err = s.askAddress("Your mail address")
	return name, address, err
}

func (s *session) askAddress(question string) (address plain.Address, err error) {
	err = s.askUntil(question, string(s.config.MyAddress), func(answer string) (err error) {
		address, err = s.config.ParseTyped(answer)
		return err
	})
	return address, err
}

// askUntil repeats a question until accept takes the answer.
func (s *session) askUntil(question, usual string, accept func(string) error) error {
	for {
		answer, err := s.ask(question, usual)
		if err != nil {
			return err
		}
		err = accept(answer)
		if err == nil {
			return nil
		}
		s.note("%v", err)
	}
}

// ask puts a question. An empty answer means the usual one.
func (s *session) ask(question, usual string) (string, error) {
	if usual != "" {
		question += " [" + usual + "]"
	}
	fmt.Fprint(s.Stderr, plain.Line(question), ": ")
	if s.input == nil {
		s.input = bufio.NewReader(s.Stdin)
	}
	line, err := s.input.ReadString('\n')
	if err != nil && line == "" {
		fmt.Fprintln(s.Stderr)
		return "", errors.New("there was no answer, so nothing has changed")
	}
	return cmp.Or(strings.TrimSpace(line), usual), nil
}
