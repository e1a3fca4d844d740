package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"github.com/gdamore/tcell/v2"
	_ "github.com/gdamore/tcell/v2/encoding" // so that the screen opens in any locale

	"ldb/internal/game/render"
	"ldb/internal/runner/background"
	"ldb/internal/store"
	"ldb/internal/ui/tui"
	"ldb/internal/words/fault"
)

func (s *session) playMatches() error { return s.matchScreen(tui.Options{}) }

func (s *session) control() error { return s.matchScreen(tui.Options{Control: true}) }

// matchScreen opens the screen on the match that -game names, if it names one.
func (s *session) matchScreen(opts tui.Options) (err error) {
	if s.game != "" {
		opts.Match, err = s.runner.Select(s.game)
		if err != nil {
			return err
		}
	}
	if err := s.connectScreen(&opts); err != nil {
		return err
	}
	return s.screen(opts)
}

// connectScreen gives the screen its ways to send and to hear.
func (s *session) connectScreen(opts *tui.Options) error {
	fetch := s.read && len(s.files) == 0 && len(s.config.IMAP) > 0
	if isTerminal(s.Stdout) && (fetch || s.watch && len(s.config.IMAP) > 0 || s.config.SMTP != nil && s.config.SMTP.User != "") {
		// Neither our prompt nor a keychain's could share the terminal with the screen.
		_, _ = s.account.Password.Get(s.ctx) // a failure is shown when the password is needed
	}
	opts.Study, s.runner.Hurried = true, true
	opts.Send = !s.config.ByHand()
	if fetch {
		opts.Background = s.fetch
	}
	if !s.staying() {
		return nil
	}
	st, err := s.prepareStay()
	if err != nil {
		return err
	}
	opts.Bell, opts.Acted, opts.Peers = true, st.hub.Poke, st.hub.Peers
	opts.Background = func(ctx context.Context, update func(tui.Update)) {
		var wg sync.WaitGroup
		defer wg.Wait()
		if fetch && !s.watch {
			wg.Go(func() { s.fetch(ctx, func(u tui.Update) { u.Activity = st.activity(); update(u) }) })
		}
		st.behindScreen(ctx, update)
	}
	return nil
}

func (st *stay) behindScreen(ctx context.Context, update func(tui.Update)) {
	st.hub.Confirm = func(ctx context.Context, peer store.Opponent) bool {
		answer := make(chan bool, 1)
		update(tui.Update{Activity: st.activity(), Question: st.hub.Question(peer), Answer: answer})
		select {
		case yes := <-answer:
			return yes
		case <-ctx.Done():
			return false
		}
	}
	report := func(e background.Report) { update(tui.Update{Report: e, Activity: st.activity()}) }
	report(background.Report{})
	err := st.run(ctx, report, func() { update(tui.Update{Stale: true, Activity: st.activity()}) })
	update(tui.Update{Report: background.Report{Changed: true, Err: err}})
}

// activity tells in a few words what is going on.
func (st *stay) activity() string {
	var names []string
	for _, peer := range st.hub.Peers() {
		names = append(names, peer.Called())
	}
	switch {
	case len(names) > 0:
		return "connected: " + strings.Join(names, ", ")
	case st.listener != nil:
		return fmt.Sprint("listening on ", st.listener.Addr())
	case st.dial != "":
		return "calling " + st.dial
	}
	return "watching for mail"
}

// fetch reads the IMAP folders behind the screen.
func (s *session) fetch(ctx context.Context, update func(tui.Update)) {
	defer background.Guard(func(e background.Report) { update(tui.Update{Report: e}) })
	update(tui.Update{Activity: "checking mail"})
	report := s.runner.Read(s.runner.Inbox.ServerSources(ctx, s.account), func(done, total int64) {
		update(tui.Update{Activity: fmt.Sprintf("checking mail: %d%%", 100*done/total)})
	})
	update(tui.Update{Report: background.Report{Changed: true, Err: report.Err()}})
}

func (s *session) screen(opts tui.Options) error {
	// tcell would open the terminal even with output redirected.
	if !isTerminal(s.Stdout) {
		return fault.Hint(errors.New("the screen needs a terminal"), "-list, -show and -do work without one")
	}
	opts.Runner, opts.NoColor, opts.Introduce = s.runner, os.Getenv("NO_COLOR") != "", s.introduce
	if s.trouble != nil {
		opts.Notice = render.Sentence(fault.Split(s.trouble)[0].Error())
	}
	ctx, stop := signal.NotifyContext(s.ctx, syscall.SIGTERM, syscall.SIGHUP) // the screen sees to Ctrl-C
	defer stop()
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return fault.Hint(fmt.Errorf("cannot use this terminal (TERM=%s): %w", os.Getenv("TERM"), err), "-list, -show and -do work without the screen")
	}
	defer s.welcomeFile()
	s.onScreen.Store(&screen)
	defer s.onScreen.Store(nil)
	return tui.Run(ctx, screen, opts)
}
