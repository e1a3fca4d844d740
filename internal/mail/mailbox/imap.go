package mailbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"ldb/internal/mail/account"
	"ldb/internal/plain"
)

const (
	// LookBack is how far into the past a first visit to a folder reads.
	LookBack = 60 * 24 * time.Hour

	fetchBatch = 100
)

// IMAP is one folder on a server. It is opened read-only, and nothing is marked as read.
type IMAP struct {
	Account *account.Account
	Server  account.Server
}

type imapSession struct {
	*imapclient.Client
	conn *account.Conn
}

func (f IMAP) session(ctx context.Context, handler *imapclient.UnilateralDataHandler, work func(imapSession) error) error {
	return f.Account.WithFreshToken(func() error { return f.attempt(ctx, handler, work) })
}

func (f IMAP) attempt(ctx context.Context, handler *imapclient.UnilateralDataHandler, work func(imapSession) error) error {
	password, err := f.Account.Password.Get(ctx)
	if err != nil {
		return &account.Error{Server: f.Server, Err: err}
	}
	conn, err := f.Account.Dial(ctx, f.Server)
	if err != nil {
		return err
	}
	defer conn.Close()
	s, options := imapSession{conn: conn}, &imapclient.Options{TLSConfig: conn.TLS, UnilateralDataHandler: handler}
	if f.Server.StartTLS {
		s.Client, err = imapclient.NewStartTLS(conn, options)
	} else {
		s.Client = imapclient.New(conn, options)
	}
	if err != nil {
		return conn.Fault(err)
	}
	defer s.Close()
	if err := f.logIn(s, password); err != nil {
		return conn.Fault(err)
	}
	conn.Step()
	err = work(s)
	if reply, refused := errors.AsType[*imap.Error](err); refused {
		return fmt.Errorf("IMAP folder %s: %s", f.Server.Folder, plain.Line(reply.Text))
	} else if err != nil {
		return conn.Fault(err)
	}
	conn.Step()
	_ = s.Logout().Wait() // everything has been read
	return nil
}

func (f IMAP) logIn(s imapSession, password string) error {
	if err := s.WaitGreeting(); err != nil {
		return err
	}
	s.conn.Step()
	// Unlike Caps, this reports a failed handshake.
	caps, err := s.Capability().Wait()
	if err != nil || s.State() == imap.ConnStateAuthenticated {
		return err
	}
	s.conn.Step()
	if mechanism := f.Account.Mechanism(f.Server, password, func(name string) bool { return caps.Has(imap.AuthCap(name)) }); mechanism != nil {
		err = s.Authenticate(mechanism)
	} else {
		err = s.Login(f.Server.User, password).Wait()
	}
	if reply, ok := errors.AsType[*imap.Error](err); ok && reply.Code != imap.ResponseCodeUnavailable {
		return f.Account.Refused(password, reply.Text)
	}
	return err
}

func (f IMAP) open(s imapSession) (*imap.SelectData, error) {
	defer s.conn.Step()
	return s.Select(f.Server.Folder, &imap.SelectOptions{ReadOnly: true}).Wait()
}

// Read passes on the messages that are new since a place. The place that it
// returns is good even with an error.
func (f IMAP) Read(ctx context.Context, r *Reader, since Place, now time.Time) (Place, error) {
	place := since
	err := f.session(ctx, nil, func(s imapSession) error {
		folder, err := f.open(s)
		if err != nil {
			return err
		}
		if folder.UIDValidity != place.Validity {
			// A renumbered folder is read from before our last visit to it.
			place = Place{Validity: folder.UIDValidity, Visited: place.Visited}
		}
		uids, err := s.newUIDs(folder, place, now)
		if err != nil {
			return err
		}
		done := 0
		for batch := range slices.Chunk(uids, fetchBatch) {
			if err := s.fetch(r, f.Server.Folder, batch); err != nil {
				return err
			}
			place.UID, done = uint32(batch[len(batch)-1]), done+len(batch)
			if r.Progress != nil {
				r.Progress(int64(done), int64(len(uids)))
			}
		}
		place.UID = max(place.UID, max(uint32(folder.UIDNext), 1)-1)
		place.Visited = now.Truncate(24 * time.Hour).Unix()
		return nil
	})
	return place, err
}

