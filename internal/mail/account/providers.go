package account

import (
	"slices"
	"strings"
)

// A Provider is a mail service whose servers are known.
type Provider struct {
	Name       string
	Advice     string // on the kind of password that it wants
	OAuth      bool
	IMAP, SMTP Server
	domains    []string
}

// ProviderOf returns the servers for an address: a known provider's, or else a
// guess without a Name.
func ProviderOf(address string) Provider {
	user, domain, _ := strings.Cut(address, "@")
	server := func(protocol Protocol, host string, port int) Server {
		s := Server{Protocol: protocol, User: address, Host: host, Port: port, StartTLS: port != 465 && port != 993}
		if host == "imap.mail.me.com" {
			s.User = user
		}
		return s
	}
	const notUsual = " wants an app password, not the one that you sign in with. Make one "
	for _, p := range []Provider{
		{"Gmail", "Gmail" + notUsual +
			"at https://myaccount.google.com/apppasswords (it needs 2-Step Verification).", false,
			server(IMAP, "imap.gmail.com", 993), server(SMTP, "smtp.gmail.com", 465),
			[]string{"gmail.com", "googlemail.com"}},
		{"Fastmail", "Fastmail" + notUsual + "in Settings, under Privacy & Security.", false,
			server(IMAP, "imap.fastmail.com", 993), server(SMTP, "smtp.fastmail.com", 465),
			[]string{"fastmail.com", "fastmail.fm"}},
		{"iCloud", "iCloud" + notUsual + "in your Apple Account, under App-Specific Passwords.", false,
			server(IMAP, "imap.mail.me.com", 993), server(SMTP, "smtp.mail.me.com", 587),
			[]string{"icloud.com", "me.com", "mac.com"}},
		{"Outlook.com", "Outlook.com takes no password, only an OAuth token. You need a program that prints one.", true,
			server(IMAP, "outlook.office365.com", 993), server(SMTP, "smtp-mail.outlook.com", 587),
			[]string{"outlook.com", "hotmail.com", "live.com", "msn.com"}},
		{"Proton Bridge", "Proton Mail works through its Bridge, with the password that the Bridge shows. " +
			"Export the Bridge's certificate first.", false,
			server(IMAP, "127.0.0.1", 1143), server(SMTP, "127.0.0.1", 1025),
			[]string{"proton.me", "protonmail.com", "pm.me"}},
	} {
		if slices.Contains(p.domains, strings.ToLower(domain)) {
			return p
		}
	}
	return Provider{IMAP: server(IMAP, "imap."+domain, 993), SMTP: server(SMTP, "smtp."+domain, 465)}
}
