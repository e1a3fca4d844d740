package cli

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
)

func dashed(names string) string { return "-" + strings.ReplaceAll(names, " ", " -") }

// choose returns the command that a command line asks for, or says which flag or file does not go with it.
func choose(o *options) (command, error) {
	all := commands()
	chosen := all[0]
	for _, c := range all { // the one that explains most flags
		names := strings.Fields(c.name)
		isGiven := !slices.ContainsFunc(names, func(name string) bool { return !o.has(name) })
		if isGiven && len(names) > len(strings.Fields(chosen.name)) {
			chosen = c
		}
	}
	for i, name := range o.given {
		switch isCommand := slices.Contains(strings.Fields(chosen.name), name); {
		case isCommand && name != "as" && slices.Contains(o.given[:i], name):
			return chosen, fmt.Errorf("-%s: it can be given only once", name)
		case !isCommand && !chosen.reads(name, o):
			return chosen, chosen.refusal(name)
		}
	}
	if err := chosen.takeFiles(o); err != nil || chosen.check == nil {
		return chosen, err
	}
	return chosen, chosen.check(o)
}

// reads reports whether a command heeds a flag, given the others.
func (c command) reads(flag string, o *options) bool {
	takes := c.takes + " rc"
	if c.mode == asPlayer {
		takes += " read play"
		if o.read || o.play {
			takes += " myaddr"
		}
		if opensScreen := o.play || c.name == "" && !o.read; opensScreen {
			takes += " game"
		}
	}
	return slices.Contains(strings.Fields(takes), flag)
}

// refusal says that a flag does not go with a command, and what would.
func (c command) refusal(flag string) error {
	if c.name != "" {
		err := fmt.Errorf("-%s does not go with %s", flag, dashed(c.name))
		if c.takes == "" {
			return err
		}
		return fault.Hint(err, dashed(c.name)+" takes "+dashed(c.takes))
	}
	var takers []string
	for _, other := range commands() {
		if other.mode == asPlayer && slices.Contains(strings.Fields(other.takes), flag) {
			takers = append(takers, dashed(other.name))
		}
	}
	return fmt.Errorf("-%s goes only with %s", flag, strings.Join(takers, " or "))
}

// takeFiles lets a lone file stand for the match, and refuses those that a command has no use for.
func (c command) takeFiles(o *options) error {
	opensFiles := c.files == oneRecord || c.files == manyFiles || c.name == "board"
	if c.files == oneRecord && len(o.files) == 1 && o.game == "" && !o.read {
		o.game, o.files = o.files[0], nil
	}
	if c.mode == asPlayer && isRecord(o.game) && !opensFiles {
		return fmt.Errorf("%s is a record: it can be shown, replayed, analysed, verified or exported", o.game)
	}
	onlyScreen := c.mode == asPlayer && o.play && !o.read
	if len(o.files) == 0 || o.read || c.files == manyFiles || c.files == mailFiles && !onlyScreen {
		return nil
	}
	hint := "to read it as mail, add -read"
	switch {
	case c.name == "do":
		hint = "put the action in quotes, like -do '8/5 6/5'"
	case o.has("do"):
		hint = "put a command in quotes, like -do 'invite ann@example.org'"
	case c.files == oneRecord && isRecord(o.files[0]):
		hint = "-" + c.name + " takes one match at a time"
	}
	return fault.Hint(fmt.Errorf("%q was not expected", o.files[0]), hint)
}
