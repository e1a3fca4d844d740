package inbox

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ldb/internal/base/fault"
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
func (b *Inbox) NamedSources(pattern string) ([]*Source, error) {
	sources := b.pathSources(pattern, false)
	if len(sources) == 0 {
		return nil, fmt.Errorf("cannot read %s: there is no such file", pattern)
	}
	return sources, nil
}

// ServerSources returns the IMAP folders.
func (b *Inbox) ServerSources(ctx context.Context, login *account.Account) (sources []*Source) {
	for _, server := range b.config.IMAP {
		sources = append(sources, &Source{
			Name: server.String(), Key: server.String(), Server: server.User + "@" + server.Address(), Once: true,
			Read: func(r *mailbox.Reader, since mailbox.Place) (mailbox.Place, error) {
				return mailbox.IMAP{Account: login, Server: server}.Read(ctx, r, since, b.now())
			},
		})
	}
	return sources
}

// UsualSources returns the files that are read when none is named. A mail file
// that does not exist yet is no error.
func (b *Inbox) UsualSources() []*Source {
	patterns := b.config.MailFiles
	if len(patterns) == 0 {
		patterns = []string{b.config.DefaultMailFile()}
	}
	var sources []*Source
	for _, pattern := range patterns {
		sources = append(sources, b.pathSources(pattern, true)...)
	}
	return sources
}

// Unread names a mailbox of the settings in which mail may lie unseen, or returns nil.
func (b *Inbox) Unread() error {
	for _, name := range b.config.MailFiles {
		if b.isMissing(name) {
			return fault.Hint(fmt.Errorf("your mailbox %s is missing", name),
				"put it back, or take its mailfile line out of "+b.config.Path)
		}
	}
	for _, s := range append(b.UsualSources(), b.ServerSources(context.Background(), nil)...) {
		if _, emptied := b.emptied.Load(s.Key); !emptied {
			return fault.Hint(fault.Later(fmt.Errorf("your mailbox %s has not been read", s.Name)),
				"ldb -read tries it, and says what is wrong")
		}
	}
	return nil
}

// isMissing reports whether a mailfile is gone. Of a pattern, or a file that ldb has deleted, only the folder counts.
func (b *Inbox) isMissing(name string) bool {
	key, _ := filepath.Abs(name)
	deleted := slices.Contains(decodePlaces(b.store.Places()).Deleted, key)
	if deleted || strings.ContainsAny(filepath.Base(name), "*?[") {
		name = filepath.Dir(name)
	}
	return len(b.pathSources(name, true)) == 0
}

func (b *Inbox) pathSources(pattern string, usual bool) (sources []*Source) {
	paths := []string{pattern}
	if _, err := os.Stat(pattern); err != nil { // a real name wins over a pattern
		paths, _ = filepath.Glob(pattern)
	}
	for _, path := range paths {
		s := &Source{Name: path, Once: usual,
			Read: func(r *mailbox.Reader, since mailbox.Place) (mailbox.Place, error) {
				return r.Path(path, since)
			}}
		if info, err := os.Stat(path); err == nil {
			if usual || info.Size() > rememberAbove {
				s.Key, _ = filepath.Abs(path)
			}
			if b.config.DelMail && info.Mode().IsRegular() {
				s.Delete = path
			}
		}
		sources = append(sources, s)
	}
	return sources
}

// A Source is one file, folder or stream of mail.
type Source struct {
	Name   string
	Piped  bool   // it is standard input
	Once   bool   // it is read at every run, so each problem is told only once
	Key    string // under which its place is remembered; empty to read it all
	Server string // if it fails, other sources there are not tried
	Delete string // a file to delete if it held only packets, all saved
	// Read returns a good place even with an error.
	Read func(r *mailbox.Reader, since mailbox.Place) (mailbox.Place, error)

	// What reading it found.
	Messages, Packets int  // a guest's reply counts as a packet
	Resumed           bool // its beginning had been read before
	Failed            bool
	Missed            bool // it could not be read to its end

	place   mailbox.Place
	keep    bool // something in it is not saved as a packet
	unsaved bool // something in it must be read again
}

// PastedSource returns text from the clipboard as a source.
func PastedSource(text string) *Source {
	const name = "the paste"
	return &Source{Name: name, Read: func(r *mailbox.Reader, _ mailbox.Place) (mailbox.Place, error) {
		return mailbox.Place{}, r.Stream(name, strings.NewReader(text))
	}}
}
