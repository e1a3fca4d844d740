package mailbox

import (
	"context"
	"errors"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// How long to go without a word from the server: with IDLE, short enough for
// routers that forget quiet connections, and without it.
const (
	idleRenewal = 4 * time.Minute
	idlePoll    = time.Minute
)

// Watch calls arrived once the folder is open, and whenever it gains mail;
// arrived must not block. Watch returns when the connection fails or ctx ends.
func (f IMAP) Watch(ctx context.Context, arrived func()) error {
	grown := make(chan struct{}, 1)
	handler := &imapclient.UnilateralDataHandler{Mailbox: func(data *imapclient.UnilateralDataMailbox) {
		if data.NumMessages != nil && len(grown) == 0 {
			grown <- struct{}{}
		}
	}}
	return f.session(ctx, handler, func(s imapSession) error {
		_, err := f.open(s)
		for news := true; err == nil; {
			if news {
				arrived()
			}
			news, err = s.await(grown)
		}
		return err
	})
}

// await waits a while for the folder to grow, and reports whether it did.
func (s imapSession) await(grown <-chan struct{}) (news bool, err error) {
	s.conn.Step()
	s.conn.Expect(0)
	wait, finish := idlePoll, func() error { return s.Noop().Wait() }
	if s.Caps().Has(imap.CapIdle) {
		idle, err := s.Idle()
		if err != nil {
			return false, err
		}
		wait, finish = idleRenewal, func() error { return errors.Join(idle.Close(), idle.Wait()) }
	}
	s.conn.Allow(wait)
	select {
	case <-grown:
		news = true
	case <-s.Closed():
		return false, errors.New("the connection was closed")
	case <-time.After(wait):
	}
	s.conn.Step()
	return news, finish()
}
