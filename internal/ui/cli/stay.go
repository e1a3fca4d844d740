package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"ldb/internal/live"
	"ldb/internal/mail/inbox"
	"ldb/internal/runner/background"
	"ldb/internal/words/fault"
)

// choreInterval is how often a running ldb retries the outbox and looks for timeouts.
const choreInterval = time.Minute

func (o *options) staying() bool { return o.watch || o.isLive() }
func (o *options) isLive() bool  { return o.listen != "" || o.dial != "" }

// parseEndpoint reads [HOST:]PORT. Without a host it means this machine only.
func parseEndpoint(text string) (string, error) {
	address := text
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return "", fmt.Errorf("%q is not a port or HOST:PORT, like 4321 or 192.168.1.5:4321", text)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}

// A stay is the work that goes on while ldb keeps running.
type stay struct {
	*session
	hub      *live.Hub
	listener net.Listener
}

// prepareStay opens the port, so that a failure shows before the screen does.
func (s *session) prepareStay() (st *stay, err error) {
	st = &stay{session: s, hub: &live.Hub{Runner: s.runner}}
	s.runner.Carried = st.hub.Carries
	if s.listen != "" {
		st.listener, err = net.Listen("tcp", s.listen)
		if err != nil {
			return nil, fault.Hint(fmt.Errorf("cannot listen: %w", errors.Unwrap(err)), "choose another port")
		}
	}
	return st, nil
}

// run works until ctx ends, or -connect is refused. elsewhere is called when
// another process may have changed a match.
func (st *stay) run(ctx context.Context, report func(background.Report), elsewhere func()) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	st.hub.Report = report
	var wg sync.WaitGroup
	spawn := func(when bool, work func()) {
		if when {
			wg.Go(func() {
				defer background.Guard(report)
				work()
			})
		}
	}
	spawn(true, func() { st.runner.WatchStore(ctx, func() { st.hub.Poke(); elsewhere() }) })
	spawn(st.watch, func() { st.runner.WatchMail(ctx, st.account, report) })
	spawn(st.listener != nil, func() { report(background.Report{Err: st.hub.Serve(ctx, st.listener)}) })
	spawn(st.dial != "", func() {
		err = st.hub.Dial(ctx, st.dial)
		cancel()
	})
	for background.Sleep(ctx, choreInterval) {
		report(background.Report{Changed: true})
	}
	wg.Wait()
	return err
}

// headless stays without a screen, a line for each event, until interrupted.
func (s *session) headless() error {
	st, err := s.prepareStay()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(s.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	if st.listener != nil {
		printLines(&s.out, fmt.Sprint("Listening on ", st.listener.Addr()))
	}
	var mu sync.Mutex
	var rounds background.Chore
	status := exitDone // whatever else goes wrong on the way is told, and retried
	report := func(r background.Report) {
		mu.Lock()
		defer mu.Unlock()
		if crash, ok := errors.AsType[*background.Panic](r.Err); ok {
			panic(crash.Text)
		}
		printLines(&s.out, append(r.News, r.Notice)...)
		if r.Err != nil {
			clear(s.told)
			s.tell(r.Err)
		}
		if errors.Is(r.Err, inbox.ErrStopped) && !s.isLive() {
			status = exitFailed
			stop()
		}
		if r.Changed {
			rounds.Ask()
		}
	}
	study := background.Chore{Work: func() { _ = s.runner.Study(ctx, nil) }} // -progress tells what goes wrong
	defer study.Wait()
	defer stop()
	rounds.Work = func() {
		defer s.runner.AfterEnding(study.Ask)
		round := s.runner.Round(ctx)
		for _, m := range round.Sent {
			round.News = append(round.News, fmt.Sprintf("Sent to %s: %s", m.To, m.Subject))
		}
		report(background.Report{News: round.News, Err: round.Err})
	}
	report(background.Report{Changed: s.dial == ""})
	err = st.run(ctx, report, func() {})
	rounds.Wait()
	s.status = status
	return err
}
