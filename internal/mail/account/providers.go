package account

import (
	"slices"
	"strings"
)

// A Provider is the servers of an address.
type Provider struct {
	Name       string // of a service that ldb knows
	Source     string // where else they were found; with neither, they are a guess
	Advice     string // on the kind of password that it wants
	IMAP, SMTP Server
}

// A service is a provider that ldb knows.
type service struct {
	name, advice string
	imap, smtp   endpoint
	domains      []string
	exchangers   []string // how the names of its MX hosts end
}

type endpoint struct {
	host string
	port int
}

func (e endpoint) server(protocol Protocol, user string) Server {
	return Server{Protocol: protocol, User: user, Host: e.host, Port: e.port, StartTLS: e.port != 465 && e.port != 993}
}

const (
	notUsual      = " wants an app password, not the one that you sign in with. Make one "
	onlyOAuth     = " takes no password from a program: you sign in with a browser, once."
	microsoftIMAP = "outlook.office365.com"
	appleIMAP     = "imap.mail.me.com"
)

var services = []service{
	{
		name: "Gmail", imap: endpoint{"imap.gmail.com", 993}, smtp: endpoint{"smtp.gmail.com", 465},
		advice:  notUsual + "at https://myaccount.google.com/apppasswords (it needs 2-Step Verification).",
		domains: []string{"gmail.com", "googlemail.com"}, exchangers: []string{".google.com", ".googlemail.com"},
	}, {
		name: "Fastmail", imap: endpoint{"imap.fastmail.com", 993}, smtp: endpoint{"smtp.fastmail.com", 465},
		advice:  notUsual + "in Settings, under Privacy & Security.",
		domains: []string{"fastmail.com", "fastmail.fm"}, exchangers: []string{".messagingengine.com"},
	}, {
		name: "iCloud", imap: endpoint{appleIMAP, 993}, smtp: endpoint{"smtp.mail.me.com", 587},
		advice:  notUsual + "in your Apple Account, under App-Specific Passwords.",
		domains: []string{"icloud.com", "me.com", "mac.com"},
	}, {
		name: "Yahoo", imap: endpoint{"imap.mail.yahoo.com", 993}, smtp: endpoint{"smtp.mail.yahoo.com", 465},
		advice:  notUsual + "under Account Security.",
		domains: []string{"yahoo.com", "ymail.com"},
	}, {
		name: "Outlook.com", imap: endpoint{microsoftIMAP, 993}, smtp: endpoint{"smtp-mail.outlook.com", 587},
		advice:     onlyOAuth,
		domains:    []string{"outlook.com", "hotmail.com", "live.com", "msn.com"},
		exchangers: []string{".olc.protection.outlook.com"},
	}, {
		name: "Microsoft 365", imap: endpoint{microsoftIMAP, 993}, smtp: endpoint{"smtp.office365.com", 587},
		advice: onlyOAuth, exchangers: []string{".mail.protection.outlook.com", ".mx.microsoft"},
	}, {
		name: "Proton Mail", imap: endpoint{"127.0.0.1", 1143}, smtp: endpoint{"127.0.0.1", 1025},
		advice: " works only through its Bridge, which comes with the paid plans. " +
			"Use the password that the Bridge shows, and export the Bridge's certificate first.",
		domains: []string{"proton.me", "protonmail.com", "pm.me"}, exchangers: []string{".protonmail.ch"},
	},
}

func (s *service) provider(address string) Provider {
	p := Provider{
		Name: s.name, Advice: s.name + s.advice,
		IMAP: s.imap.server(IMAP, address), SMTP: s.smtp.server(SMTP, address),
	}
	if s.imap.host == appleIMAP {
		p.IMAP.User, _, _ = strings.Cut(address, "@")
	}
	return p
}

// known returns the provider of an address at the first service that fits.
func known(address string, fits func(service) bool) (Provider, bool) {
	i := slices.IndexFunc(services, fits)
	if i < 0 {
		return Provider{}, false
	}
	return services[i].provider(address), true
}
