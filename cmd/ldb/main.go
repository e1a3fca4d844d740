// Ldb plays backgammon by mail. See docs/ldb.1.
package main

import (
	"context"
	"os"

	"ldb/internal/mail/account"
	"ldb/internal/ui/cli"
)

// Set at build time: see the Makefile.
var (
	version  = "devel"
	download string
	board    string
)

func main() { run(account.Internet()) }

func run(finder account.Finder) {
	os.Exit(cli.Main(context.Background(), cli.Env{
		Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Version: version, Download: download, BoardURL: board, Finder: finder,
	}))
}
