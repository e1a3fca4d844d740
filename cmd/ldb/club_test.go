package main

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// withClub runs the rounds of the club whose home is "club", and some work after each, until that is done.
func withClub(ts *testscript.TestScript, done func() bool) {
	for deadline := time.Now().Add(4 * time.Minute); time.Now().Before(deadline); {
		as(ts, false, []string{"club"})
		ts.Check(ts.Exec("ldb", "-host"))
		if done() {
			return
		}
	}
	ts.Fatalf("the club does not answer")
}

// clubsays COMMAND NAME...: each sends the club at $CLUB a command, and waits for its last answer.
func clubSays(ts *testscript.TestScript, _ bool, args []string) {
	answer := func(name string) string {
		as(ts, false, []string{name})
		_ = ts.Exec("ldb", "-read", "-club", ts.Getenv("CLUB"), "-show", "-json") // it fails until the first answer
		var shown struct{ Name, Answer string }
		if json.Unmarshal([]byte(ts.ReadFile("stdout")), &shown) != nil || shown.Name == "" {
			return ""
		}
		return shown.Answer
	}
	for _, name := range args[1:] {
		before := answer(name)
		ts.Check(ts.Exec("ldb", "-club", ts.Getenv("CLUB"), "-do", args[0]))
		withClub(ts, func() bool { return answer(name) != before })
	}
}

// clubplays NAME...: the members play their one match to its end.
func clubPlays(ts *testscript.TestScript, _ bool, args []string) {
	withClub(ts, func() bool {
		over := 0
		for _, name := range args {
			as(ts, false, []string{name})
			ts.Check(ts.Exec("ldb", "-read", "-list", "-json"))
			if list := ts.ReadFile("stdout"); strings.Contains(list, `"state":"over"`) {
				over++
			} else if strings.Contains(list, `"state"`) {
				turns(ts, false, []string{"1", name})
			}
		}
		return over == len(args)
	})
	withClub(ts, func() bool {
		ts.Check(ts.Exec("ldb", "-host", "-show", "-json"))
		return strings.Contains(ts.ReadFile("stdout"), `"verdict"`)
	})
}