func (s imapSession) newUIDs(folder *imap.SelectData, place Place, now time.Time) ([]imap.UID, error) {
	if folder.NumMessages == 0 || folder.UIDNext == imap.UID(place.UID+1) {
		return nil, nil
	}
	criteria := &imap.SearchCriteria{UID: []imap.UIDSet{{{Start: imap.UID(place.UID + 1)}}}}
	if place.UID == 0 {
		criteria.Since = now.Add(-LookBack)
		if place.Visited > 0 && place.Visited < criteria.Since.Unix() {
			criteria.Since = time.Unix(place.Visited, 0).AddDate(0, 0, -1)
		}
	}
	found, err := s.UIDSearch(criteria, nil).Wait()
	if err != nil {
		return nil, err
	}
	// n:* includes the last message even when that is below n.
	uids := slices.DeleteFunc(found.AllUIDs(), func(uid imap.UID) bool { return uint32(uid) <= place.UID })
	slices.Sort(uids)
	return uids, nil
}

// fetch gets whole messages, since no server's search sees through every encoding.
func (s imapSession) fetch(r *Reader, folder string, uids []imap.UID) error {
	s.conn.Step()
	sizes, err := s.Fetch(imap.UIDSetNum(uids...), &imap.FetchOptions{UID: true, RFC822Size: true}).Collect()
	if err != nil {
		return err
	}
	where := func(uid imap.UID) string { return fmt.Sprintf("IMAP folder %s, message %d", folder, uid) }
	var wanted imap.UIDSet
	for _, m := range sizes {
		if m.RFC822Size > MaxSize {
			r.Visit(Message{Where: where(m.UID), Err: ErrTooLarge})
		} else if m.UID != 0 {
			wanted.AddNum(m.UID)
		}
	}
	if len(wanted) == 0 {
		return nil // fetching nothing would end the connection
	}
	s.conn.Step()
	cmd := s.Fetch(wanted, &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{{Peek: true}}})
	var raw bytes.Buffer
	for m := cmd.Next(); m != nil; m = cmd.Next() {
		raw.Reset()
		uid, err := readItems(m, &raw)
		s.conn.Step()
		switch {
		case err != nil:
			return errors.Join(err, s.conn.Close(), cmd.Close())
		case raw.Len() > MaxSize:
			r.Visit(Message{Where: where(uid), Err: ErrTooLarge})
		default:
			r.Message(where(uid), raw.Bytes())
		}
	}
	return cmd.Close()
}

func readItems(m *imapclient.FetchMessageData, raw *bytes.Buffer) (uid imap.UID, err error) {
	for item := m.Next(); item != nil; item = m.Next() {
		switch item := item.(type) {
		case imapclient.FetchItemDataUID:
			uid = item.UID
		case imapclient.FetchItemDataBodySection:
			if item.Literal != nil {
				if _, err := io.CopyN(raw, item.Literal, min(item.Literal.Size(), MaxSize+1)); err != nil {
					return uid, err
				}
			}
		}
	}
	return uid, nil
}

// Folders logs in and returns the folders in which a move may end up: the
// inbox, all mail or else the archive, and junk.
func (f IMAP) Folders(ctx context.Context) (names []string, err error) {
	err = f.session(ctx, nil, func(s imapSession) error {
		options := &imap.ListOptions{ReturnSpecialUse: s.Caps().Has(imap.CapSpecialUse) && s.Caps().Has(imap.CapListExtended)}
		list, err := s.List("", "*", options).Collect()
		names = []string{"INBOX"}
		add := func(use imap.MailboxAttr) bool {
			i := slices.IndexFunc(list, func(d *imap.ListData) bool { return slices.Contains(d.Attrs, use) })
			if i >= 0 {
				names = append(names, list[i].Mailbox)
			}
			return i >= 0
		}
		if !add(imap.MailboxAttrAll) {
			add(imap.MailboxAttrArchive)
		}
		add(imap.MailboxAttrJunk)
		return err
	})
	return names, err
}
