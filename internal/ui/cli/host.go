package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/fault"
	"ldb/internal/club"
	"ldb/internal/club/book"
	"ldb/internal/club/site"
	"ldb/internal/engine/bot"
	"ldb/internal/game/render"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
	"ldb/internal/table"
	"ldb/internal/ui/format"
	"ldb/internal/ui/tui/app"
)

// longestNap bounds the time between the looks of a club that stays.
const longestNap = 5 * time.Minute

// A clubCommand works on a club that is ready.
type clubCommand func(*session, *club.Club) error

func (s *session) newClub() *club.Club {
	c := club.New(s.config, s.sender(), s.machine())
	if dir := s.config.Club.Site; dir != "" {
		c.Publish = func() error { return site.Refresh(c, dir, s.clubAnalysis) }
	}
	return c
}

func hosting(run clubCommand) func(*session) error {
	return func(s *session) error {
		c := s.newClub()
		if err := c.Ready(); err != nil {
			s.holdPipedMail()
			return err
		}
		return run(s, c)
	}
}

// afterRound is hosting for a command that -read puts a round before.
func afterRound(run clubCommand) func(*session) error {
	return hosting(func(s *session, c *club.Club) error {
		if s.Read {
			s.fail(s.clubRound(c))
		}
		return run(s, c)
	})
}

// ofClubMatch has a player's command look at a match of the club's.
func ofClubMatch(run func(*session) error) func(*session) error {
	return hosting(func(s *session, c *club.Club) error {
		s.records = c.Game
		return run(s)
	})
}

func (s *session) showClub(c *club.Club) error {
	return c.Read(func(state *book.State) error {
		if s.JSON {
			return printJSON(s, format.NewClubJSON(c.Title(), state))
		}
		return format.WriteClub(&s.out, c.Title(), state, s.runner.Now())
	})
}

func (s *session) exportClub(c *club.Club) error {
	bar := s.progressBar("analysing the matches")
	pages, err := site.Export(c, s.ExportTo, s.clubAnalysis, bar.show)
	bar.clear()
	if err != nil {
		return err
	}
	printLines(
		&s.out,
		fmt.Sprintf("Wrote %s, from %s.", render.Count(pages, "page"), filepath.Join(s.ExportTo, site.Front)),
	)
	return nil
}

// clubAnalysis is kept in the club's store, so that each match is analysed for one export only.
func (s *session) clubAnalysis(v *table.Record) *bot.Analysis {
	analysis, _ := s.runner.Coach.Analysis(s.ctx, v, nil) // it serves, even if it cannot be kept
	return analysis
}

// organiserScreen shows the club. A round follows each command, unless mail must be sent by hand.
func (s *session) organiserScreen(c *club.Club) error {
	opts := app.Options{Organiser: c}
	if !s.config.ByHand() {
		if s.config.SMTP != nil && s.config.SMTP.User != "" {
			// no prompt could share the terminal; a failure is shown when it is needed
			_, _ = s.account.Password.Get(s.ctx)
		}
		opts.ClubRound = func(ctx context.Context) error {
			report, round := c.Round(ctx, s.clubSources(ctx, c))
			return errors.Join(report.Err(), round.Err)
		}
	}
	err := s.screen(opts)
	if s.config.ByHand() {
		s.reportRound(c.Tend(s.ctx))
	}
	return err
}

// organise needs no club that is ready, unless mail is to be read: its command may found or repair one.
func (s *session) organise() error {
	if s.Read {
		return afterRound((*session).giveCommand)(s)
	}
	return s.giveCommand(s.newClub())
}

func (s *session) giveCommand(c *club.Club) error {
	said, err := c.Do(s.Doing)
	if err != nil {
		return err
	}
	printLines(&s.out, said)
	s.reportRound(c.Tend(s.ctx))
	return nil
}

// clubSources returns the club's mailbox, and any files. The mailbox is never
// left out, because a round runs the clocks against whoever has not answered.
func (s *session) clubSources(ctx context.Context, c *club.Club) []*inbox.Source {
	sources := append(c.Inbox.UsualSources(), c.Inbox.ServerSources(ctx, s.account)...)
	if len(s.Files) > 0 {
		sources = append(s.namedSources(c.Inbox), sources...)
	}
	return sources
}

func (s *session) clubRound(c *club.Club) error {
	sources := s.clubSources(s.ctx, c)
	var report inbox.Report
	var round runner.Round
	if s.status == exitDone {
		report, round = c.Round(s.ctx, sources)
	} else { // a file is missing, which may be the mailbox, so no time passes
		report, round = c.Inbox.Take(sources, nil), c.Tend(s.ctx)
	}
	s.publish(runner.Reading{Report: report, News: round.News})
	if slices.ContainsFunc(sources, func(source *inbox.Source) bool { return source.Failed && !source.Piped }) {
		s.status = max(s.status, exitFailed)
	}
	if fault.Retryable(report.Err()) {
		s.status = exitTryLater
	}
	round.News = nil
	s.reportRound(round)
	return nil
}

// keepClub answers mail as it comes, and looks at the clocks several times in a grace.
func (s *session) keepClub(c *club.Club) error {
	ctx, stop := signal.NotifyContext(s.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	stay := s.headless(ctx)
	defer stay.Wait()
	stay.Round = func() {
		round := c.Tend(ctx)
		stay.Report(background.Report{News: round.News, Err: round.Err})
	}
	stay.Every = min(s.config.Club.Grace/4, longestNap)
	stay.Look = func() {
		report, round := c.Round(ctx, s.clubSources(ctx, c))
		stay.Report(background.Report{News: round.News, Err: errors.Join(report.Err(), round.Err)})
	}
	stay.Watchers = []runner.Watcher{func(ctx context.Context) error {
		c.Inbox.Watch(ctx, s.account, func(r inbox.Report) {
			stay.Report(background.Report{Changed: true, Err: r.Err()})
			if s.Unattended && errors.Is(r.Err(), inbox.ErrStopped) {
				giveUp(r.Err())
			}
		})
		return nil
	}}
	stay.Look()
	s.Files = nil
	err := stay.Run(ctx)
	if cause := context.Cause(ctx); errors.Is(cause, inbox.ErrStopped) {
		return cause
	}
	return err
}

// found asks what a club needs, and opens its ledger.
func (s *session) found() error {
	name, err := s.dialog.AskClub(s.RC)
	if err != nil {
		return err
	}
	if _, err := s.newClub().Found(); err != nil {
		return err
	}
	s.dialog.Background = s.service() // which is now a club's
	s.dialog.OfferBackground(false)
	ldb := "ldb -host"
	if s.RC != "" {
		ldb = "ldb -rc " + s.RC + " -host"
	}
	printLines(s.Stderr, name+" is founded. Its settings are in "+s.config.Path+".",
		"Invite people with: "+ldb+` -do "invite ann@example.org"`, "Keep it running with: "+ldb+" -background on")
	return nil
}
