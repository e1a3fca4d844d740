package mailbox_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
	"ldb/internal/mail/mailtest"
)

const bob = "bob@example.org"

// A quirk replaces a server's answer to some commands, and leaves the others by returning no last line.
type quirk = mailtest.Script

func literal(uid int) string {
	mail := "Subject: x\r\n\r\n" + body(uid)
	return fmt.Sprintf("{%d}\r\n%s", len(mail), mail)
}

// quirky returns a folder of three moves.
func quirky(t *testing.T, odd quirk) mailbox.IMAP {
	s := mailtest.New(t, "PLAIN")
	return mailbox.IMAP{Account: s.Account(), Server: s.Scripted(account.IMAP, "* OK hello", func(command string) ([]string, string) {
		if lines, last := odd(command); last == "drop" {
			return lines, ""
		} else if last != "" {
			return lines, last
		}
		var uid int
		_, _ = fmt.Sscanf(command, "UID FETCH %d", &uid)
		switch {
		case command == "CAPABILITY":
			return []string{"* CAPABILITY IMAP4rev1"}, "OK done"
		case strings.HasPrefix(command, "EXAMINE"):
			return []string{"* 3 EXISTS", "* OK [UIDVALIDITY 1] x", "* OK [UIDNEXT 4] x"}, "OK done"
		case strings.HasPrefix(command, "UID SEARCH"):
			return []string{"* SEARCH 1 2 3"}, "OK done"
		case strings.Contains(command, "RFC822.SIZE"):
			return []string{"* 1 FETCH (UID 1 RFC822.SIZE 9)", "* 2 FETCH (UID 2 RFC822.SIZE 9)", "* 3 FETCH (UID 3 RFC822.SIZE 9)"}, "OK done"
		case uid > 0:
			return []string{fmt.Sprintf("* %d FETCH (UID %[1]d BODY[] %s)", uid, literal(uid))}, "OK done"
		}
		return nil, "OK done"
	})}
}

// on returns a quirk for the commands that hold some text.
func on(text, last string, untagged ...string) quirk {
	return func(command string) ([]string, string) {
		if strings.Contains(command, text) {
			return untagged, last
		}
		return nil, ""
	}
}

const second = "FETCH 2 (UID INTERNALDATE BODY.PEEK[]"

func TestOddAnswersAreRead(t *testing.T) {
	for name, odd := range map[string]quirk{
		"a body before its UID":       on(second, "OK done", "* 2 FETCH (BODY[] "+literal(2)+" UID 2)"),
		"a body after a flags update": on(second, "OK done", `* 2 FETCH (UID 2 FLAGS (\Seen))`, "* 2 FETCH (UID 2 BODY[] "+literal(2)+")"),
		"a body before its turn": func(command string) ([]string, string) {
			if strings.Contains(command, "FETCH 1 (UID INTERNALDATE BODY.PEEK[]") {
				time.Sleep(50 * time.Millisecond) // so that the next command is under way
				return []string{"* 2 FETCH (UID 2 BODY[] " + literal(2) + ")", "* 1 FETCH (UID 1 BODY[] " + literal(1) + ")"}, "OK done"
			}
			return nil, ""
		},
		"the last possible UID":   on("SEARCH", "OK done", "* SEARCH 1 2 3 4294967295"),
		"an unreadable structure": on("BODYSTRUCTURE", "OK done", "* 1 FETCH (UID 1 BODYSTRUCTURE (what))"),
		"no structure":            on("BODYSTRUCTURE", "NO some messages could not be fetched"),
	} {
		f := newFinder()
		place, err := quirky(t, odd).Read(t.Context(), &f.Reader, mailbox.Place{}, time.Now())
		if err != nil || len(f.found) != 3 || len(f.errs) > 0 || place.UID != 3 || place.Withheld != nil {
			t.Errorf("%s: found %v up to %+v; %v, %v", name, f.found, place, err, f.errs)
		}
	}
}

