package cli

import (
	"fmt"
	"io"
	"strings"

	"ldb/internal/game/render"
	"ldb/internal/ui/args"
)

func usage(w io.Writer) {
	fmt.Fprint(w, "ldb plays backgammon by mail.\n\nUsage: ldb [options] [mail files...]\n\n"+
		"With no option, ldb takes in your mail and shows the matches that wait for you.\nA file named - is "+
		"standard input.\n")
	for _, g := range new(args.Options).Groups() {
		fmt.Fprintf(w, "\n%s:\n", g.Title)
		for _, f := range g.Flags {
			printRow(w, strings.TrimSpace("-"+f.Name+" "+f.Args), f.Help)
		}
	}
	printCommands(w)
	fmt.Fprint(w, "\nExit status: 0 done, 1 refused or failed, 2 bad usage, "+
		"75 try again later.\nSettings are in ~/.ldbrc; man ldb has the rest.\n")
}

// printCommands lists the options that go with each command.
func printCommands(w io.Writer) {
	fmt.Fprint(w, "\nWhat goes with each command, beside -rc. A player's also takes -read and -play:\n")
	for _, c := range commands() {
		if c.name != "" && c.takes != "" {
			printRow(w, dashed(c.name), dashed(c.takes))
		}
	}
}

func printRow(w io.Writer, left, right string) {
	if len(left) > 25 {
		fmt.Fprintf(w, "  %s\n", left)
		left = ""
	}
	for _, line := range render.Wrap(right, 51) {
		fmt.Fprintf(w, "  %-25s %s\n", left, line)
		left = ""
	}
}
