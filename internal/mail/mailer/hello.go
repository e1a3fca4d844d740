package mailer

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/textproto"
	"strings"

	"ldb/internal/mail/account"
)

// literalOf returns the name to greet a server with. Many refuse "localhost",
// and the host's own name is nobody's business.
func literalOf(conn net.Conn) string {
	local, _ := netip.ParseAddrPort(conn.LocalAddr().String()) // it is a TCP address
	ip := local.Addr().Unmap().WithZone("")
	if ip.Is6() {
		return "[IPv6:" + ip.String() + "]"
	}
	return "[" + ip.String() + "]"
}

// startTLS secures a connection. go-smtp would do so only after "EHLO localhost".
func startTLS(conn *account.Conn) (net.Conn, error) {
	const ready, ok = 220, 250
	text := textproto.NewConn(conn)
	if _, _, err := text.ReadResponse(ready); err != nil {
		return nil, err
	}
	for _, step := range []struct {
		command string
		reply   int
	}{{"EHLO " + literalOf(conn), ok}, {"STARTTLS", ready}} {
		conn.Step()
		if err := text.PrintfLine("%s", step.command); err != nil {
			return nil, err
		}
		if _, _, err := text.ReadResponse(step.reply); err != nil {
			return nil, fmt.Errorf("%s failed: %w", step.command, err)
		}
	}
	secure := tls.Client(conn, conn.TLS)
	return greeted{secure, io.MultiReader(strings.NewReader("220 again\r\n"), secure)}, nil
}

// A greeted connection repeats the greeting, which a new client waits for.
type greeted struct {
	net.Conn
	replies io.Reader
}

func (g greeted) Read(b []byte) (int, error) { return g.replies.Read(b) }