func TestAWithheldMessageIsReportedAndBlocksNothing(t *testing.T) {
	for name, odd := range map[string]quirk{
		"NO":              on(second, "NO some messages could not be fetched"),
		"NIL":             on(second, "OK done", "* 2 FETCH (UID 2 BODY[] NIL)"),
		"a bare OK":       on(second, "OK done"),
		"another section": on(second, "OK done", `* 2 FETCH (UID 2 BODY[HEADER] "Subject: x")`),
		"a hang-up":       on(second, "drop"),
	} {
		var mended atomic.Bool
		folder, f := quirky(t, func(command string) ([]string, string) {
			if mended.Load() {
				return nil, ""
			}
			return odd(command)
		}), newFinder()
		place, err := folder.Read(t.Context(), &f.Reader, mailbox.Place{}, time.Now())
		if err != nil || !f.found[1] || !f.found[3] || len(f.errs) != 1 || !errors.Is(f.errs[0], mailbox.ErrWithheld) {
			t.Errorf("%s: found %v; %v, %v", name, f.found, err, f.errs)
		}
		mended.Store(true)
		f = newFinder()
		place, err = folder.Read(t.Context(), &f.Reader, place, time.Now())
		if err != nil || !f.found[2] || f.messages != 1 || place.Withheld != nil {
			t.Errorf("%s, later: found %v up to %+v; %v", name, f.found, place, err)
		}
	}
}

func TestABusyServerIsNoBadPassword(t *testing.T) {
	for reply, passes := range map[string]bool{
		"NO [ALERT] Too many simultaneous connections. (Failure)": true,
		"NO [LIMIT] not now":                            true,
		"NO [AUTHENTICATIONFAILED] Invalid credentials": false,
	} {
		_, err := quirky(t, on("LOGIN", reply)).Read(t.Context(), &newFinder().Reader, mailbox.Place{}, time.Now())
		if err == nil || fault.Retryable(err) != passes {
			t.Errorf("%s: %v", reply, err)
		}
	}
}

func TestIMAP4rev2IsEnabledBeforeANameIsSent(t *testing.T) {
	var enabled atomic.Bool
	folder := quirky(t, func(command string) ([]string, string) {
		switch {
		case command == "CAPABILITY":
			return []string{"* CAPABILITY IMAP4rev1 IMAP4rev2"}, "OK done"
		case command == "ENABLE IMAP4rev2":
			enabled.Store(true)
			return []string{"* ENABLED IMAP4rev2"}, "OK done"
		case strings.Contains(command, "ü") && !enabled.Load():
			return nil, "BAD 8-bit name"
		}
		return nil, ""
	})
	folder.Server.Folder = "Züge"
	f := newFinder()
	if _, err := folder.Read(t.Context(), &f.Reader, mailbox.Place{}, time.Now()); err != nil || len(f.found) != 3 {
		t.Errorf("found %v; %v", f.found, err)
	}
}

