package mailbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"ldb/internal/base/fault"
	"ldb/internal/mail/account"
)

const (
	// LookBack is how far into the past a first visit to a folder reads.
	LookBack = 60 * 24 * time.Hour

	fetchBatch  = 25 // commands in flight, which must fit the socket's buffer
	maxWithheld = 500
	maxUIDs     = 1 << 21 // in one visit
)

// ErrWithheld reports a message that a server lists, and does not give.
var ErrWithheld = errors.New("the server does not give this message; ldb asks again at every visit")

// A visit reads one folder, over as many connections as it takes.
type visit struct {
	IMAP
	*Reader
	place Place
	now   time.Time
	junk  bool // the folder is marked as for spam

	done, total int
	pending     imap.UID // the first message that is not dealt with, while one is fetched
	// The last connection was lost to no purpose: perhaps to a structure that the library cannot read.
	wary    bool
	skipped bool // one message has been put off because it breaks the connection
}

// Read passes on the messages that are new since a place. The place that it
// returns is good even with an error: every message up to it has been passed on,
// or is listed as withheld.
func (f IMAP) Read(ctx context.Context, r *Reader, since Place, now time.Time) (Place, error) {
	v := &visit{IMAP: f, Reader: r, place: since, now: now}
	v.place.Withheld = slices.Clone(since.Withheld)
	if since.Visited > now.Unix() {
		v.place = Place{} // the clock was fast, so the first visit looked back too little
	}
	for {
		before, strays := v.done, newStrays()
		v.pending = 0
		err := f.session(ctx, &imapclient.UnilateralDataHandler{Fetch: strays.catch}, func(s imapSession) error {
			return v.read(fetcher{s, strays})
		})
		_, lost := errors.AsType[*account.Error](err)
		switch {
		case !lost || v.pending == 0 || ctx.Err() != nil || !fault.Retryable(err):
			return v.place, err
		case v.done > before:
			v.wary = false
		case !v.wary:
			v.wary = true
		case !v.skipped:
			v.skipped = true
			v.settle(v.pending, false)
		default:
			return v.place, err
		}
	}
}

func (v *visit) read(s fetcher) error {
	folder, err := v.open(s.imapSession)
	if err != nil {
		return err
	}
	if folder.UIDValidity != v.place.Validity {
		// A renumbered folder is read from before our last visit to it.
		v.place = Place{Validity: folder.UIDValidity, Visited: v.place.Visited}
	}
	uids, err := v.newUIDs(s, folder)
	if err != nil {
		return err
	}
	v.total = v.done + len(uids)
	if len(uids)+len(v.place.Withheld) > 0 {
		v.junk = v.isMarkedJunk(s.imapSession)
	}
	for batch := range slices.Chunk(uids, fetchBatch) {
		if len(v.place.Withheld) >= maxWithheld { // the rest would fare no better
			v.pending = 0
			return errors.Join(v.askAgain(s, folder), errors.New("it refuses one message after another"))
		}
		if err := v.readBatch(s, batch); err != nil {
			return err
		}
		v.wary = false
	}
	v.pending = 0
	// The place is never moved past a message that was not listed: a search may
	// have failed without saying so. Where none was, the next visit is a first one again.
	v.place.Visited = v.now.Truncate(24 * time.Hour).Unix()
	return v.askAgain(s, folder)
}

func (v *visit) newUIDs(s fetcher, folder *imap.SelectData) ([]imap.UID, error) {
	if folder.NumMessages == 0 || folder.UIDNext == imap.UID(v.place.UID+1) {
		return nil, nil
	}
	criteria := &imap.SearchCriteria{UID: []imap.UIDSet{{{Start: imap.UID(v.place.UID + 1)}}}}
	if v.place.UID == 0 {
		criteria.Since = v.now.Add(-LookBack)
		if v.place.Visited > 0 && v.place.Visited < criteria.Since.Unix() {
			criteria.Since = time.Unix(v.place.Visited, 0).AddDate(0, 0, -1)
		}
	}
	// n:* includes the last message even when that is below n.
	return s.search(criteria, v.place.UID, folder)
}

func (v *visit) readBatch(s fetcher, uids []imap.UID) error {
	v.pending = uids[0]
	wanted, err := v.sift(s, uids)
	if err != nil {
		return err
	}
	downloads := s.download(wanted)
	for _, uid := range uids {
		v.pending = uid
		given := true
		if d := downloads[uid]; d != nil {
			mail, err := s.body(d)
			if err != nil {
				return err
			}
			given = v.pass(uid, mail)
		}
		v.settle(uid, given)
	}
	return nil
}

// pass hands a message on, and reports whether there was one.
func (v *visit) pass(uid imap.UID, mail delivery) bool {
	if len(mail.raw) > MaxSize {
		v.Visit(Message{Where: v.where(uid), Err: ErrTooLarge})
	} else if len(mail.raw) > 0 {
		v.message(Message{Where: v.where(uid), Junk: v.junk}, mail.raw, mail.reached)
	}
	return len(mail.raw) > 0
}

const imapPlace = "IMAP folder "

func (v *visit) where(uid imap.UID) string {
	return fmt.Sprintf("%s%s, message %d", imapPlace, v.Server.Folder, uid)
}

// settle moves the place past a message.
func (v *visit) settle(uid imap.UID, given bool) {
	if !given {
		v.place.Withheld = append(v.place.Withheld, uid)
	}
	v.place.UID, v.done = uint32(uid), v.done+1
	v.place.Visited = v.now.Truncate(24 * time.Hour).Unix()
	if v.Progress != nil {
		v.Progress(int64(v.done), int64(max(v.total, v.done)))
	}
}

// askAgain tries the withheld messages that still exist, and reports those that stay so.
func (v *visit) askAgain(s fetcher, folder *imap.SelectData) error {
	if len(v.place.Withheld) == 0 {
		return nil
	}
	var set imap.UIDSet
	for _, uid := range v.place.Withheld {
		set.AddNum(uid)
	}
	uids, err := s.search(&imap.SearchCriteria{UID: []imap.UIDSet{set}}, 0, folder)
	if err != nil {
		return err
	}
	if len(uids) == 0 && v.total > 0 {
		uids = v.place.Withheld // they were listed a moment ago
	}
	var still, breaking []imap.UID
	for _, uid := range v.place.Withheld {
		if !slices.Contains(uids, uid) {
			continue
		} else if breaking != nil {
			still = append(still, uid)
			continue
		}
		mail, err := s.body(s.download([]imap.UID{uid})[uid])
		if v.pass(uid, mail) {
			continue
		}
		v.Visit(Message{Where: v.where(uid), Err: ErrWithheld})
		if err != nil {
			breaking = []imap.UID{uid} // it has cost the connection, so next time it comes last
		} else {
			still = append(still, uid)
		}
	}
	v.place.Withheld = append(still, breaking...)
	return nil
}
