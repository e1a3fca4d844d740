package client

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
)

// rememberAbove is the size from which a named file is worth not reading twice.
const rememberAbove = 4 << 20

// StreamSource returns standard input as a source.
func StreamSource(in io.Reader) *Source {
	const name = "standard input"
	return &Source{Name: name, Piped: true, Read: func(r *mailbox.Reader, _ mailbox.Place) (mailbox.Place, error) {
		return mailbox.Place{}, r.Stream(name, in)
	}}
}

// NamedSources returns the files and folders that an argument names.
func (c *Client) NamedSources(pattern string) ([]*Source, error) {
	sources := c.pathSources(pattern, false)
	if len(sources) == 0 {
		return nil, fmt.Errorf("cannot read %s: there is no such file", pattern)
	}
	return sources, nil
}

// ServerSources returns the IMAP folders.
func (c *Client) ServerSources(ctx context.Context, login *account.Account) (sources []*Source) {
	for _, server := range c.Config.IMAP {
		sources = append(sources, &Source{
			Name: server.String(), Key: server.String(), Server: server.User + "@" + server.Address(), Once: true,
			Read: func(r *mailbox.Reader, since mailbox.Place) (mailbox.Place, error) {
				return mailbox.IMAP{Account: login, Server: server}.Read(ctx, r, since, c.Now())
			},
		})
	}
	return sources
}

// UsualSources returns the files that are read when none is named. A mail file
// that does not exist yet is no error.
func (c *Client) UsualSources() []*Source {
	patterns := c.Config.MailFiles
	if len(patterns) == 0 {
		patterns = []string{c.Config.DefaultMailFile()}
	}
	var sources []*Source
	for _, pattern := range patterns {
		sources = append(sources, c.pathSources(pattern, true)...)
	}
	return sources
}

func (c *Client) pathSources(pattern string, usual bool) (sources []*Source) {
	paths := []string{pattern}
	if _, err := os.Stat(pattern); err != nil { // a real name wins over a pattern
		paths, _ = filepath.Glob(pattern)
	}
	for _, path := range paths {
		s := &Source{Name: path, Once: usual, Read: func(r *mailbox.Reader, since mailbox.Place) (mailbox.Place, error) {
			return r.Path(path, since)
		}}
		if info, err := os.Stat(path); err == nil {
			if usual || info.Size() > rememberAbove {
				s.Key, _ = filepath.Abs(path)
			}
			if c.Config.DelMail && info.Mode().IsRegular() {
				s.Delete = path
			}
		}
		sources = append(sources, s)
	}
	return sources
}
