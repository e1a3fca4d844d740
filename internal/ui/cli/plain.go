package cli

import (
	"errors"
	"os"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/ui/dialogue"
	"ldb/internal/ui/tui/app"
)

// isPlain reports whether everything is to be told in lines of words.
func (s *session) isPlain() bool { return s.Plain || os.Getenv("TERM") == "dumb" && s.onTerminal() }

// converse does in a dialogue what some options would have the screen do.
func (s *session) converse(opts app.Options) error {
	if slices.Contains(s.Files, "-") {
		return fault.Hint(errors.New("standard input was read as mail, so the dialogue has none"), "run ldb -plain by itself")
	}
	s.Files = nil // they have been read, and later mail comes from the usual places
	d := (&dialogue.Dialogue{
		Runner: s.runner, In: s.Stdin, Out: &s.out, Send: s.flush, Fetch: func() { s.fail(s.readMail()) },
	}).Begin(s.ctx)
	if s.onTerminal() {
		d.Prompt = "> "
	}
	switch {
	case opts.Drills != nil:
		d.Drill(opts.Drills)
	case opts.Learn:
		d.Learn()
	case opts.Control || opts.Club != "" || opts.Organiser != nil:
		return fault.Hint(errors.New("that page needs the screen"), "-show and -do do the same in lines")
	default:
		d.Run(opts.Match)
	}
	return nil
}
