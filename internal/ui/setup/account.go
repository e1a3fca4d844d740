package setup

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/config"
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

// Run is -setup for a player.
func (s *Dialog) Run() error {
	s.Say("This sets ldb up to fetch and send moves through your mail account. Return takes the answer in brackets.")
	name, address, err := s.askWho()
	if err != nil {
		return err
	}
	if err := s.setupAccount(name, address); err != nil {
		return err
	}
	s.Say("Saved in " + s.Config.Path + ". From now on, plain ldb fetches your opponents' moves and sends yours.")
	s.Say("Challenge someone with: ldb -start friend@example.org")
	return nil
}

// setupAccount finds and tests an address's servers, and saves them with some more settings.
func (s *Dialog) setupAccount(name string, address plain.Address, more ...config.Line) error {
	provider := s.Finder.Find(s.Ctx, string(address.Punycode()))
	d := &draftAccount{address: address, imap: provider.IMAP, smtp: provider.SMTP}
	d.OAuth, d.CAFile = provider.OAuth || s.Config.OAuth, s.Config.CAFile
	again := address.Is(s.Config.MyAddress) && s.Config.SMTP != nil && len(s.Config.IMAP) > 0
	if again {
		d.imap, d.smtp = s.Config.IMAP[0], *s.Config.SMTP
	}
	s.Say(provider.Advice)
	ask := provider.Name == "" || provider.Source != "" || again
	switch {
	case again:
	case provider.Source != "":
		s.Say("These servers come from " + provider.Source +
			". They will get your password, so check that you know them.")
	case ask:
		s.Say("ldb has found no servers for that address, so these are a guess. They will get your password.")
	default:
		s.Say(fmt.Sprintf("Your password goes to %s and %s.", d.imap.Host, d.smtp.Host))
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
	if d.CAFile != s.Config.CAFile {
		lines = append(lines, config.Line{Name: "cafile", Value: d.CAFile})
	}
	for _, f := range s.Config.IMAP { // folders of this account that were added by hand stay
		if f.User == d.imap.User && f.Address() == d.imap.Address() {
			d.folders = append(d.folders, f.Folder)
		}
	}
	for _, d.imap.Folder = range d.folders {
		lines = append(lines, config.Line{Name: "imap", Value: d.imap.String()})
	}
	return s.Introduce(name, address, append(lines, more...)...)
}

// findAccount asks until both servers let us in.
func (s *Dialog) findAccount(d *draftAccount, askServers bool) error {
	for command := s.Config.PasswordCmd; ; askServers, command = true, "" {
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
		if old := s.Config.IMAP; len(old) > 0 && (old[0].User != d.imap.User || old[0].Host != d.imap.Host) {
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
			return s.AskSecret(d.imap.User)
		}}
		err := s.testAccount(d)
		if err == nil {
			return nil
		}
		s.complain(err)
		if retry, _ := s.confirm("Try again?"); !retry {
			return fault.Hint(errors.New("nothing was saved"), s.HintFor(err))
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

func (s *Dialog) testAccount(d *draftAccount) (err error) {
	for {
		d.folders, err = (mailbox.IMAP{Account: &d.Account, Server: d.imap}).Folders(s.Ctx)
		if err == nil {
			s.Say("Fetching works. ldb will look in: " + strings.Join(d.folders, ", "))
			err = mailer.SMTP{Account: &d.Account, Server: d.smtp}.Check(s.Ctx, d.address)
		}
		if err == nil {
			s.Say("Sending works.")
			return nil
		}
		if fault, ok := errors.AsType[*account.Error](err); !ok || !fault.Untrusted() {
			return err
		}
		s.complain(err)
		path, _ := s.ask("File of the certificate to trust, if you have one", "")
		if path == "" {
			return err
		}
		d.CAFile = s.Config.Expand(path)
		if !strings.HasPrefix(path, "~") {
			d.CAFile, _ = filepath.Abs(path)
		}
	}
}

func (s *Dialog) offerKeychain(d *draftAccount) error {
	if d.Password.Command != "" {
		return nil
	}
	if keychain, ok := account.FindKeychain(d.imap.User); ok {
		yes, err := s.confirm("Keep the password in your keychain, with " + keychain.Program + "?")
		if err != nil {
			return err
		}
		if yes {
			password, _ := d.Password.Get(s.Ctx) // it has just been used
			err = keychain.Store(s.Ctx, password)
			if err == nil {
				d.Password.Command = keychain.Command
				return nil
			}
			s.complain(err)
		}
	}
	s.Say("ldb never writes a password down, so it will ask each time. To avoid that, " +
		"set passwordcmd to a command that prints it.")
	return nil
}
