package intent

import (
	"hash/crc32"
	"slices"
	"strings"

	"ldb/internal/table"
	"ldb/internal/words/plain"
)

// Whatever a guest has written before, beside an answer, is their signature when it comes again.

// maxHabitual bounds the lines that a visit remembers.
const maxHabitual = 200

func lineDigest(line string) uint32 { return crc32.ChecksumIEEE([]byte(normal(line))) }

// ownCommands returns the lines that were written for this reply, understood.
func ownCommands(v *table.View, r table.Reply) []command {
	isHabitual := func(c command) bool { return slices.Contains(v.Visit.Habitual, lineDigest(c.line)) }
	all := commandsOf(r)
	own := all
	for len(own) > 0 && isHabitual(own[len(own)-1]) {
		own = own[:len(own)-1]
	}
	if len(own) == 0 { // the same words again, and nothing else
		own = slices.DeleteFunc(all, func(c command) bool { return c.kind != words })
	}
	if slices.ContainsFunc(own, func(c command) bool { return c.kind != words }) {
		return own
	}
	// Some apps put the cursor in the signature, so a reply without an answer is searched there too.
	signed := slices.DeleteFunc(commandsOf(table.Reply{Lines: r.Signature}), isHabitual)
	if len(own) == 0 {
		return signed
	}
	return append(own, slices.DeleteFunc(signed, func(c command) bool {
		return c.kind != play || v.State != table.ToMove || isStray(&v.Match.State, c.play)
	})...)
}

// learnHabits remembers the lines that may be a signature.
func (d *decision) learnHabits() {
	const sentence = 8 // words; a shorter doubt is the writer's own, however often it is written
	for _, c := range slices.Concat(d.commands, commandsOf(table.Reply{Lines: d.reply.Signature})) {
		text := normal(c.line)
		doubts := patterns().hedge.MatchString(text) || patterns().retraction.MatchString(text)
		idle := c.kind == words && (!doubts || len(strings.Fields(text)) >= sentence && !firstPerson().MatchString(text))
		stray := c.kind == play && d.Action.Verb == table.Play && !slices.Contains(d.used, c)
		if sum := lineDigest(c.line); (idle || stray) && !slices.Contains(d.Visit.Habitual, sum) {
			d.Visit.Habitual = append(slices.Clip(d.Visit.Habitual[max(0, len(d.Visit.Habitual)-maxHabitual+1):]), sum)
		}
	}
}

var firstPerson = plain.Pattern(`\b(i|me|my)\b`)
