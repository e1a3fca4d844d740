package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ldb/internal/mail/account"
	"ldb/internal/mail/mailtest"
)

// TestMain gives the scripts an ldb that looks no server up, since they talk only to loopback.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ldb": func() { run(standIns()) }})
}

func TestScripts(t *testing.T) { runScripts(t, "script") }

// TestRealMail plays through Postfix and Dovecot: see make test-mail.
func TestRealMail(t *testing.T) {
	if os.Getenv("LDB_MAIL_DIR") == "" {
		t.Skip("make test-mail runs this")
	}
	runScripts(t, "realmail")
}

func runScripts(t *testing.T, dir string) {
	if runtime.GOOS == "windows" {
		t.Skip("the scripts need sh; make test-windows drives the Windows build")
	}
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(testdata, dir),
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testdata)
			env.Setenv("MAIL_DIR", os.Getenv("LDB_MAIL_DIR"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			await := []byte(`for i in $(seq 300); do grep -rs "$2" "$1" && exit; sleep 0.1; done; exit 1`)
			return errors.Join(os.WriteFile(filepath.Join(env.WorkDir, "await"), await, 0o600),
				makeHome(env.WorkDir, "Alice", "bob"), makeHome(env.WorkDir, "Bob", "alice"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"as": as, "exits": exits, "holds": holds, "turns": turns, "tutorial": tutorial,
			"guestplays": guestPlays, "clubsays": clubSays, "clubplays": clubPlays,
			"webserver": func(ts *testscript.TestScript, _ bool, _ []string) { webServer(t, ts) },
			"mailserver": func(ts *testscript.TestScript, _ bool, mechanism []string) {
				s := mailtest.New(t, cmp.Or(append(mechanism, "PLAIN")...))
				ts.Setenv("IMAP", s.At(account.IMAP, "alice@example.org", true).String())
				ts.Setenv("SMTP", s.At(account.SMTP, "alice@example.org", false).String())
				ts.Setenv("CAFILE", s.CAFile)
			},
		},
	})
}

// makeHome gives a player an .ldbrc that mails into the other's ldb.rcv, unless
// the script has one.
func makeHome(work, name, other string) error {
	home := filepath.Join(work, strings.ToLower(name))
	if _, err := os.Stat(home); err == nil {
		return nil
	}
	rc := "myname=" + name + "\nmyaddr=" + strings.ToLower(name) + "@example.org\ndirection=down\n" +
		"sendcmd=(echo 'From ldb Thu Jan  1 00:00:00 2026'; cat $m; echo) >>$WORK/" + other + "/ldb.rcv\n"
	return errors.Join(os.Mkdir(home, 0o700), os.WriteFile(filepath.Join(home, ".ldbrc"), []byte(rc), 0o600))
}

// as NAME: be that player from now on.
func as(ts *testscript.TestScript, _ bool, args []string) { ts.Setenv("HOME", ts.MkAbs(args[0])) }

// exits STATUS COMMAND...: run a command that must end so.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

type shown struct {
	State          string
	Cube           int
	Actions, Plays []string
}

// turns N NAME...: the players read their mail and act, N times each or until all are done.
func turns(ts *testscript.TestScript, _ bool, args []string) {
	rounds, err := strconv.Atoi(args[0])
	ts.Check(err)
	run := func(args ...string) (s shown) {
		ts.Check(ts.Exec("ldb", append(args, "-json")...))
		ts.Check(json.NewDecoder(bytes.NewBufferString(ts.ReadFile("stdout"))).Decode(&s))
		return s
	}
	for round, over := 0, 0; round < rounds && over < len(args)-1; round++ {
		over = 0
		for _, name := range args[1:] {
			as(ts, false, []string{name})
			s := run("-read", "-show")
			for len(s.Actions) > 0 {
				action := s.Actions[0]
				if len(s.Plays) > 0 {
					action = s.Plays[0]
				} else if round%8 == 7 && s.Cube == 1 && slices.Contains(s.Actions, "double") {
					action = "double"
				}
				if s = run("-do", action); len(args) == 2 && action != "roll" {
					break // the computer answers at once
				}
			}
			if s.State == "over" {
				over++
			}
		}
	}
}

// holds checks that the JSON on standard output has all that a file's has. Later versions may add keys.
func holds(ts *testscript.TestScript, _ bool, args []string) {
	var got, want any
	ts.Check(cmp.Or(json.Unmarshal([]byte(ts.ReadFile("stdout")), &got),
		json.Unmarshal([]byte(ts.ReadFile(args[0])), &want)))
	if !includes(got, want) {
		ts.Fatalf("stdout lacks some of %s", args[0])
	}
}

func includes(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if !includes(object[key], value) {
				return false
			}
		}
		return true
	case []any:
		array, _ := got.([]any)
		return slices.EqualFunc(array, want, includes)
	}
	return got == want
}
