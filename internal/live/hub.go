// Package live carries packets over a socket, for two people who are both
// there. docs/protocol.md describes the link.
//
// Each side tells what it holds of their matches and sends what the other lacks.
// The link keeps no state that matters, so it can drop at any moment.
package live

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/fault"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/table"
)

const (
	maxArriving = 64 // connections not yet let in
	maxRetry    = 15 * time.Second
)

// Limits say how long a peer may take.
type Limits struct {
	Greeting time.Duration // to shake hands and say hello
	Consent  time.Duration // for a person to confirm a key
	Silence  time.Duration // between frames
}

// Reasons for which a link does not come up.
var (
	ErrUnknown = errors.New("its key is not one that you have pinned")
	ErrRefused = errors.New("the other side did not let you in")
)

// A Hub is all the links of one player.
type Hub struct {
	Runner *runner.Runner
	Limits Limits // zero for the usual ones
	// Report is told what happens. It is called from several goroutines.
	Report func(background.Report)
	// Confirm asks a person whether to trust a key. It is nil if nobody is there.
	Confirm func(ctx context.Context, peer table.Player) bool

	mu       sync.Mutex
	links    []*link
	dialing  bool // for the first time
	asking   bool
	declined []packet.Key
}

func (h *Hub) limits() Limits {
	return cmp.Or(h.Limits, Limits{Greeting: 5 * time.Second, Consent: 2 * time.Minute, Silence: 30 * time.Second})
}

// Peers returns who is connected.
func (h *Hub) Peers() (peers []table.Player) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, l := range h.links {
		peers = append(peers, l.peer)
	}
	return peers
}

// Carries reports whether packets for a key go by a link, so that mail can wait.
func (h *Hub) Carries(key packet.Key) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.dialing || slices.ContainsFunc(h.links, func(l *link) bool { return l.peer.Key == key })
}

// Poke has every link look for something to send.
func (h *Hub) Poke() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, l := range h.links {
		l.poke()
	}
}

func (h *Hub) locked(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func (h *Hub) config() (*tls.Config, error) {
	id, err := h.Runner.Client.Identity()
	if err != nil {
		return nil, err
	}
	return secure(id)
}

// Serve takes connections until ctx ends. A bad peer costs only its own.
func (h *Hub) Serve(ctx context.Context, listener net.Listener) error {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	config, err := h.config()
	if err != nil {
		return err
	}
	var wg sync.WaitGroup
	defer wg.Wait()
	var arriving []net.Conn
	for {
		raw, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil
		} else if err != nil {
			background.Sleep(ctx, time.Second) // out of file handles, most likely
			continue
		}
		// The oldest stranger makes room, so idle ones cannot lock a friend out.
		h.locked(func() {
			arriving = append(arriving, raw)
			if len(arriving) > maxArriving {
				_ = arriving[0].Close()
				arriving = arriving[1:]
			}
		})
		wg.Go(func() {
			defer background.Guard(h.Report)
			conn := tls.Server(raw, config)
			peer, err := h.meet(ctx, conn, false)
			h.locked(func() { arriving = slices.DeleteFunc(arriving, func(c net.Conn) bool { return c == raw }) })
			if err == nil {
				h.run(ctx, conn, peer)
			} else if ctx.Err() == nil {
				h.Report(background.Report{Err: fmt.Errorf("dropped a connection from %v: %w", raw.RemoteAddr(), err)})
			}
		})
	}
}

// Dial keeps a link to an address until ctx ends, or one side refuses the other.
func (h *Hub) Dial(ctx context.Context, address string) error {
	config, err := h.config()
	if err != nil {
		return err
	}
	h.locked(func() { h.dialing = true })
	retry := background.Backoff{Max: maxRetry}
	for background.Sleep(ctx, retry.Delay) {
		var lasted time.Duration
		var peer table.Player
		var conn *tls.Conn
		raw, err := (&net.Dialer{Timeout: h.limits().Greeting}).DialContext(ctx, "tcp", address)
		if err == nil {
			conn = tls.Client(raw, config)
			peer, err = h.meet(ctx, conn, true)
		}
		if err == nil {
			began := time.Now()
			h.run(ctx, conn, peer)
			lasted = time.Since(began)
		}
		h.locked(func() { h.dialing = false })
		switch first := retry.Failed(lasted); {
		case errors.Is(err, ErrUnknown), errors.Is(err, ErrRefused):
			return fault.Hint(fmt.Errorf("cannot connect to %s: %w", address, err),
				"two people who have not played must both be at the screen, to confirm each other's key")
		case err != nil && ctx.Err() == nil && first:
			h.Report(background.Report{Changed: true,
				Err: fault.Hint(fmt.Errorf("cannot reach %s: %w", address, plainError(err)),
					"the other player must run ldb -listen; ldb keeps trying until you stop it")})
		}
	}
	return nil
}

func plainError(err error) error {
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return errors.New("it was silent for too long")
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	return err
}

// run keeps one link until it drops.
func (h *Hub) run(ctx context.Context, conn *tls.Conn, peer table.Player) {
	l := newLink(h, conn, peer)
	h.locked(func() {
		for _, old := range h.links {
			if old.peer.Key == peer.Key {
				_ = old.conn.NetConn().Close() // it is dead, or they would not call again
			}
		}
		h.links, h.dialing = append(h.links, l), false
	})
	h.Report(background.Report{Changed: true, News: []string{peer.Called() + " is connected."}})
	err := l.run(ctx)
	h.locked(func() { h.links = slices.DeleteFunc(h.links, func(other *link) bool { return other == l }) })
	if ctx.Err() == nil {
		h.Report(background.Report{
			Changed: true, News: []string{
				fmt.Sprintf("%s is no longer connected: %v.", peer.Called(), plainError(err)),
			},
		})
	}
}
