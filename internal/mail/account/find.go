package account

import (
	"cmp"
	"context"
	"encoding/xml"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/publicsuffix"

	"ldb/internal/base/plain"
)

// A Resolver is the part of [net.Resolver] that finds mail servers.
type Resolver interface {
	LookupSRV(ctx context.Context, service, proto, name string) (string, []*net.SRV, error)
	LookupMX(ctx context.Context, name string) ([]*net.MX, error)
}

// A Finder looks an address's servers up. It tells only the domain, never the address. The zero Finder asks nobody.
type Finder struct {
	DNS Resolver
	Web *http.Client
}

// Internet returns the finder that asks the real DNS and web.
func Internet() Finder { return Finder{DNS: net.DefaultResolver, Web: http.DefaultClient} }

const (
	findLimit = 8 * time.Second
	database  = "https://autoconfig.thunderbird.net/v1.1/"
)

// Find returns the servers of an address: a known provider's, those that its domain publishes, or else a guess.
func (f Finder) Find(ctx context.Context, address string) Provider {
	_, domain, _ := strings.Cut(strings.ToLower(address), "@")
	if p, ok := known(address, func(s service) bool { return slices.Contains(s.domains, domain) }); ok {
		return p
	}
	guess := Provider{
		IMAP: endpoint{"imap." + domain, 993}.server(IMAP, address),
		SMTP: endpoint{"smtp." + domain, 465}.server(SMTP, address),
	}
	if f.DNS == nil {
		return guess
	}
	ctx, cancel := context.WithTimeout(ctx, findLimit)
	defer cancel()
	var found [5]Provider // the most trusted first
	var wg sync.WaitGroup
	wg.Go(func() { found[0] = f.autoconfig(ctx, "https://autoconfig."+domain+"/mail/config-v1.1.xml", address) })
	wg.Go(func() {
		found[1] = f.autoconfig(ctx, "https://"+domain+"/.well-known/autoconfig/mail/config-v1.1.xml", address)
	})
	wg.Go(func() { found[2] = f.autoconfig(ctx, database+domain, address) })
	wg.Go(func() { found[3] = f.bySRV(ctx, domain, address) })
	wg.Go(func() { found[4] = f.byMX(ctx, domain, address) })
	wg.Wait()
	p := cmp.Or(cmp.Or(found[:]...), guess)
	if same, ok := known(address, func(s service) bool { return s.imap.host == p.IMAP.Host }); ok && p.Name == "" {
		p.Advice = same.Advice
	}
	return p
}

// A published server is one in Thunderbird's autoconfig format.
type published struct {
	Type     string `xml:"type,attr"`
	Host     string `xml:"hostname"`
	Port     uint16 `xml:"port"`
	Socket   string `xml:"socketType"`
	Username string `xml:"username"`
}

func (f Finder) autoconfig(ctx context.Context, url, address string) Provider {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return Provider{}
	}
	response, err := f.Web.Do(request)
	if err != nil {
		return Provider{}
	}
	defer response.Body.Close()
	var config struct {
		Incoming []published `xml:"emailProvider>incomingServer"`
		Outgoing []published `xml:"emailProvider>outgoingServer"`
		Steps    []step      `xml:"emailProvider>enable"`
		Outside  []step      `xml:"enable"` // where some providers put them
	}
	if response.Request.URL.Scheme != "https" ||
		xml.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&config) != nil {
		return Provider{}
	}
	return whole(Provider{
		Source: url, Advice: adviceOf(append(config.Steps, config.Outside...)),
		IMAP: firstSecure(config.Incoming, IMAP, address),
		SMTP: firstSecure(config.Outgoing, SMTP, address),
	})
}

// A step is what a provider wants done before programs can log in, such as switching IMAP on.
type step struct {
	Page  string `xml:"visiturl,attr"`
	Words []struct {
		Language string `xml:"lang,attr"`
		Text     string `xml:",chardata"`
	} `xml:"instruction"`
}

func adviceOf(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	var text string
	for _, words := range steps[0].Words {
		if text == "" || words.Language == "en" {
			text = words.Text
		}
	}
	text = strings.Join(strings.Fields(text+" "+steps[0].Page), " ")
	return "Your provider wants this done first: " + plain.Clip(plain.Line(text), 600)
}

func firstSecure(servers []published, protocol Protocol, address string) Server {
	user, domain, _ := strings.Cut(address, "@")
	fill := strings.NewReplacer("%EMAILADDRESS%", address, "%EMAILLOCALPART%", user, "%EMAILDOMAIN%", domain).Replace
	for _, s := range servers {
		if s.Type == string(protocol) && (s.Socket == "SSL" || s.Socket == "STARTTLS") {
			return Server{
				Protocol: protocol, StartTLS: s.Socket == "STARTTLS", User: cmp.Or(fill(s.Username), address),
				Host: fill(s.Host), Port: int(s.Port),
			}
		}
	}
	return Server{}
}

// whole returns a provider if both its servers are fit for the settings, and otherwise none.
func whole(p Provider) Provider {
	for _, s := range []Server{p.IMAP, p.SMTP} {
		if _, err := ParseServer(s.Protocol, s.String()); err != nil || s.String() != plain.Line(s.String()) {
			return Provider{}
		}
	}
	return p
}

// bySRV reads the records of RFC 6186 and 8314.
func (f Finder) bySRV(ctx context.Context, domain, address string) Provider {
	lookUp := func(protocol Protocol, secure, upgraded string) Server {
		for _, service := range []string{secure, upgraded} {
			_, records, _ := f.DNS.LookupSRV(ctx, service, "tcp", domain) // most domains have none
			if len(records) > 0 && records[0].Target != "." {
				return Server{
					Protocol: protocol, StartTLS: service == upgraded, User: address,
					Host: strings.TrimSuffix(records[0].Target, "."), Port: int(records[0].Port),
				}
			}
		}
		return Server{}
	}
	return whole(Provider{
		Source: "the SRV records of " + domain,
		IMAP:   lookUp(IMAP, "imaps", "imap"), SMTP: lookUp(SMTP, "submissions", "submission"),
	})
}

// byMX finds who hosts a domain's mail.
func (f Finder) byMX(ctx context.Context, domain, address string) Provider {
	records, _ := f.DNS.LookupMX(ctx, domain) // without one, the guess is left
	if len(records) == 0 {
		return Provider{}
	}
	exchanger := strings.ToLower(strings.TrimSuffix(records[0].Host, "."))
	p, ok := known(address, func(s service) bool {
		return slices.ContainsFunc(s.exchangers, func(end string) bool { return strings.HasSuffix(exchanger, end) })
	})
	if host, err := publicsuffix.EffectiveTLDPlusOne(exchanger); !ok && err == nil {
		p = f.autoconfig(ctx, database+host, address)
	}
	p.Source = "the MX record of " + domain
	return whole(p)
}
