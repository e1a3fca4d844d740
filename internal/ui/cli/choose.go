package cli

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/ui/args"
)

func dashed(names string) string { return "-" + strings.ReplaceAll(names, " ", " -") }

// choose returns the command that a command line asks for, or says which flag or file does not go with it.
func choose(o *args.Options) (command, error) {
	all := commands()
	chosen := all[0]
	for _, c := range all { // the one that explains most flags
		names := strings.Fields(c.name)
		isGiven := !slices.ContainsFunc(names, func(name string) bool { return !o.Has(name) })
		if isGiven && len(names) > len(strings.Fields(chosen.name)) {
			chosen = c
		}
	}
	for i, name := range o.Given {
		switch isCommand := slices.Contains(strings.Fields(chosen.name), name); {
		case isCommand && name != "as" && slices.Contains(o.Given[:i], name):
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
func (c command) reads(flag string, o *args.Options) bool {
	takes := c.takes + " rc plain"
	if c.mode == asPlayer {
		takes += " read play"
		if o.Read || o.Play {
			takes += " myaddr"
		}
		if opensScreen := o.Play || c.name == "" && !o.Read && !o.JSON; opensScreen {
			takes += " game"
		}
	}
	return slices.Contains(strings.Fields(takes), flag)
}

// refusal says that a flag does not go with a command, and what would.
func (c command) refusal(flag string) error {
	var takers, longer []string
	for _, other := range commands() {
		switch {
		case other.mode != c.mode:
		case strings.HasPrefix(other.name, c.name+" "+flag+" "):
			longer = append(longer, dashed(other.name))
		case slices.Contains(strings.Fields(other.takes), flag):
			takers = append(takers, dashed(other.name))
		}
	}
	if c.name == "" && c.reads(flag, &args.Options{Play: true}) {
		takers = append([]string{"-play"}, takers...)
	}
	switch err := fmt.Errorf("-%s does not go with %s", flag, dashed(c.name)); {
	case len(longer) > 0:
		return fmt.Errorf("-%s goes only in %s", flag, strings.Join(longer, " or "))
	case c.name == "":
		return fmt.Errorf("-%s goes only with %s", flag, strings.Join(takers, " or "))
	case c.takes == "":
		return err
	default:
		return fault.Hint(err, dashed(c.name)+" takes "+dashed(c.takes))
	}
}

// takeFiles lets a lone file stand for the match, and refuses those that a command has no use for.
func (c command) takeFiles(o *args.Options) error {
	opensFiles := c.files == oneRecord || c.files == manyFiles || c.name == "board"
	if c.files == oneRecord && len(o.Files) == 1 && o.Game == "" && !o.Read {
		o.Game, o.Files = o.Files[0], nil
	}
	if c.mode == asPlayer && isRecord(o.Game) && !opensFiles {
		return fmt.Errorf("%s is a record: it can be shown, replayed, analysed, verified or exported", o.Game)
	}
	onlyScreen := c.mode == asPlayer && o.Play && !o.Read
	if len(o.Files) == 0 || o.Read || c.files == manyFiles || c.files == mailFiles && !onlyScreen {
		return nil
	}
	hint := "to read it as mail, add -read"
	switch {
	case c.name == "do":
		hint = `put the action in quotes, like -do "8/5 6/5"`
	case o.Has("do"):
		hint = `put a command in quotes, like -do "invite ann@example.org"`
	case c.files == oneRecord && isRecord(o.Files[0]):
		hint = "-" + c.name + " takes one match at a time"
	}
	return fault.Hint(fmt.Errorf("%q was not expected", o.Files[0]), hint)
}
