package setup

import (
	"errors"
	"path/filepath"

	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/mail/account"
)

// inMemory is a vault for a secret that is still on trial.
type inMemory struct{ secret string }

func (m *inMemory) Get() (string, error) { return m.secret, nil }

func (m *inMemory) Set(secret string) error {
	m.secret = secret
	return nil
}

// prepareLogin gets what the servers of a draft want: what the last try or the settings have, unless that was refused.
func (s *Dialog) prepareLogin(d *draftAccount) (err error) {
	if d.secret.secret != "" && d.secretFor == d.imap.Entry() {
		return nil
	}
	d.secret, d.secretFor = inMemory{}, d.imap.Entry()
	if old := s.Config; !d.refused && d.isServedBy(old) {
		d.PasswordCmd, d.Keyring, d.PasswordFile, d.Auth = old.PasswordCmd, old.Keyring, old.PasswordFile, old.Auth
		d.login = d.Login(s.Keepers, d.Vault(s.Keepers), nil)
		if d.login.Password.Fetch != nil {
			return nil
		}
	}
	d.PasswordCmd, d.Keyring, d.PasswordFile, d.Auth = "", false, "", config.ByPassword
	if s.Keepers.Microsoft.Serves(d.imap) {
		d.Auth = config.ByMicrosoft
		d.secret.secret, err = s.signIn(d)
	} else {
		d.secret.secret, err = s.askPassword(d.imap.User)
	}
	d.login = d.Login(s.Keepers, &d.secret, nil)
	return err
}

// isServedBy reports whether the password of some settings is for a draft's servers, and so may go to them.
func (d *draftAccount) isServedBy(old *config.Config) bool {
	if len(old.Servers()) == 0 {
		return old.PasswordCmd != ""
	}
	return old.Servers()[0].Entry() == d.imap.Entry() && (old.SMTP == nil || old.SMTP.Host == d.smtp.Host)
}

// ownFile is where ldb keeps a password if it is asked to.
func (s *Dialog) ownFile() string {
	file, _ := filepath.Abs(s.Config.Path + ".password") // that fails only without a working folder
	return file
}

func (s *Dialog) askPassword(user string) (string, error) {
	for {
		password, err := s.AskSecret(user)
		if password != "" || err != nil {
			return password, err
		}
		s.complain(errors.New("no password was typed"))
	}
}

var clientID = plain.Pattern(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)

func (s *Dialog) signIn(d *draftAccount) (renewal string, err error) {
	if d.SignIn(s.Keepers).ClientID == "" || d.refused && d.MSClient != "" {
		s.Say("This copy of ldb has no client id, which Microsoft wants of every program. Getting one takes an " +
			"app registration in Microsoft Entra, and so a work account or an Azure subscription: a personal account " +
			"alone cannot make one. Ask whoever gave you ldb for theirs, or use another provider for your games.")
		err := s.askUntil("Client id", d.MSClient, func(answer string) error {
			if !clientID().MatchString(answer) {
				return errors.New("a client id looks like 01234567-89ab-cdef-0123-456789abcdef")
			}
			d.MSClient = answer
			return nil
		})
		if err != nil {
			return "", err
		}
	}
	return d.SignIn(s.Keepers).Begin(s.Ctx, func(page, code string) {
		s.Say("Open " + page + " in a browser, enter the code " + code + ", and sign in as " + d.imap.User + ".")
		s.Say("ldb waits for that.")
	})
}

// keepSecret finds a place for a new secret that works. It is never a file, unless that is chosen.
func (s *Dialog) keepSecret(d *draftAccount) {
	if d.secret.secret == "" {
		return
	}
	what := "password"
	if d.Auth == config.ByMicrosoft {
		what = "sign-in"
	}
	s.Typed = d.secret.secret
	err := s.Keepers.Keyring(d.imap.Entry()).Set(d.secret.secret)
	if err == nil {
		d.Keyring = true
		s.Say("The " + what + " is kept in your system's keyring.")
		return
	}
	s.Say("There is no keyring to keep the " + what + " in: " + err.Error())
	file := s.ownFile()
	keep := choice{"f", "keep it in " + file + ", which only you can read", func() error {
		if err := account.SecretFile(file).Set(d.secret.secret); err != nil {
			return err
		}
		d.PasswordFile = file
		return nil
	}}
	choices := []choice{
		{"a", "ask for it each time; ldb then cannot run in the background", func() error { return nil }},
		keep,
		{"c", "run a command of yours that prints it", func() error { return s.askCommand(d) }},
	}
	if d.Auth == config.ByMicrosoft {
		choices = []choice{{"n", "keep it nowhere; ldb then cannot use this account", choices[0].do}, keep}
	}
	_ = s.choose("What should ldb do?", choices) // without an answer it is kept nowhere
}

func (s *Dialog) askCommand(d *draftAccount) error {
	command, err := s.ask("The command", "")
	if err != nil {
		return err
	}
	printed, err := account.FromCommand(command)(s.Ctx)
	if err == nil && printed != d.secret.secret {
		return errors.New("that command prints another password")
	} else if err == nil {
		d.PasswordCmd = command
	}
	return err
}
