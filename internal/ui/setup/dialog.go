// Package setup is the questions that ldb asks on the command line, and the settings that it writes from the answers.
package setup

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"ldb/internal/base/plain"
	"ldb/internal/base/shell"
	"ldb/internal/config"
	"ldb/internal/game/render"
	"ldb/internal/mail/account"
)

// A Dialog asks a person what ldb must know, and writes it into the settings.
type Dialog struct {
	Ctx           context.Context
	Config        *config.Config
	Stdin, Stderr *os.File
	Finder        account.Finder // of a mail account's servers
	Keepers       config.Keepers
	Scripted      bool // a password may come on standard input, as other answers do
	// Reload takes the settings in anew, after they have been written.
	Reload func() error
	// Background is what keeps ldb running from login.
	Background Background
	// Typed is a password that has just worked, so that this run need not ask for it again.
	Typed string

	input *bufio.Reader
}

var errNoAnswer = errors.New("there was no answer")

func (s *Dialog) complain(err error) { fmt.Fprintln(s.Stderr, "ldb:", plain.Line(err.Error())) }

// Say writes a paragraph.
func (s *Dialog) Say(text string) {
	for _, line := range render.Wrap(text, 78) {
		if line != "" {
			fmt.Fprintln(s.Stderr, plain.Line(line))
		}
	}
}

func (s *Dialog) confirm(question string, usual bool) (yes bool, err error) {
	letter := "n"
	if usual {
		letter = "y"
	}
	err = s.askUntil(question+" (y/n)", letter, func(answer string) error {
		yes = strings.HasPrefix("yes", strings.ToLower(answer))
		if !yes && !strings.HasPrefix("no", strings.ToLower(answer)) {
			return errors.New("answer y or n")
		}
		return nil
	})
	return yes, err
}

// A choice is one answer to a question, by its letter.
type choice struct {
	letter, means string
	do            func() error
}

// choose asks until a choice has been made and done. The first is the usual one.
func (s *Dialog) choose(question string, choices []choice) error {
	for _, c := range choices {
		fmt.Fprintf(s.Stderr, "  %s  %s\n", c.letter, plain.Line(c.means))
	}
	return s.askUntil(question, choices[0].letter, func(answer string) error {
		i := slices.IndexFunc(choices, func(c choice) bool { return strings.EqualFold(answer, c.letter) })
		if i < 0 {
			return errors.New("answer with one of the letters above")
		}
		return choices[i].do()
	})
}

// AskSecret reads a password without showing it.
func (s *Dialog) AskSecret(user string) (string, error) {
	if s.Typed != "" {
		return s.Typed, nil
	}
	question, in := "Password for "+cmp.Or(user, "your mail account"), s.Stdin
	if !term.IsTerminal(int(in.Fd())) {
		if s.Scripted {
			return s.ask(question, "")
		}
		// Standard input may be busy with mail.
		tty, err := os.OpenFile(shell.Terminal, os.O_RDWR, 0)
		if err != nil || !term.IsTerminal(int(s.Stderr.Fd())) {
			return "", errors.New("there is no terminal to ask on, and none is kept")
		}
		defer tty.Close()
		in = tty
	}
	fmt.Fprint(s.Stderr, question, ": ")
	defer fmt.Fprintln(s.Stderr)
	return readHidden(in)
}

// readHidden reads in raw mode, where Ctrl-C is a key and cannot leave echo off.
func readHidden(in *os.File) (string, error) {
	state, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return "", err
	}
	secret, err := term.NewTerminal(mute{in}, "").ReadPassword("")
	if err != nil {
		err = errNoAnswer
	}
	return secret, errors.Join(err, term.Restore(int(in.Fd()), state))
}

type mute struct{ *os.File }

func (mute) Write(b []byte) (int, error) { return len(b), nil }

// askUntil repeats a question until accept takes the answer.
func (s *Dialog) askUntil(question, usual string, accept func(string) error) error {
	for {
		answer, err := s.ask(question, usual)
		if err != nil {
			return err
		}
		err = accept(answer)
		if err == nil {
			return nil
		}
		s.complain(err)
	}
}

// ask puts a question. An empty answer means the usual one.
func (s *Dialog) ask(question, usual string) (string, error) {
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
		return "", errNoAnswer
	}
	return cmp.Or(strings.TrimSpace(line), usual), nil
}
