package setup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
	"ldb/internal/mail/mailer"
)

// A draftAccount is what -setup has learnt so far: the settings as they would be.
type draftAccount struct {
	config.Config
	address    plain.Address
	advice     string
	imap, smtp account.Server
	folders    []string
	secret     inMemory // until it has worked, and has a place
	secretFor  string   // the entry of its server
	refused    bool     // a login has been
	login      *account.Account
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
	s.offerBoard()
	s.OfferBackground(false)
	s.Say("Challenge someone with: ldb -start friend@example.org")
	return nil
}

// setupAccount finds and tests an address's servers, and saves them with some more settings.
func (s *Dialog) setupAccount(name string, address plain.Address, more ...config.Line) error {
	provider := s.Finder.Find(s.Ctx, string(address.Punycode()))
	d := &draftAccount{
		Config: *s.Config, address: address, advice: provider.Advice, imap: provider.IMAP, smtp: provider.SMTP,
	}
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
		s.Say(fmt.Sprintf("ldb logs in to %s and %s.", d.imap.Host, d.smtp.Host))
	}
	if err := s.findAccount(d, ask); err != nil {
		return err
	}
	s.keepSecret(d)
	hadFile := s.Config.PasswordFile == s.ownFile()
	if err := s.Introduce(name, address, append(d.lines(s.Config), more...)...); err != nil {
		return err
	}
	if hadFile && d.PasswordFile == "" {
		_ = os.Remove(s.ownFile()) // it may be gone already
	}
	return nil
}

// lines returns the settings of an account that works, in place of some old ones.
func (d *draftAccount) lines(old *config.Config) []config.Line {
	when := func(applies bool, value string) string {
		if !applies {
			return ""
		}
		return value
	}
	lines := []config.Line{
		{Name: "smtp", Value: d.smtp.String()}, {Name: "passwordcmd", Value: d.PasswordCmd},
		{Name: "keyring", Value: when(d.Keyring, "yes")}, {Name: "passwordfile", Value: d.PasswordFile},
		{Name: "auth", Value: when(d.Auth != config.ByPassword, string(d.Auth))}, {Name: "msclient", Value: d.MSClient},
	}
	if d.CAFile != old.CAFile {
		lines = append(lines, config.Line{Name: "cafile", Value: d.CAFile})
	}
	folders := d.folders
	for _, f := range old.IMAP { // folders of this account that were added by hand stay
		if f.User == d.imap.User && f.Address() == d.imap.Address() {
			folders = append(folders, f.Folder)
		}
	}
	for _, d.imap.Folder = range folders {
		lines = append(lines, config.Line{Name: "imap", Value: d.imap.String()})
	}
	return lines
}

// findAccount asks until both servers let us in.
func (s *Dialog) findAccount(d *draftAccount, askServers bool) error {
	for {
		if askServers {
			if err := s.askServers(d); err != nil {
				return err
			}
		}
		err := s.prepareLogin(d)
		if err == nil {
			err = s.testAccount(d)
		}
		if err == nil || errors.Is(err, errNoAnswer) {
			return err
		}
		s.complain(err)
		refused := errors.Is(err, account.ErrLogin) || errors.Is(err, account.ErrNoPassword)
		if refused {
			d.secret, d.refused = inMemory{}, true
			s.Say(d.advice)
		}
		if retry, _ := s.confirm("Try again?", true); !retry {
			return fault.Hint(errors.New("the account was not saved"), "ldb -setup takes it up again")
		}
		askServers = askServers || !refused
	}
}

func (s *Dialog) askServers(d *draftAccount) error {
	ask := func(question string, server *account.Server) error {
		return s.askUntil(question, server.String(), func(answer string) error { return reparse(server, answer) })
	}
	if err := ask("Server to fetch from", &d.imap); err != nil {
		return err
	}
	return ask("Server to send through", &d.smtp)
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
		d.login.CAFile = d.CAFile
		d.folders, err = (mailbox.IMAP{Account: d.login, Server: d.imap}).Folders(s.Ctx)
		if err == nil {
			s.Say("Fetching works. ldb will look in: " + strings.Join(d.folders, ", "))
			err = mailer.SMTP{Account: d.login, Server: d.smtp}.Check(s.Ctx, d.address)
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
