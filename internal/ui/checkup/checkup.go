// Package checkup is ldb -check: it tries all that is set up, and changes and sends nothing.
package checkup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/game/render"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
	"ldb/internal/mail/mailer"
	"ldb/internal/ui/setup"
	"ldb/internal/ui/unattended"
)

// Holdings are what a store has.
type Holdings struct{ Matches, Unsent, Undelivered int }

// A Checkup is all that can be tried.
type Checkup struct {
	Ctx      context.Context
	Config   *config.Config
	Unread   error // of the settings
	Keepers  config.Keepers
	Ask      func() (string, error) // for a password that is kept nowhere
	Web      *http.Client
	Service  unattended.Service
	Holdings func() (Holdings, error)
	HintFor  func(error) string

	login *account.Account
	held  Holdings
}

// Run prints a line for each part, and reports whether nothing needs doing.
func (c *Checkup) Run(out io.Writer) (well bool) {
	parts := []struct {
		name string
		try  func() (string, error)
	}{
		{"settings", c.settings}, {"store", c.store}, {"password", c.password}, {"fetching", c.fetching},
		{"sending", c.sending}, {"background", c.Service.Status}, {"board page", c.board}, {"unsent mail", c.unsent},
	}
	well = true
	for _, part := range parts {
		verdict := "ok"
		said, err := part.try()
		if err != nil {
			first := fault.Split(err)[0]
			hint := cmp.Or(c.HintFor(first), "if that lasts, run ldb -setup")
			verdict, well = "FIX", false
			said = first.Error() + "; " + strings.ReplaceAll(hint, "ldb -", c.Service.Command()+" -")
		}
		fmt.Fprintf(out, "%-3s  %-11s  %s\n", verdict, part.name, plain.Line(said))
		if c.Unread != nil { // the rest would be tried with the wrong ones
			break
		}
	}
	return well
}

func (c *Checkup) settings() (string, error) {
	switch {
	case c.Unread != nil:
		return "", fault.Hint(fault.Split(c.Unread)[0], "mend that, and check again")
	case len(c.Config.Warnings) > 0:
		return "", fault.Hint(errors.New(plain.Clip(c.Config.Warnings[0], 160)), "mend that line")
	case c.Config.MyAddress == "":
		return "", fault.Hint(errors.New("ldb does not know your address"), "run ldb -setup")
	}
	return c.Config.Path + ", for " + string(c.Config.MyAddress), nil
}

func (c *Checkup) store() (_ string, err error) {
	c.held, err = c.Holdings()
	return fmt.Sprintf("%s, with %s", c.Config.DataDir, render.Count(c.held.Matches, "current match")), err
}

// unchanging leaves a sign-in as it is, though a newer one is offered.
type unchanging struct{ account.Vault }

func (unchanging) Set(string) error { return nil }

func (c *Checkup) password() (string, error) {
	if len(c.Config.Servers()) == 0 {
		return "none is needed", nil
	}
	vault := c.Config.Vault(c.Keepers)
	if vault != nil {
		vault = unchanging{vault}
	}
	login := c.Config.Login(c.Keepers, vault, c.Ask)
	if _, err := login.Password.Get(c.Ctx); err != nil {
		return "", fault.Hint(err, "run ldb -setup")
	}
	c.login = login
	switch {
	case c.Config.PasswordCmd != "" && c.Config.Auth != config.ByMicrosoft:
		return "passwordcmd gives it", nil
	case c.Config.Keyring:
		return "it is in the keyring", nil
	case vault != nil:
		return "it is in " + c.Config.PasswordFile, nil
	}
	return "it is asked for each time", nil
}

var errUntried = fault.Hint(errors.New("not tried"), "see to the password first")

func (c *Checkup) fetching() (string, error) {
	if len(c.Config.IMAP) == 0 {
		return "no account is read, only files and what you paste", nil
	} else if c.login == nil {
		return "", errUntried
	}
	var folders []string
	for _, server := range c.Config.IMAP {
		if err := (mailbox.IMAP{Account: c.login, Server: server}).Check(c.Ctx); err != nil {
			return "", err
		}
		folders = append(folders, server.Folder)
	}
	return c.Config.IMAP[0].Host + " opens " + strings.Join(slices.Compact(folders), ", "), nil
}

func (c *Checkup) sending() (string, error) {
	switch server := c.Config.SMTP; {
	case c.Config.ByHand():
		return "ldb prints each mail, for you to send; ldb -setup changes that", nil
	case server == nil:
		return "by sendcmd, which cannot be tried without sending", nil
	case c.login == nil && server.User != "":
		return "", errUntried
	default:
		login := cmp.Or(c.login, c.Config.Login(c.Keepers, nil, c.Ask))
		err := mailer.SMTP{Account: login, Server: *server}.Check(c.Ctx, c.Config.MyAddress)
		return server.Host + " would take your mail", err
	}
}

func (c *Checkup) board() (string, error) {
	url := c.Config.BoardURL
	if url == "" {
		return "none is published, so guests tap a link for each play", nil
	}
	if err := setup.CheckBoard(c.Ctx, c.Web, url); err != nil {
		return "", fault.Hint(fmt.Errorf("%s: %w", url, err),
			"publish what ldb -boardpage writes there, or change boardurl")
	}
	return url + " is served", nil
}

func (c *Checkup) unsent() (string, error) {
	switch {
	case c.held.Undelivered > 0:
		return "", fault.Hint(fmt.Errorf("mail has come back from %s", render.Count(c.held.Undelivered, "address")),
			"the list of matches, or the organiser's, says which and why")
	case c.held.Unsent > 0:
		return "", fault.Hint(fmt.Errorf("%s not gone yet", render.Count(c.held.Unsent, "mail")),
			"ldb -read tries again")
	}
	return "none", nil
}
