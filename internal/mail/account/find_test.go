package account

import (
	"context"
	"crypto/tls"
	"encoding/xml"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// A zone is a DNS, by the name asked for.
type zone map[string]string

func (z zone) LookupSRV(_ context.Context, service, _, name string) (string, []*net.SRV, error) {
	if target := z["_"+service+"."+name]; target != "" {
		return "", []*net.SRV{{Target: target, Port: 1234}}, nil
	}
	return "", nil, &net.DNSError{IsNotFound: true}
}

func (z zone) LookupMX(_ context.Context, name string) ([]*net.MX, error) {
	if z[name] == "" {
		return nil, &net.DNSError{IsNotFound: true}
	}
	return []*net.MX{{Host: z[name]}}, nil
}

func autoconfig(host, socket string) string {
	return fmt.Sprintf(`<clientConfig><emailProvider>
<incomingServer type="pop3"><hostname>pop</hostname><port>995</port><socketType>SSL</socketType></incomingServer>
<incomingServer type="imap"><hostname>%s</hostname><port>993</port><socketType>%s</socketType>
<username>%%EMAILLOCALPART%%</username></incomingServer>
<outgoingServer type="smtp"><hostname>out.test</hostname><port>587</port><socketType>STARTTLS</socketType></outgoingServer>
</emailProvider></clientConfig>`, host, socket)
}

func TestServersAreFoundByAutoconfigSRVAndMX(t *testing.T) {
	pages := map[string]string{
		"autoconfig.own.test/mail/config-v1.1.xml":               autoconfig("in.own.test", "SSL"),
		"known.test/.well-known/autoconfig/mail/config-v1.1.xml": autoconfig("in.%EMAILDOMAIN%", "SSL"),
		"autoconfig.thunderbird.net/v1.1/listed.test":            autoconfig("outlook.office365.com", "SSL"),
		"autoconfig.thunderbird.net/v1.1/hoster.test":            autoconfig("in.hoster.test", "SSL"),
		"autoconfig.clear.test/mail/config-v1.1.xml":             autoconfig("in.clear.test", "plain"),
		"autoconfig.odd.test/mail/config-v1.1.xml":               autoconfig("in.odd.test&#10;sendcmd=x", "SSL"),
	}
	web := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.String(), "ann") {
			t.Errorf("%s tells the address", r.URL)
		}
		fmt.Fprint(w, pages[r.Host+r.URL.Path])
	}))
	defer web.Close()
	client := web.Client()
	transport := client.Transport.(*http.Transport)
	transport.TLSClientConfig = &tls.Config{RootCAs: transport.TLSClientConfig.RootCAs, ServerName: "127.0.0.1"}
	transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, web.Listener.Addr().String())
	}
	finder := Finder{Web: client, DNS: zone{
		"_imaps.srv.test": ".", "_imap.srv.test": "in.srv.test.", "_submissions.srv.test": "out.srv.test.",
		"firm.test": "firm-test.mail.protection.outlook.com.", "hosted.test": "mx1.eu.hoster.test.",
		"own.test": "x.google.com.",
	}}
	for domain, want := range map[string]string{
		"own.test":    "imaps://ann@in.own.test:993 smtp://ann@own.test@out.test:587 false",
		"known.test":  "imaps://ann@in.known.test:993 smtp://ann@known.test@out.test:587 false",
		"listed.test": "imaps://ann@outlook.office365.com:993 smtp://ann@listed.test@out.test:587 true",
		"srv.test":    "imap://ann@srv.test@in.srv.test:1234 smtps://ann@srv.test@out.srv.test:1234 false",
		"firm.test": "imaps://ann@firm.test@outlook.office365.com:993 " +
			"smtp://ann@firm.test@smtp.office365.com:587 true",
		"hosted.test": "imaps://ann@in.hoster.test:993 smtp://ann@hosted.test@out.test:587 false",
		"clear.test":  "imaps://ann@clear.test@imap.clear.test:993 smtps://ann@clear.test@smtp.clear.test:465 false",
		"odd.test":    "imaps://ann@odd.test@imap.odd.test:993 smtps://ann@odd.test@smtp.odd.test:465 false",
		"me.com":      "imaps://ann@imap.mail.me.com:993 smtp://ann@me.com@smtp.mail.me.com:587 false",
	} {
		p := finder.Find(t.Context(), "ann@"+domain)
		if got := fmt.Sprint(p.IMAP, p.SMTP, Microsoft("").Serves(p.IMAP)); got != want {
			t.Errorf("%s: %s", domain, got)
		}
	}
}

func TestAProvidersOwnInstructionIsPassedOn(t *testing.T) {
	var config struct {
		Steps []step `xml:"enable"`
	}
	err := xml.Unmarshal([]byte(`<c><enable visiturl="https://example.org/imap"><instruction lang="de">Haken</instruction>
		<instruction lang="en">Tick "Allow
		IMAP".</instruction></enable></c>`), &config)
	if advice := adviceOf(config.Steps); err != nil || !strings.HasSuffix(advice, `Tick "Allow IMAP". https://example.org/imap`) {
		t.Errorf("%q, %v", advice, err)
	}
}
