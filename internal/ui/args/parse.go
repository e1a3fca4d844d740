package args

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/shell"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// Parse reads the arguments. The flag package would do neither options after
// files nor an option with two values.
func (o *Options) Parse(args []string) error {
	o.Terms = packet.Terms{Rules: match.Rules{Crawford: true}, Dice: packet.Coin}
	o.Level = int(bot.Expert)
	flags := o.Flags()
	if shell.Here == shell.Cmd {
		args = joinQuoted(args)
	}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			o.Files = append(o.Files, args...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			o.Files = append(o.Files, arg)
			continue
		}
		name, value, joined := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		if name == "h" || name == "?" {
			name = "help"
		}
		i := slices.IndexFunc(flags, func(f Flag) bool { return f.Name == name })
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
	o.Files = expandPatterns(o.Files)
	return o.settle()
}

// settle works out what follows from several flags together.
func (o *Options) settle() error {
	if o.Has("do") && !o.host && o.Club == "" { // to a club it is no action
		var err error
		o.Action, err = table.ParseAction(o.Doing)
		if err != nil {
			return fmt.Errorf("-do: %w", err)
		}
	}
	if o.Terms.Beavers && o.Terms.Length > 0 {
		return errors.New("-beavers is for money games, and -match makes this a match")
	}
	if o.IsLive() && !o.Has("dice") {
		o.Terms.Dice = packet.Strict // round trips are free
	}
	o.Terms.Crawford = o.Terms.Crawford && o.Terms.Length > 1
	if err := o.fitComment(); err != nil {
		return fmt.Errorf("-comment: %w", err)
	}
	return nil
}

// fitComment holds the comment to its limit, which is wider for a message.
func (o *Options) fitComment() (err error) {
	if o.Action.Verb == table.Say {
		return table.CheckChat(o.Comment)
	}
	o.Comment, err = render.FitComment(o.Comment)
	return err
}

// take gives a flag its arguments, and returns the rest.
func (o *Options) take(f Flag, args []string, joined bool) ([]string, error) {
	o.Given = append(o.Given, f.Name)
	n := len(strings.Fields(f.Args))
	switch {
	case f.set == nil && joined:
		return nil, errors.New("it takes no value")
	case f.set == nil:
		return args, nil
	case joined:
		n = max(n, 1)
	case n == 0:
		return args, f.set("true")
	case strings.HasSuffix(f.Args, "]") && (len(args) == 0 || strings.HasPrefix(args[0], "-") && !isDashed(args[0])):
		n = 0
	case strings.Contains(f.Args, "'"): // one argument, though its quotes may be forgotten
		for n = 1; len(args) > 1 && !strings.HasPrefix(args[1], "-"); {
			args = append([]string{args[0] + " " + args[1]}, args[2:]...)
		}
	}
	if len(args) < n {
		return nil, fmt.Errorf("it needs %s", f.Args)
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
