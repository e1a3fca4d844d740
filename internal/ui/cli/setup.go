package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/game/render"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
	"ldb/internal/mail/mailer"
)

// A draftAccount is what -setup has learnt so far.
type draftAccount struct {
	account.Account
	address    plain.Address
	imap, smtp account.Server
	folders    []string
}

func (s *session) say(text string) { printLines(s.Stderr, render.Wrap(text, 78)...) }

func (s *session) confirm(question string) (yes bool, err error) {
	err = s.askUntil(question+" (y/n)", "y", func(answer string) error {
		yes = strings.HasPrefix("yes", strings.ToLower(answer))
		if !yes && !strings.HasPrefix("no", strings.ToLower(answer)) {
			return errors.New("answer y or n")
		}
		return nil
	})
	return yes, err
}

func (s *session) setup() error {
	s.say("This sets ldb up to fetch and send moves through your mail account. Return takes the answer in brackets.")
	name, address, err := s.askWho()
	if err != nil {
		return err
	}
	if err := s.setupAccount(name, address); err != nil {
		return err
	}
	s.say("Saved in " + s.config.Path + ". From now on, plain ldb fetches your opponents' moves and sends yours.")
	s.say("Challenge someone with: ldb -start friend@example.org")
	return nil
}

// setupAccount finds and tests an address's servers, and saves them with some more settings.
func (s *session) setupAccount(name string, address plain.Address, more ...config.Line) error {
	provider := s.Finder.Find(s.ctx, string(address.Punycode()))
	d := &draftAccount{address: address, imap: provider.IMAP, smtp: provider.SMTP}
	d.OAuth, d.CAFile = provider.OAuth || s.config.OAuth, s.config.CAFile
	again := address.Is(s.config.MyAddress) && s.config.SMTP != nil && len(s.config.IMAP) > 0
	if again {
		d.imap, d.smtp = s.config.IMAP[0], *s.config.SMTP
	}
	s.say(provider.Advice)
	ask := provider.Name == "" || provider.Source != "" || again
	switch {
	case again:
	case provider.Source != "":
		s.say("These servers come from " + provider.Source +
			". They will get your password, so check that you know them.")
	case ask:
		s.say("ldb has found no servers for that address, so these are a guess. They will get your password.")
	default:
		s.say(fmt.Sprintf("Your password goes to %s and %s.", d.imap.Host, d.smtp.Host))
	}
	if err := s.findAccount(d, ask); err != nil {
		return err
	}
	if err := s.offerKeychain(d); err != nil {
		return err
	}
	auth := ""
	if d.OAuth {
		auth = "xoauth2"
	}
	lines := []config.Line{
		{Name: "smtp", Value: d.smtp.String()}, {Name: "passwordcmd", Value: d.Password.Command},
		{Name: "auth", Value: auth},
	}
	if d.CAFile != s.config.CAFile {
		lines = append(lines, config.Line{Name: "cafile", Value: d.CAFile})
	}
	for _, f := range s.config.IMAP { // folders of this account that were added by hand stay
		if f.User == d.imap.User && f.Address() == d.imap.Address() {
			d.folders = append(d.folders, f.Folder)
		}
	}
	for _, d.imap.Folder = range d.folders {
		lines = append(lines, config.Line{Name: "imap", Value: d.imap.String()})
	}
	return s.introduceWith(name, address, append(lines, more...)...)
}

// findAccount asks until both servers let us in.
func (s *session) findAccount(d *draftAccount, askServers bool) error {
	for command := s.config.PasswordCmd; ; askServers, command = true, "" {
		for _, server := range []*account.Server{&d.imap, &d.smtp} {
			if !askServers {
				break
			}
			question := map[account.Protocol]string{account.IMAP: "Server to fetch from",
				account.SMTP: "Server to send through"}[server.Protocol]
			err := s.askUntil(question, server.String(), func(answer string) error { return reparse(server, answer) })
			if err != nil {
				return err
			}
		}
		if old := s.config.IMAP; len(old) > 0 && (old[0].User != d.imap.User || old[0].Host != d.imap.Host) {
			command = "" // another account's password must not go to this server
		}
		if d.OAuth {
			var err error
			command, err = s.ask("Command that prints a token", command)
			if err != nil {
				return err
			}
		}
		d.Password = &account.Password{Command: command, Ask: func() (string, error) {
			return s.askSecret(d.imap.User)
		}}
		err := s.testAccount(d)
		if err == nil {
			return nil
		}
		s.note("%v", err)
		if retry, _ := s.confirm("Try again?"); !retry {
			return fault.Hint(errors.New("nothing was saved"), hintFor(err))
		}
	}
}

// reparse takes a URL, or just a host with or without a port.
func reparse(server *account.Server, answer string) error {
	if !strings.Contains(answer, "://") {
		scheme := "s://"
		if strings.HasSuffix(answer, ":587") || strings.HasSuffix(answer, ":143") || strings.HasSuffix(answer, ":25") {
			scheme = "://"
		}
		answer = string(server.Protocol) + scheme + server.User + "@" + answer
	}
	parsed, err := account.ParseServer(server.Protocol, answer)
	if err == nil {
		*server = parsed
	}
	return err
}

func (s *session) testAccount(d *draftAccount) (err error) {
	for {
		d.folders, err = (mailbox.IMAP{Account: &d.Account, Server: d.imap}).Folders(s.ctx)
		if err == nil {
			s.say("Fetching works. ldb will look in: " + strings.Join(d.folders, ", "))
			err = mailer.SMTP{Account: &d.Account, Server: d.smtp}.Check(s.ctx, d.address)
		}
		if err == nil {
			s.say("Sending works.")
			return nil
		}
		if fault, ok := errors.AsType[*account.Error](err); !ok || !fault.Untrusted() {
			return err
		}
		s.note("%v", err)
		path, _ := s.ask("File of the certificate to trust, if you have one", "")
		if path == "" {
			return err
		}
		d.CAFile = s.config.Expand(path)
		if !strings.HasPrefix(path, "~") {
			d.CAFile, _ = filepath.Abs(path)
		}
	}
}

func (s *session) offerKeychain(d *draftAccount) error {
	if d.Password.Command != "" {
		return nil
	}
	if keychain, ok := account.FindKeychain(d.imap.User); ok {
		yes, err := s.confirm("Keep the password in your keychain, with " + keychain.Program + "?")
		if err != nil {
			return err
		}
		if yes {
			password, _ := d.Password.Get(s.ctx) // it has just been used
			err = keychain.Store(s.ctx, password)
			if err == nil {
				d.Password.Command = keychain.Command
				return nil
			}
			s.note("%v", err)
		}
	}
	s.say("ldb never writes a password down, so it will ask each time. To avoid that, " +
		"set passwordcmd to a command that prints it.")
	return nil
}

// askSecret reads a password without showing it.
func (s *session) askSecret(user string) (string, error) {
	question, in := "Password for "+cmp.Or(user, "your mail account"), s.Stdin
	if !isTerminal(in) {
		if s.has("setup") {
			return s.ask(question, "")
		}
		// Standard input may be busy with mail.
		tty, err := os.Open("/dev/tty")
		if err != nil || !isTerminal(s.Stderr) {
			return "", errors.New("there is no terminal to ask on, and no passwordcmd")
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
		err = errors.New("none was typed")
	}
	return secret, errors.Join(err, term.Restore(int(in.Fd()), state))
}

type mute struct{ *os.File }

func (mute) Write(b []byte) (int, error) { return len(b), nil }
