package cli

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/fault"
	"ldb/internal/game/render"
	"ldb/internal/mail/mailer"
)

func (s *session) byHand() bool { return s.config.SendCmd == "" && s.config.SMTP == nil }

func (s *session) sender() mailer.Sender {
	switch {
	case s.config.SMTP != nil:
		return mailer.SMTP{Account: s.account, Server: *s.config.SMTP}
	case !s.byHand():
		return mailer.Command{Template: s.config.SendCmd, TempPrefix: s.config.TempFile}
	case s.json:
		return mailer.ByHand{Out: s.Stderr} // standard output must hold JSON alone
	}
	return mailer.ByHand{Out: s.Stdout}
}

// piped reports whether a program, not a person, is handing us mail.
func (s *session) piped() bool { return slices.Contains(s.files, "-") && !isTerminal(s.Stdin) }

func (s *session) sources() (sources []*client.Source) {
	if len(s.files) == 0 {
		if s.play || s.watch { // the screen fetches for itself, so as not to wait on the network
			return s.client.UsualSources()
		}
		return append(s.client.UsualSources(), s.client.ServerSources(s.ctx, s.account)...)
	}
	for _, name := range s.files {
		if name == "-" {
			if isTerminal(s.Stdin) {
				s.note("paste the mail, then press Ctrl-D on a line of its own")
			}
			sources = append(sources, client.StreamSource(s.Stdin))
			continue
		}
		named, err := s.client.NamedSources(name)
		if err != nil && slices.ContainsFunc(s.flags(), func(f flag) bool { return f.name == name }) {
			err = fault.Hint(err, "options begin with a dash: -"+name)
		}
		s.fail(err)
		sources = append(sources, named...)
	}
	return sources
}

func (s *session) readMail() {
	// The buffer for a large mailbox is mostly untouched, yet it would entitle
	// garbage to grow as large.
	defer debug.SetGCPercent(debug.SetGCPercent(15))
	sources := s.sources()
	bar := s.progressBar("reading mail")
	report := (&client.Intake{Client: s.client, Progress: bar.show}).Run(sources)
	bar.clear()
	s.publish(report)
	for _, source := range sources {
		s.debug(config.DebugMailIn, "%s: %d messages, %d packets", source.Name, source.Messages, source.Packets)
		if !source.Once && !source.Resumed && !source.Failed && source.Packets == 0 {
			source.Failed = true
			s.tell(fault.Hint(fmt.Errorf("%s: there is no ldb packet in it", source.Name),
				"save or paste the whole mail, with its BEGIN and END lines"))
		}
		// A mail server would bounce piped mail on any other status.
		if source.Failed && !source.Piped {
			s.status = max(s.status, exitFailed)
		}
	}
	switch {
	case fault.Retryable(report.Err()):
		s.status = exitTryLater
	case len(s.files) > 0 && len(report.News) == 0 && len(report.Problems) == 0 && s.status == exitDone &&
		slices.ContainsFunc(sources, func(s *client.Source) bool { return !s.Failed }):
		s.note("nothing new: that mail has been read before")
	}
	s.welcomeFile()
}

// publish prints what taking in mail did.
func (s *session) publish(report client.Report) {
	out := s.Stdout
	if s.json {
		out = s.Stderr
	}
	printLines(out, report.News...)
	for _, o := range report.Outcomes {
		s.debug(config.DebugPackets, "%v of match %s: %v", o.Packet, o.Packet.Match.Short(), o.Verdict)
	}
	for _, err := range report.Problems {
		s.tell(err)
	}
	s.trouble = report.Err()
}

// flush does what has fallen due, and sends all queued mail.
func (s *session) flush() {
	news, tendErr := s.client.Tend()
	for _, line := range news {
		s.note("%s", line)
	}
	sent, err := s.client.Flush(s.ctx)
	for _, m := range sent {
		s.debug(config.DebugMailOut, "sent %s to %s", m.ID, m.To)
	}
	if len(sent) > 0 && s.byHand() {
		s.note("no mail account is set up, so send the %s above yourself, by mail or chat", render.Count(len(sent), "message"))
		s.note("hint: after ldb -setup, ldb sends and fetches mail by itself")
	}
	status := s.status
	if s.fail(errors.Join(tendErr, err)); s.piped() && s.status == exitFailed {
		s.status = status // the mail is saved, so the server must not bounce it
	}
}

func (s *session) debug(subject config.Debug, format string, args ...any) {
	if s.config.Debug&subject != 0 {
		s.note("debug: "+format, args...)
	}
}

// A progressBar shows on a terminal how far a long job has got.
type progressBar struct {
	s       *session
	label   string
	percent int64 // as last drawn; 0 if never
}

func (s *session) progressBar(label string) *progressBar { return &progressBar{s: s, label: label} }

func (b *progressBar) show(done, total int64) {
	const width = 30
	percent := 100 * done / total
	if percent == b.percent || percent == 100 && b.percent == 0 || !isTerminal(b.s.Stderr) {
		return
	}
	b.percent = percent
	fmt.Fprintf(b.s.Stderr, "\r%s [%-*s] %3d%%", b.label, width, strings.Repeat("#", int(percent*width/100)), percent)
}

func (b *progressBar) clear() {
	if b.percent > 0 {
		fmt.Fprintf(b.s.Stderr, "\r%*s\r", len(b.label)+40, "")
	}
}
