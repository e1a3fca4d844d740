// Ldb plays backgammon by mail. See docs/ldb.1.
package main

import (
	"context"
	"os"

	"ldb/internal/ui/cli"
)

// Set at build time: see the Makefile.
var (
	version  = "devel"
	download string
)

func main() {
	os.Exit(cli.Main(context.Background(), cli.Env{
		Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Version: version, Download: download,
	}))
}
