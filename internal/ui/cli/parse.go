package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/store/record"
	"ldb/internal/table"
)

// parse reads the arguments. The flag package would do neither options after
// files nor an option with two values.
func (o *options) parse(args []string) error {
	o.terms = packet.Terms{Rules: match.Rules{Crawford: true}, Dice: packet.Coin}
	o.level = int(bot.Expert)
	flags := o.flags()
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			o.files = append(o.files, args...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			o.files = append(o.files, arg)
			continue
		}
		name, value, joined := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		if name == "h" || name == "?" {
			name = "help"
		}
		i := slices.IndexFunc(flags, func(f flag) bool { return f.name == name })
		if i < 0 {
			return fmt.Errorf("there is no option %s", arg)
		}
		if joined {
			args = append([]string{value}, args...)
		}
		var err error
		args, err = o.take(flags[i], args, joined)
		if err != nil {
			return fmt.Errorf("-%s: %w", name, err)
		}
	}
	if err := o.parseForPlayer(); err != nil {
		return err
	}
	if o.terms.Beavers && o.terms.Length > 0 {
		return errors.New("-beavers is for money games, and -match makes this a match")
	}
	if o.isLive() && !o.has("dice") {
		o.terms.Dice = packet.Strict // round trips are free
	}
	o.terms.Crawford = o.terms.Crawford && o.terms.Length > 1
	if err := o.fitComment(); err != nil {
		return fmt.Errorf("-comment: %w", err)
	}
	return nil
}

// parseForPlayer reads the values that mean something else to a club.
func (o *options) parseForPlayer() (err error) {
	if o.host && o.game == "" || o.club != "" {
		return nil
	}
	if o.has("do") {
		o.action, err = table.ParseAction(o.doing)
		if err != nil {
			return fmt.Errorf("-do: %w", err)
		}
	}
	if o.has("hint") && o.problem != "-" && !record.HasExtension(o.problem) {
		if _, err := o.askable(o.clipTerms().ParseOne(o.problem)); err != nil {
			return fmt.Errorf("-hint: %w", err)
		}
	}
	if o.has("export") {
		if _, err := exporterFor(o.exportTo); err != nil {
			return fmt.Errorf("-export: %w", err)
		}
	}
	return nil
}

// fitComment holds the comment to its limit, which is wider for a message.
func (o *options) fitComment() (err error) {
	if o.action.Verb == table.Say {
		return table.CheckChat(o.comment)
	}
	o.comment, err = render.FitComment(o.comment)
	return err
}

// take gives a flag its arguments, and returns the rest.
func (o *options) take(f flag, args []string, joined bool) ([]string, error) {
	if f.run != nil && o.has(f.name) && !f.repeats {
		return nil, errors.New("it can be given only once")
	}
	o.given = append(o.given, f.name)
	n := len(strings.Fields(f.args))
	switch {
	case f.set == nil && joined:
		return nil, errors.New("it takes no value")
	case f.set == nil:
		return args, nil
	case joined:
		n = max(n, 1)
	case n == 0:
		return args, f.set("true")
	case strings.HasSuffix(f.args, "]") && (len(args) == 0 || strings.HasPrefix(args[0], "-") && !isDashed(args[0])):
		n = 0
	case strings.Contains(f.args, "'"): // one argument, though its quotes may be forgotten
		for n = 1; len(args) > 1 && !strings.HasPrefix(args[1], "-"); {
			args = append([]string{args[0] + " " + args[1]}, args[2:]...)
		}
	}
	if len(args) < n {
		return nil, fmt.Errorf("it needs %s", f.args)
	}
	for _, arg := range args[:n] {
		if err := f.set(arg); err != nil {
			return nil, err
		}
	}
	return args[n:], nil
}

// isDashed reports whether an argument is a value, though it begins as an option does: standard input, or a bare XGID.
func isDashed(arg string) bool { return arg == "-" || strings.Count(arg, ":") > 2 }

