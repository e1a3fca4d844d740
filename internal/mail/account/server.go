// Package account is what sending and fetching mail share: where the servers
// are, how to reach them safely and within a time limit, and the password.
package account

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// A Protocol is "smtp" or "imap".
type Protocol string

// The protocols.
const (
	SMTP Protocol = "smtp"
	IMAP Protocol = "imap"
)

// A Server is the value of an smtp or imap setting.
type Server struct {
	Protocol Protocol
	StartTLS bool // otherwise TLS from the first byte
	User     string
	Host     string
	Port     int
	Folder   string
}

// ParseServer reads a URL like imaps://user@host:993/Folder. People write the
// @ of a user name and the spaces of a folder raw, which net/url refuses.
func ParseServer(protocol Protocol, text string) (Server, error) {
	s := Server{Protocol: protocol}
	scheme, rest, _ := strings.Cut(text, "://")
	s.StartTLS = strings.EqualFold(scheme, string(protocol))
	if !s.StartTLS && !strings.EqualFold(scheme, string(protocol)+"s") {
		return s, fmt.Errorf("it must begin with %ss:// or, for STARTTLS, %[1]s://", protocol)
	}
	authority, folder, _ := strings.Cut(rest, "/")
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		s.User, authority = authority[:at], authority[at+1:]
	}
	if strings.Contains(s.User, ":") {
		return s, errors.New("a password does not belong here: ldb -setup keeps it safely")
	}
	s.User, s.Folder = unescape(s.User), unescape(folder)
	s.Host, s.Port = strings.Trim(authority, "[]"), s.usualPort()
	if host, port, err := net.SplitHostPort(authority); err == nil {
		n, err := strconv.ParseUint(port, 10, 16)
		s.Host, s.Port = host, int(n)
		if err != nil || n == 0 {
			return s, errors.New("its port is not a number from 1 to 65535")
		}
	}
	switch {
	case s.Host == "" || strings.ContainsAny(s.Host, " \t"):
		return s, fmt.Errorf("it names no server: write it like %ss://me@example.org@%[1]s.example.org", protocol)
	case protocol == IMAP && s.User == "":
		return s, errors.New("it names no user: write it like imaps://me@example.org@imap.example.org")
	case protocol == IMAP:
		s.Folder = cmp.Or(s.Folder, "INBOX")
	}
	return s, nil
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

func (s Server) usualPort() int {
	switch {
	case s.Protocol == SMTP && s.StartTLS:
		return 587
	case s.Protocol == SMTP:
		return 465
	case s.StartTLS:
		return 143
	}
	return 993
}

// Address returns host:port.
func (s Server) Address() string { return net.JoinHostPort(s.Host, strconv.Itoa(s.Port)) }

// Local reports whether the server is on this machine.
func (s Server) Local() bool {
	ip, err := netip.ParseAddr(s.Host)
	return strings.EqualFold(s.Host, "localhost") || err == nil && ip.IsLoopback()
}

// String is the inverse of [ParseServer].
func (s Server) String() string {
	escape := strings.NewReplacer("%", "%25", "#", "%23", ";", "%3B").Replace
	text := string(s.Protocol) + "s://"
	if s.StartTLS {
		text = string(s.Protocol) + "://"
	}
	if s.User != "" {
		text += strings.NewReplacer("/", "%2F", ":", "%3A").Replace(escape(s.User)) + "@"
	}
	return strings.TrimSuffix(text+s.Address()+"/"+escape(s.Folder), "/")
}
