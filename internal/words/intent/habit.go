package intent

import (
	"hash/crc32"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// Whatever a guest has written before, beside an answer, is their signature when it comes again.

func lineDigest(line string) uint32 { return crc32.ChecksumIEEE([]byte(normal(line))) }

// ownCommands returns the lines that were written for this reply, understood.
func ownCommands(v *table.View, r visit.Reply) []command {
	isHabitual := func(c command) bool { return v.Visit.IsHabitual(lineDigest(c.line)) }
	all := commandsOf(r)
	own := all
	for len(own) > 0 && isHabitual(own[len(own)-1]) {
		own = own[:len(own)-1]
	}
	if len(own) == 0 { // the same words again, and nothing else
		own = slices.DeleteFunc(all, func(c command) bool { return c.kind != words })
	}
	signed := slices.DeleteFunc(commandsOf(visit.Reply{Lines: r.Signature}), isHabitual)
	if slices.ContainsFunc(own, func(c command) bool { return c.kind != words }) {
		return append(own, slices.DeleteFunc(signed, func(c command) bool { return !c.takesBack() })...)
	}
	// Some apps put the cursor in the signature, so a reply without an answer is searched there too.
	if len(own) == 0 {
		return signed
	}
	return append(own, slices.DeleteFunc(signed, func(c command) bool {
		return c.kind != play || v.State != table.ToMove || isStray(&v.Match.State, c.play)
	})...)
}

// learnHabits remembers the lines that may be a signature.
func (d *decision) learnHabits() {
	idle := slices.DeleteFunc(slices.Clone(d.commands), func(c command) bool { return !d.isIdle(c) })
	for _, c := range slices.Concat(idle, commandsOf(visit.Reply{Lines: d.reply.Signature})) {
		if !c.takesBack() && !slices.Contains(d.used, c) && !c.isWord() {
			d.Visit.LearnHabit(lineDigest(c.line))
		}
	}
}

// isIdle reports whether a line has nothing to do with the answer. A doubt that is
// short, or in the first person, is the writer's own, however often it is written.
func (d *decision) isIdle(c command) bool {
	const sentence = 10 // words
	text, p := normal(c.line), patterns()
	if c.kind == play {
		_, err := board.ParseRoll(c.play)
		return d.Action.Verb == table.Play && err != nil
	}
	doubts := p.hedge.MatchString(text) || p.retraction.MatchString(text) ||
		p.cube.MatchString(p.cheer.ReplaceAllString(text, ""))
	return c.kind == words && (!doubts || len(strings.Fields(text)) >= sentence && !ownWords().MatchString(text))
}

// isWord reports whether a line is one of the words that ldb knows.
func (c command) isWord() bool { return c.kind != words && c.kind != play && c.kind != garbled }

// takesBack reports whether a line has words that no signature has.
func (c command) takesBack() bool { return secondThoughts().MatchString(normal(c.line)) }

var (
	ownWords       = plain.Pattern(`\b(i|me|my|play|move)\b`)
	secondThoughts = plain.Pattern(`\b(no,? wait|wait,? no|oops|changed my mind|i meant?)\b`)
)
