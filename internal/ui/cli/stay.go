package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/fault"
	"ldb/internal/live"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
)

// choreInterval is how often a running ldb retries the outbox and looks for timeouts.
const choreInterval = time.Minute

// listeners are what a player's ldb listens to while it keeps running.
type listeners struct {
	*session
	hub      *live.Hub
	listener net.Listener
}

// prepareListeners opens the port, so that a failure shows before the screen does.
func (s *session) prepareListeners() (w *listeners, err error) {
	w = &listeners{session: s, hub: &live.Hub{Runner: s.runner}}
	s.runner.Carried = w.hub.Carries
	if s.Listen != "" {
		w.listener, err = net.Listen("tcp", s.Listen)
		if err != nil {
			return nil, fault.Hint(fmt.Errorf("cannot listen: %w", errors.Unwrap(err)), "choose another port")
		}
	}
	return w, nil
}

// watchers returns those that the options ask for. elsewhere is called when another process may have changed a match.
func (w *listeners) watchers(report func(background.Report), elsewhere func()) []runner.Watcher {
	w.hub.Report = report
	all := []runner.Watcher{func(ctx context.Context) error {
		w.runner.WatchStore(ctx, func() { w.hub.Poke(); elsewhere() })
		return nil
	}}
	if w.Watch {
		all = append(all, func(ctx context.Context) error {
			w.runner.WatchMail(ctx, w.account, report)
			return nil
		})
	}
	if w.listener != nil {
		all = append(all, func(ctx context.Context) error { return w.hub.Serve(ctx, w.listener) })
	}
	if w.Dial != "" {
		all = append(all, func(ctx context.Context) error { return w.hub.Dial(ctx, w.Dial) })
	}
	return all
}

// headless returns a stay without a screen, which prints a line for each event and asks for a round after a change.
// Whatever goes wrong on the way is told, and retried.
func (s *session) headless(ctx context.Context) *runner.Stay {
	var mu sync.Mutex
	stay := &runner.Stay{}
	stay.Report = func(r background.Report) {
		mu.Lock()
		defer mu.Unlock()
		if crash, ok := errors.AsType[*background.Panic](r.Err); ok {
			panic(crash.Text)
		}
		printLines(s.news(), append(r.News, r.Notice)...)
		if r.Err != nil && ctx.Err() == nil {
			clear(s.told)
			s.tell(r.Err)
			if !errors.Is(r.Err, inbox.ErrStopped) || s.IsLive() {
				s.notices.Trouble(r.Err, s.runner.Now())
			}
		}
		if r.Changed {
			stay.Ask()
		}
	}
	return stay
}

// keepPlaying stays for a player, without a screen, until interrupted.
func (s *session) keepPlaying() error {
	w, err := s.prepareListeners()
	if err != nil {
		return err
	}
	if w.listener != nil {
		printLines(s.news(), fmt.Sprint("Listening on ", w.listener.Addr()))
	}
	ctx, stop := signal.NotifyContext(s.ctx, os.Interrupt, syscall.SIGTERM)
	study := background.Chore{Work: func() { _ = s.runner.Study(ctx, nil) }} // -progress tells what goes wrong
	defer study.Wait()
	defer stop()
	stay := s.headless(ctx)
	defer stay.Wait()
	stay.Every = choreInterval
	stay.Round = func() {
		defer s.runner.AfterEnding(study.Ask)
		round := s.runner.Round(ctx)
		for _, m := range round.Sent {
			round.News = append(round.News, fmt.Sprintf("Sent to %s: %s", m.To, m.Subject))
		}
		stay.Report(background.Report{News: round.News, Err: round.Err})
		if s.notices != nil {
			list, _ := s.runner.List() // the round has reported damage
			s.notices.Turns(list)
		}
	}
	var deaf atomic.Bool
	stay.Watchers = w.watchers(func(r background.Report) {
		stay.Report(r)
		if errors.Is(r.Err, inbox.ErrStopped) && !s.IsLive() {
			if !deaf.Swap(true) {
				s.notices.Stopped(r.Err)
			}
			stop()
		}
	}, func() {})
	if s.Dial == "" { // or else the mail waits for the link
		stay.Ask()
	}
	err = stay.Run(ctx)
	s.status = exitDone
	if deaf.Load() {
		s.status = exitFailed
	}
	return err
}
