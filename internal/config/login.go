package config

import (
	"cmp"

	"ldb/internal/mail/account"
)

// Keepers are where secrets come from, outside the settings.
type Keepers struct {
	Keyring   func(entry string) account.Vault
	Microsoft account.SignIn
}

// Servers returns those of the mail account that want a login, the one that names it in the keyring first.
func (c *Config) Servers() []account.Server {
	if c.SMTP == nil || c.SMTP.User == "" {
		return c.IMAP
	}
	return append(c.IMAP[:len(c.IMAP):len(c.IMAP)], *c.SMTP)
}

// Vault returns where the account's secret is kept, or nil.
func (c *Config) Vault(k Keepers) account.Vault {
	switch {
	case c.Keyring && len(c.Servers()) > 0:
		return k.Keyring(c.Servers()[0].Entry())
	case c.PasswordFile != "":
		return account.SecretFile(c.PasswordFile)
	}
	return nil
}

// SignIn returns Microsoft's, with the client id of the settings before one that is built in.
func (c *Config) SignIn(k Keepers) account.SignIn {
	k.Microsoft.ClientID = cmp.Or(c.MSClient, k.Microsoft.ClientID)
	return k.Microsoft
}

// Login returns how to log in to the servers, given the vault. ask is for a password that is kept nowhere.
func (c *Config) Login(k Keepers, vault account.Vault, ask func() (string, error)) *account.Account {
	password := &account.Password{Ask: ask}
	switch {
	case c.Auth == ByMicrosoft && vault != nil:
		password.Fetch = c.SignIn(k).Tokens(vault)
	case c.PasswordCmd != "":
		password.Fetch = account.FromCommand(c.PasswordCmd)
	case vault != nil:
		password.Fetch = account.FromVault(vault)
	}
	return &account.Account{Password: password, OAuth: c.Auth != ByPassword, CAFile: c.CAFile}
}
