package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/client"
	"ldb/internal/render"
	"ldb/internal/tui"
)

func (s *session) playMatches() error { return s.matchScreen(tui.Options{}) }

func (s *session) control() error { return s.matchScreen(tui.Options{Control: true}) }

// matchScreen opens the screen on the match that -game names, if it names one.
func (s *session) matchScreen(opts tui.Options) (err error) {
	if s.game != "" {
		if opts.Match, err = s.client.Select(s.game); err != nil {
			return err
		}
	}
	return s.screen(opts)
}

func (s *session) screen(opts tui.Options) error {
	// tcell would open the terminal even with output redirected.
	if !isTerminal(s.Stdout) {
		return client.Hint(errors.New("the screen needs a terminal"), "-list, -show and -do work without one")
	}
	opts.Client, opts.NoColor, opts.Introduce = s.client, os.Getenv("NO_COLOR") != "", s.introduce
	if s.trouble != nil {
		opts.Notice = render.Sentence(unjoin(s.trouble)[0].Error())
	}
	if !s.byHand() {
		opts.Send = func(ctx context.Context) error {
			_, err := s.client.Flush(ctx)
			return err
		}
	}
	if s.read && len(s.files) == 0 && len(s.config.IMAP) > 0 {
		opts.Background = s.fetch
	}
	if opts.Replay != nil || client.IsComputer(s.who) {
		opts.Send = nil // no need to ask for a password
	} else if opts.Background != nil || s.config.SMTP != nil && s.config.SMTP.User != "" {
		// Neither a prompt nor a keychain's could share the terminal with the screen.
		_, _ = s.account.Password.Get(s.ctx) // a failure is shown when the password is needed
	}
	ctx, stop := signal.NotifyContext(s.ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return client.Hint(fmt.Errorf("cannot use this terminal (TERM=%s): %w", os.Getenv("TERM"), err), "-list, -show and -do work without the screen")
	}
	return tui.Run(ctx, screen, opts)
}

// fetch reads the IMAP folders behind the screen.
func (s *session) fetch(ctx context.Context, update func(tui.Update)) {
	update(tui.Update{Activity: "checking mail"})
	report := (&client.Intake{Client: s.client, Progress: func(done, total int64) {
		update(tui.Update{Activity: fmt.Sprintf("checking mail: %d%%", 100*done/total)})
	}}).Run(s.client.ServerSources(ctx, s.account))
	update(tui.Update{Changed: true, Err: errors.Join(report.Problems...)})
}
