package mailtest

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"strings"

	"ldb/internal/mail/account"
)

// A Script answers one command, without its tag. Its last line gets the tag, unless it is empty.
type Script func(command string) (untagged []string, last string)

// Scripted starts a server that says whatever a script does, for what no library would say.
func (s *Server) Scripted(protocol account.Protocol, greeting string, script Script) account.Server {
	l := Listen(s.tb)
	go func() {
		for {
			conn, err := l.Accept()
			if err != nil {
				return
			}
			go converse(tls.Server(conn, s.secure), protocol, greeting, script)
		}
	}()
	return account.Server{
		Protocol: protocol, User: "bob@example.org", Host: "127.0.0.1", Port: Port(l), Folder: "INBOX",
	}
}

func converse(conn net.Conn, protocol account.Protocol, greeting string, script Script) {
	defer conn.Close()
	fmt.Fprint(conn, greeting, "\r\n")
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		tag, command := "", lines.Text()
		if protocol == account.IMAP {
			tag, command, _ = strings.Cut(command, " ")
			tag += " "
		}
		untagged, last := script(command)
		for _, line := range untagged {
			if _, err := io.WriteString(conn, line+"\r\n"); err != nil {
				return
			}
		}
		if last == "" {
			return
		}
		fmt.Fprint(conn, tag, last, "\r\n")
	}
}

// A meteredListener counts what its connections send, and cuts them if its server says so.
type meteredListener struct {
	net.Listener
	server *Server
}

func (l meteredListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return &meteredConn{Conn: conn, server: l.server}, err
}

type meteredConn struct {
	net.Conn
	server *Server
	sent   int64
}

func (c *meteredConn) Write(b []byte) (int, error) {
	c.sent += int64(len(b))
	if limit := c.server.DropEvery.Load(); limit > 0 && c.sent > limit {
		_ = c.Close()
	}
	c.server.Served.Add(int64(len(b)))
	return c.Conn.Write(b)
}
