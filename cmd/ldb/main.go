// Ldb plays backgammon by mail. See docs/ldb.1.
package main

import (
	"context"
	"os"

	"ldb/internal/config"
	"ldb/internal/mail/account"
	"ldb/internal/ui/cli"
	"ldb/internal/ui/unattended"
)

// Set at build time: see the Makefile.
var (
	version  = "devel"
	download string
	board    string
	msclient string
)

func main() {
	run(cli.Outside{
		Finder: account.Internet(), Notify: unattended.OnDesktop,
		Keepers: config.Keepers{Keyring: account.InKeyring, Microsoft: account.Microsoft(msclient)},
	})
}

func run(outside cli.Outside) {
	os.Exit(cli.Main(context.Background(), cli.Env{
		Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Version: version, Download: download, BoardURL: board, Outside: outside,
	}))
}
