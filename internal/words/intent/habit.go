package intent

import (
	"hash/crc32"
	"slices"
	"strings"

	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// A line is a signature once it has closed several replies in a row.

func lineDigest(line string) uint32 { return crc32.ChecksumIEEE([]byte(normal(line))) }

func signatureOf(r visit.Reply) visit.Reply {
	return visit.Reply{Lines: r.Signature, Language: r.Language}
}

// ownCommands returns the lines that were written for this reply, understood.
func ownCommands(v *table.View, r visit.Reply) []command {
	isHabitual := func(c command) bool { return !c.isWord() && v.Visit.IsHabitual(lineDigest(c.line)) }
	all := commandsOf(r)
	own := all
	for len(own) > 0 && isHabitual(own[len(own)-1]) {
		own = own[:len(own)-1]
	}
	if len(own) == 0 { // the same words again, and nothing else
		own = slices.DeleteFunc(all, func(c command) bool { return c.kind != words })
	}
	signed := slices.DeleteFunc(commandsOf(signatureOf(r)), isHabitual)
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

// learnHabits notes the lines that close the reply, after its answer.
func (d *decision) learnHabits() {
	var closing []uint32
	for _, c := range slices.Concat(commandsOf(d.reply), commandsOf(signatureOf(d.reply))) {
		isAnswer := c.isWord() || slices.Contains(d.used, c) || c.kind == play && strings.Contains(c.play, " ")
		if isAnswer || c.takesBack() {
			closing = nil
		} else {
			closing = append(closing, lineDigest(c.line))
		}
	}
	d.Visit.ClosedWith(closing)
}

// isWord reports whether a line is one of the words that ldb knows.
func (c command) isWord() bool { return c.kind != words && c.kind != play && c.kind != garbled }
