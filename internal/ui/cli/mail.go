package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"ldb/internal/base/fault"
	"ldb/internal/config"
	"ldb/internal/game/render"
	"ldb/internal/mail/mailer"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
	"ldb/internal/store/record"
	"ldb/internal/ui/args"
)

func (s *session) sender() mailer.Sender {
	switch {
	case s.config.SMTP != nil:
		return mailer.SMTP{Account: s.account, Server: *s.config.SMTP}
	case !s.config.ByHand():
		return mailer.Command{Template: s.config.SendCmd, TempPrefix: s.config.TempFile}
	}
	return mailer.ByHand{Out: s.news()}
}

// piped reports whether a program, not a person, is handing us mail.
func (s *session) piped() bool { return slices.Contains(s.Files, "-") && !isTerminal(s.Stdin) }

// holdPipedMail has a mail server keep its message, when ldb cannot take any until something is mended.
func (s *session) holdPipedMail() {
	if s.piped() {
		s.status = exitTryLater
	}
}

func (s *session) sources(ctx context.Context) []*inbox.Source {
	if len(s.Files) == 0 {
		if s.Play && !s.isPlain() || s.Watch { // the screen fetches for itself, so as not to wait on the network
			return s.runner.Inbox.UsualSources()
		}
		return append(s.runner.Inbox.UsualSources(), s.runner.Inbox.ServerSources(ctx, s.account)...)
	}
	return s.namedSources(s.runner.Inbox)
}

func (s *session) namedSources(box *inbox.Inbox) (sources []*inbox.Source) {
	for _, name := range s.Files {
		if name == "-" {
			if isTerminal(s.Stdin) {
				s.note("paste the mail, then press Ctrl-D on a line of its own")
			}
			sources = append(sources, inbox.StreamSource(s.Stdin))
			continue
		}
		named, err := box.NamedSources(name)
		if err != nil && slices.ContainsFunc(s.Flags(), func(f args.Flag) bool { return f.Name == name }) {
			err = fault.Hint(err, "options begin with a dash: -"+name)
		}
		s.fail(err)
		sources = append(sources, named...)
	}
	return sources
}

func (s *session) readMail() error {
	// The buffer for a large mailbox is mostly untouched, yet it would entitle
	// garbage to grow as large.
	defer debug.SetGCPercent(debug.SetGCPercent(15))
	ctx, stop := s.interruptible()
	defer stop()
	sources := s.sources(ctx)
	bar := s.progressBar("reading mail")
	report := s.runner.Read(sources, bar.show)
	bar.clear()
	s.publish(report)
	for _, source := range sources {
		s.debug(config.DebugMailIn, "%s: %d messages, %d packets", source.Name, source.Messages, source.Packets)
		if !source.Once && !source.Resumed && !source.Failed && source.Packets == 0 {
			source.Failed = true
			hint := "save or paste the whole mail, with its BEGIN and END lines, " +
				"or a guest's reply with its Reference line"
			if record.HasExtension(source.Name) {
				hint += "; -replay opens a match file"
			}
			s.tell(fault.Hint(fmt.Errorf("%s: there is no ldb packet in it", source.Name), hint))
		}
		// A mail server would bounce piped mail on any other status.
		if source.Failed && !source.Piped {
			s.status = max(s.status, exitFailed)
		}
	}
	switch {
	case fault.Retryable(report.Err()):
		s.status = exitTryLater
	case len(s.Files) > 0 && len(report.Events) == 0 && len(report.Problems) == 0 && s.status == exitDone &&
		slices.ContainsFunc(sources, func(s *inbox.Source) bool { return !s.Failed }):
		s.note("nothing new: that mail changes no match, or has been read before")
	}
	s.welcomeFile()
	if ctx.Err() != nil {
		return fault.Hint(fault.Later(errors.New("interrupted")),
			"what has been read is saved, and the next run goes on from there")
	}
	return nil
}

// interruptible has Ctrl-C end the fetching of mail in good order, so that its progress is kept.
func (s *session) interruptible() (context.Context, func()) {
	if len(s.Files) > 0 || len(s.config.IMAP) == 0 {
		return s.ctx, func() {}
	}
	return signal.NotifyContext(s.ctx, os.Interrupt, syscall.SIGTERM)
}

// news returns where to tell what has happened. With -json, standard output must hold that alone.
func (s *session) news() io.Writer {
	if s.JSON {
		return s.Stderr
	}
	return s.Stdout
}

// publish prints what taking in mail did.
func (s *session) publish(report runner.Reading) {
	printLines(s.news(), report.News...)
	for _, o := range report.Outcomes {
		s.debug(config.DebugPackets, "%v of match %s: %v", o.Packet, o.Packet.Match.Short(), o.Fate)
	}
	for _, err := range report.Problems {
		s.tell(err)
	}
	s.trouble = report.Err()
}

// flush does what has fallen due, and sends all queued mail.
func (s *session) flush() {
	s.reportRound(s.runner.Round(s.ctx))
}

func (s *session) reportRound(round runner.Round) {
	for _, line := range round.News {
		s.note("%s", line)
	}
	for _, m := range round.Sent {
		s.debug(config.DebugMailOut, "sent %s to %s", m.ID, m.To)
	}
	if len(round.Sent) > 0 && s.config.ByHand() {
		s.note("no mail account is set up, so send the %s above yourself, by mail or chat",
			render.Count(len(round.Sent), "message"))
		s.note("hint: after ldb -setup, ldb sends and fetches mail by itself")
	}
	status := s.status
	s.fail(round.Err)
	if s.piped() {
		// The mail is saved, and the reply is queued: the server must neither bounce it nor offer it again.
		s.status = status
	}
}

func (s *session) debug(subject config.Debug, format string, args ...any) {
	if s.config.Debug&subject != 0 {
		s.note("debug: "+format, args...)
	}
}