func TestJunkAndArchiveAreFoundByName(t *testing.T) {
	names, err := quirky(t, on("LIST", "OK done", `* LIST () "/" INBOX`, `* LIST () "/" Archive`, `* LIST () "." INBOX.Spam`,
		`* LIST (\Noselect) "/" Junk`, `* LIST () "/" "Work/Archive"`)).Folders(t.Context())
	if !slices.Equal(names, []string{"INBOX", "Archive", "INBOX.Spam"}) {
		t.Errorf("%q, %v", names, err)
	}
	dir, f := t.TempDir(), newFinder()
	for n, folder := range []string{"cur", ".Junk/new", ".Archive.2025/cur", ".Trash/cur"} {
		path := filepath.Join(dir, folder)
		if err := errors.Join(os.MkdirAll(path, 0o700), os.WriteFile(filepath.Join(path, "mail"), []byte(body(n)), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := f.Path(dir, mailbox.Place{}); err != nil || len(f.found) != 3 || f.found[3] {
		t.Errorf("in a Maildir: %v, %v", f.found, err)
	}
}

func inbox(t *testing.T, mails ...string) (*mailtest.Server, mailbox.IMAP) {
	s := mailtest.New(t, "PLAIN")
	for _, mail := range mails {
		s.Deliver(bob, "INBOX", []byte(strings.ReplaceAll(mail, "\n", "\r\n")), time.Now().AddDate(0, 0, -5))
	}
	return s, mailbox.IMAP{Account: s.Account(), Server: s.At(account.IMAP, bob, false)}
}

func attachment(r *rand.Rand, kind string, size int) string {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(r.Uint32())
	}
	return "Content-Type: " + kind + "\nContent-Disposition: attachment; filename=\"a file\"\nContent-Transfer-Encoding: base64\n\n" + asBase64(string(data))
}

func TestAttachmentsAreLeftOnTheServer(t *testing.T) {
	r, total := rand.New(rand.NewPCG(1, 2)), 0
	var mails []string
	for n := range 200 {
		kind := []string{"application/pdf", "image/jpeg", "application/octet-stream"}[n%3]
		mails = append(mails, "Subject: the photos\n"+multipart("mixed", "\nHere they are.", attachment(r, kind, 20_000)))
		total += len(mails[n])
	}
	s, folder := inbox(t, mails...)
	f := newFinder()
	if _, err := folder.Read(t.Context(), &f.Reader, mailbox.Place{}, time.Now()); err != nil || f.messages != len(mails) {
		t.Fatalf("%d messages, %v", f.messages, err)
	}
	if served := s.Served.Load(); served > int64(total/20) {
		t.Errorf("%d of %d bytes were downloaded", served, total)
	}
}

func TestEveryFormIsFoundBesideAnAttachment(t *testing.T) {
	photo, all := attachment(rand.New(rand.NewPCG(1, 2)), "image/jpeg", 9000), stages()
	var mails []string
	next := func() string { return body(len(mails)) }
	for _, encode := range all[1] {
		for i, wrap := range all[2] {
			if i != 1 { // the test server cannot hold a malformed header
				mails = append(mails, "Subject: x\n"+multipart("mixed", wrap(encode(next())), photo))
			}
		}
	}
	mails = append(mails, multipart("mixed", photo)+next())
	mails = append(mails, strings.Replace(multipart("mixed", photo), "\n\n", "\n\n"+next(), 1))
	mails = append(mails, multipart("mixed", photo, "Content-Type: image/png\n\n"+next()))
	mails = append(mails, multipart("mixed", photo, "Content-Type: application/pdf; name=move.ldb\nContent-Transfer-Encoding: base64\n\n"+asBase64(next())))
	_, folder := inbox(t, append(mails, "Subject: =?utf-8?q?Re:_t=6Fken?=\n"+multipart("mixed", "\nyes", photo))...)
	f, marked := newFinder(), 0
	visit := f.Visit
	f.Marked = func(text []byte) bool { return strings.Contains(string(text), "token") }
	f.Visit = func(m mailbox.Message) {
		visit(m)
		marked += min(len(m.Whole), 1)
	}
	if _, err := folder.Read(t.Context(), &f.Reader, mailbox.Place{}, time.Now()); err != nil || marked != 1 {
		t.Errorf("%d replies, %v", marked, err)
	}
	for n, mail := range mails {
		if !f.found[n] {
			t.Errorf("missed:\n%.600s", mail)
		}
	}
}

func manyMoves(n int) (mails []string) {
	for i := range n {
		mails = append(mails, "Subject: x\n\n"+body(i))
	}
	return mails
}

func TestReadingResumes(t *testing.T) {
	s, folder := inbox(t, manyMoves(80)...)
	s.DropEvery.Store(20_000)
	f := newFinder()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	f.Progress = func(done, _ int64) {
		if done == 30 {
			interrupt()
		}
	}
	place, err := folder.Read(ctx, &f.Reader, mailbox.Place{}, time.Now())
	if !errors.Is(err, context.Canceled) || place.UID < 30 {
		t.Fatalf("interrupted at %d: %v", place.UID, err)
	}
	if _, err := folder.Read(t.Context(), &f.Reader, place, time.Now()); err != nil || len(f.found) != 80 || f.messages != 80 {
		t.Errorf("%d moves in %d messages, %v", len(f.found), f.messages, err)
	}
}

func TestAFastClockSkipsNothingForGood(t *testing.T) {
	_, folder := inbox(t, manyMoves(2)...)
	f := newFinder()
	place, err := folder.Read(t.Context(), &f.Reader, mailbox.Place{}, time.Now().AddDate(1, 0, 0))
	if err == nil {
		_, err = folder.Read(t.Context(), &f.Reader, place, time.Now())
	}
	if err != nil || len(f.found) != 2 {
		t.Errorf("found %v; %v", f.found, err)
	}
}

func TestASearchWithoutAnAnswerSkipsNothing(t *testing.T) {
	place, err := quirky(t, on("SEARCH", "OK done")).Read(t.Context(), &newFinder().Reader, mailbox.Place{Validity: 1, UID: 1}, time.Now())
	if err != nil || place.UID != 1 {
		t.Errorf("the place is %+v; %v", place, err)
	}
}

func TestAFoldersMarkMakesItJunk(t *testing.T) {
	for mark, want := range map[string]bool{`\Junk`: true, `\Archive`: false} {
		folder := quirky(t, on("LIST", "OK done", `* LIST (`+mark+`) "/" Spamverdacht`))
		folder.Server.Folder = "Spamverdacht"
		var junk []bool
		f := newFinder()
		f.Visit = func(m mailbox.Message) { junk = append(junk, m.Junk) }
		_, err := folder.Read(t.Context(), &f.Reader, mailbox.Place{}, time.Now())
		if err != nil || !slices.Equal(junk, []bool{want, want, want}) {
			t.Errorf("%s: %v, %v", mark, junk, err)
		}
	}
}
