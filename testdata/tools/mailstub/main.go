// Mailstub runs the tests' mail servers on loopback until its input ends. It writes their addresses, and that of
// their certificate, into the file that is named.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"testing"

	"ldb/internal/mail/account"
	"ldb/internal/mail/mailtest"
)

// standalone is as much of a test as the servers need.
type standalone struct {
	testing.TB
	dir string
}

func (s standalone) TempDir() string { return s.dir }
func (standalone) Cleanup(func())    {}
func (standalone) Helper()           {}

func main() {
	dir, err := os.Getwd()
	if err != nil {
		log.Fatal(err)
	}
	s := mailtest.New(standalone{dir: dir}, "PLAIN")
	const user = "alice@example.org"
	lines := fmt.Sprintf("%v\n%v\n%s\n", s.At(account.IMAP, user, false), s.At(account.SMTP, user, false), s.CAFile)
	if err := os.WriteFile(os.Args[1], []byte(lines), 0o600); err != nil {
		log.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
}