// command returns the one command asked for, or a flag without run for none.
func (o *options) command() (flag, error) {
	var chosen flag
	used := slices.DeleteFunc(o.flags(), func(f flag) bool { return !o.has(f.name) })
	for _, f := range used {
		if slices.ContainsFunc(f.serves, o.has) {
			continue
		}
		if f.run != nil && chosen.run != nil {
			return chosen, fmt.Errorf("-%s and -%s cannot be used together", chosen.name, f.name)
		} else if f.run != nil {
			chosen = f
		}
	}
	switch {
	case o.host && o.game != "" && !chosen.reads:
		return chosen, errors.New("with -host, -game goes with -show, -replay, -export, -verify or -analyze")
	case o.host && o.game != "":
		return chosen, o.only("host", chosen, "game", "show", "replay", "export",
			"verify", "analyze", "level", "json", "rc")
	case o.host && o.play:
		return chosen, o.only("host", chosen, "play", "read", "rc")
	case o.host:
		return chosen, o.only("host", chosen, "setup", "do", "show", "export", "watch", "read", "json", "rc")
	case o.club != "":
		return chosen, o.only("club", chosen, "do", "show", "read", "watch", "json", "myaddr", "rc")
	}
	for _, f := range used {
		if f.with != nil && !slices.Contains(f.with, chosen.name) {
			if f.with[0] == "" {
				return chosen, fmt.Errorf("-%s and -%s cannot be used together", chosen.name, f.name)
			}
			return chosen, fmt.Errorf("-%s goes only with -%s", f.name, strings.Join(f.with, " or -"))
		}
	}
	return chosen, o.takeFiles(chosen)
}

// takeFiles lets a lone file stand for the match, and refuses those that a command has no use for.
func (o *options) takeFiles(chosen flag) error {
	if chosen.reads && len(o.files) == 1 && o.game == "" && !o.read {
		o.game, o.files = o.files[0], nil
	}
	if o.has("find") && o.game != "" {
		return errors.New("-find searches all matches, so it does not go with -game: -analyze takes one")
	}
	if isRecord(o.game) && !chosen.reads && chosen.name != "board" {
		return fmt.Errorf("%s is a record: it can be shown, replayed, analysed, verified or exported", o.game)
	}
	if len(o.files) > 0 && !o.read && (chosen.run != nil || o.play) && !chosen.many {
		hint := "to read it as mail, add -read"
		if chosen.name == "do" {
			hint = "put the action in quotes, like -do '8/5 6/5'"
		} else if chosen.reads && isRecord(o.files[0]) {
			hint = "-" + chosen.name + " takes one match at a time"
		}
		return fault.Hint(fmt.Errorf("%q was not expected", o.files[0]), hint)
	}
	return nil
}

// only refuses what does not go with a flag that changes the meaning of the others.
func (o *options) only(mode string, chosen flag, allowed ...string) error {
	for _, name := range o.given {
		if name != mode && !slices.Contains(allowed, name) {
			return fmt.Errorf("-%s and -%s cannot be used together", mode, name)
		}
	}
	switch {
	case o.watch && chosen.run != nil:
		return fmt.Errorf("-watch and -%s cannot be used together", chosen.name)
	case len(o.files) > 0 && chosen.run != nil && !o.read:
		return fault.Hint(fmt.Errorf("%q was not expected", o.files[0]),
			"put a command in quotes, like -do 'invite ann@example.org'")
	}
	return nil
}

func (o *options) usage(w io.Writer) {
	fmt.Fprint(w, "ldb plays backgammon by mail.\n\nUsage: ldb [options] [mail files...]\n\n"+
		"With no option, ldb takes in your mail and shows the matches that wait for you.\nA file named - is "+
		"standard input.\n")
	for _, g := range o.groups() {
		fmt.Fprintf(w, "\n%s:\n", g.title)
		for _, f := range g.flags {
			left := strings.TrimSpace("-" + f.name + " " + f.args)
			if len(left) > 25 {
				fmt.Fprintf(w, "  %s\n", left)
				left = ""
			}
			for _, line := range render.Wrap(f.help, 51) {
				fmt.Fprintf(w, "  %-25s %s\n", left, line)
				left = ""
			}
		}
	}
	fmt.Fprint(w, "\nExit status: 0 done, 1 refused or failed, 2 bad usage, "+
		"75 try again later.\nSettings are in ~/.ldbrc; man ldb has the rest.\n")
}
