package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/gdamore/tcell/v2"
	_ "github.com/gdamore/tcell/v2/encoding" // so that the screen opens in any locale

	"ldb/internal/base/background"
	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/game/render"
	"ldb/internal/runner"
	"ldb/internal/table"
	"ldb/internal/ui/tui/app"
	"ldb/internal/ui/tui/graphics"
	"ldb/internal/ui/tui/play"
)

func (s *session) playMatches() error { return s.matchScreen(app.Options{}) }

func (s *session) control() error { return s.matchScreen(app.Options{Control: true}) }

// matchScreen opens the screen on the match that -game names, if it names one.
func (s *session) matchScreen(opts app.Options) (err error) {
	if s.Game != "" {
		opts.Match, err = s.runner.Select(s.Game)
		if err != nil {
			return err
		}
	}
	if s.isPlain() {
		return s.converse(opts)
	}
	if err := s.connectScreen(&opts); err != nil {
		return err
	}
	opts.Guided = !s.Staying()
	err = s.screen(opts)
	if errors.Is(err, play.ErrGuide) {
		return s.inviteFirst()
	}
	return err
}

// connectScreen gives the screen its ways to send and to hear.
func (s *session) connectScreen(opts *app.Options) error {
	fetch := s.Read && len(s.Files) == 0 && len(s.config.IMAP) > 0
	if isTerminal(s.Stdout) &&
		(fetch || s.Watch && len(s.config.IMAP) > 0 || s.config.SMTP != nil && s.config.SMTP.User != "") {
		// Neither our prompt nor a keychain's could share the terminal with the screen.
		_, _ = s.account.Password.Get(s.ctx) // a failure is shown when the password is needed
	}
	opts.Analyse, s.runner.Hurried = true, true
	opts.Send = !s.config.ByHand()
	if !s.Staying() {
		if fetch {
			opts.Watchers = func(update func(play.Update)) []runner.Watcher {
				return []runner.Watcher{s.fetcher(update)}
			}
		}
		return nil
	}
	w, err := s.prepareListeners()
	if err != nil {
		return err
	}
	opts.Bell, opts.Every = true, choreInterval
	opts.Acted, opts.Peers = w.hub.Poke, w.hub.Peers
	opts.Watchers = func(update func(play.Update)) []runner.Watcher {
		return w.behindScreen(fetch && !s.Watch, func(u play.Update) {
			u.Activity = w.activity()
			update(u)
		})
	}
	return nil
}

// behindScreen returns the watchers of a screen that stays. fetch adds one look at the IMAP folders.
func (w *listeners) behindScreen(fetch bool, update func(play.Update)) []runner.Watcher {
	w.hub.Confirm = func(ctx context.Context, peer table.Player) bool {
		answer := make(chan bool, 1)
		update(play.Update{Question: w.hub.Question(peer), Answer: answer})
		select {
		case yes := <-answer:
			return yes
		case <-ctx.Done():
			return false
		}
	}
	update(play.Update{})
	report := func(r background.Report) { update(play.Update{Report: r}) }
	watchers := w.watchers(report, func() { update(play.Update{Stale: true}) })
	if fetch {
		watchers = append(watchers, w.fetcher(update))
	}
	return watchers
}

// activity tells in a few words what is going on.
func (w *listeners) activity() string {
	var names []string
	for _, peer := range w.hub.Peers() {
		names = append(names, peer.Called())
	}
	switch {
	case len(names) > 0:
		return "connected: " + strings.Join(names, ", ")
	case w.listener != nil:
		return fmt.Sprint("listening on ", w.listener.Addr())
	case w.Dial != "":
		return "calling " + w.Dial
	}
	return "watching for mail"
}

// fetcher reads the IMAP folders once, behind the screen.
func (s *session) fetcher(update func(play.Update)) runner.Watcher {
	return func(ctx context.Context) error {
		update(play.Update{Activity: "checking mail"})
		report := s.runner.Read(s.runner.Inbox.ServerSources(ctx, s.account), func(done, total int64) {
			update(play.Update{Activity: fmt.Sprintf("checking mail: %d%%", 100*done/total)})
		})
		update(play.Update{Report: background.Report{Changed: true, Err: report.Err()}})
		return nil
	}
}

func (s *session) screen(opts app.Options) error {
	if s.isPlain() {
		return s.converse(opts)
	}
	// tcell would open the terminal even with output redirected.
	if !isTerminal(s.Stdout) {
		return fault.Hint(errors.New("the screen needs a terminal"), "-plain, -list, -show and -do work without one")
	}
	opts.Runner, opts.NoColor, opts.Animate = s.runner, os.Getenv("NO_COLOR") != "", true
	opts.Introduce = func(name string, address plain.Address) error {
		shown := s.config // the screen goes on with these settings
		defer func() { shown.MyName, shown.MyAddress = s.config.MyName, s.config.MyAddress }()
		return s.dialog.Introduce(name, address)
	}
	if s.trouble != nil {
		opts.Notice = render.Sentence(fault.Split(s.trouble)[0].Error())
	}
	ctx, stop := signal.NotifyContext(s.ctx, syscall.SIGTERM, syscall.SIGHUP) // the screen sees to Ctrl-C
	defer stop()
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	screen, err := s.newScreen(&opts)
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return fault.Hint(fmt.Errorf("cannot use this terminal (TERM=%s): %w", os.Getenv("TERM"), err),
			"-plain, -list, -show and -do work without the screen")
	}
	defer s.welcomeFile()
	s.onScreen.Store(&screen)
	defer s.onScreen.Store(nil)
	return app.Run(ctx, screen, opts)
}

// newScreen returns the terminal's, and tells the options if it may show pictures.
func (s *session) newScreen(opts *app.Options) (tcell.Screen, error) {
	wanted, term := s.config.Graphics, os.Getenv("TERM")
	// A multiplexer answers for itself, and loses a picture whenever it draws its pane again.
	isMultiplexed := os.Getenv("TMUX")+os.Getenv("STY")+os.Getenv("ZELLIJ") != "" ||
		strings.HasPrefix(term, "screen") || strings.HasPrefix(term, "tmux")
	if wanted == config.NoGraphics || wanted == config.AutoGraphics && (isMultiplexed || opts.NoColor) {
		return tcell.NewScreen()
	}
	if tty, err := tcell.NewDevTty(); err == nil {
		pictures := graphics.Wrap(tty, wanted)
		if screen, err := tcell.NewTerminfoScreenFromTty(pictures); err == nil {
			opts.Graphics = pictures
			return screen, nil
		}
	}
	return tcell.NewScreen() // which knows an old Windows console too
}
