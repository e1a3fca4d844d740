package main

import (
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"
)

var tutorialCommand = regexp.MustCompile(`(?m)^    (ldb\b.*)$`)

// tutorial N: run the next N commands of docs/tutorial.md. With 0, none may be left.
func tutorial(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[0])
	ts.Check(err)
	done, _ := strconv.Atoi(ts.Getenv("TUTORIAL")) // unset at first
	page := ts.ReadFile(filepath.Join(ts.Getenv("TESTDATA"), "../docs/tutorial.md"))
	left := tutorialCommand.FindAllStringSubmatch(page, -1)[done:]
	if n > len(left) || n == 0 && len(left) > 0 {
		ts.Fatalf("the tutorial has %d more commands", len(left))
	}
	for _, command := range left[:n] {
		ts.Logf("%s", command[1])
		ts.Check(ts.Exec("sh", "-c", command[1]))
	}
	ts.Setenv("TUTORIAL", strconv.Itoa(done+n))
}
