package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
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
	if o.has("do") && !o.host && o.club == "" { // to a club it is no action
		var err error
		o.action, err = table.ParseAction(o.doing)
		if err != nil {
			return fmt.Errorf("-do: %w", err)
		}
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
