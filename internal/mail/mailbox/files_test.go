package mailbox_test

import (
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/mail/mailbox"
)

const separator = "From a@x Thu Jan  1 00:00:00 2026\n"

// entry returns an mbox message whose body has lines that only look like separators.
func entry(n int) string {
	return separator + "Content-Transfer-Encoding: quoted-printable\n\nFrom here on\nNote: x\n\n" + separator + "no header\n" + asQuotedPrintable(body(n)) + "\n"
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path string, place *mailbox.Place, want ...int) {
	t.Helper()
	f := newFinder()
	var err error
	if *place, err = f.Path(path, *place); err != nil || !slices.Equal(slices.Sorted(maps.Keys(f.found)), want) {
		t.Fatalf("found %v, want %v (%v)", f.found, want, err)
	}
}

func TestMboxIsReadFromWhereItWasLeft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mbox")
	var place mailbox.Place
	filler := separator + "Subject: big\n\n" + strings.Repeat("some text\n", 60_000)
	write(t, path, entry(1)+filler+entry(2)+entry(3)[:400])
	expect(t, path, &place, 1, 2)
	expect(t, path, &place)
	write(t, path, entry(1)+filler+entry(2)+entry(3)+entry(4))
	expect(t, path, &place, 3, 4)
	write(t, path, entry(5)+filler+filler+entry(6))
	expect(t, path, &place, 5, 6)
	write(t, path, entry(7))
	expect(t, path, &place, 7)
}

func TestSeparatorsAreFoundAtEveryChunkEdge(t *testing.T) {
	for _, edge := range []int{256 << 10, 256<<10 - 2048} {
		for size := edge - 12; size < edge+12; size++ {
			f := newFinder()
			mbox := "Subject: x\n\n" + strings.Repeat("x", size-13) + "\n" + entry(1) + strings.Repeat("y\n", 4096) + entry(2)
			if err := f.Stream("mbox", strings.NewReader(mbox)); err != nil || f.messages != 3 || len(f.found) != 2 {
				t.Fatalf("at %d: %d messages, %v, %v", size, f.messages, f.found, err)
			}
		}
	}
}

func TestAccessTimeIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mbox")
	write(t, path, entry(1))
	if err := os.Chtimes(path, time.Unix(1e9, 0), time.Unix(2e9, 0)); err != nil {
		t.Fatal(err)
	}
	expect(t, path, new(mailbox.Place), 1)
	if out, err := exec.CommandContext(t.Context(), "ls", "-lu", path).Output(); err != nil || !strings.Contains(string(out), "2001") {
		t.Errorf("%s %v", out, err)
	}
}

func TestFolders(t *testing.T) {
	dir := t.TempDir()
	var place mailbox.Place
	for n, name := range []string{"new/100.host", "cur/101.host:2,S", "mh/7", "saved/a move.eml", "tmp/102.host", ".hidden"} {
		write(t, filepath.Join(dir, name), "Subject: x\n\n"+body(n))
	}
	expect(t, dir, &place, 0, 1, 2, 3)
	if err := errors.Join(os.Rename(dir+"/new/100.host", dir+"/cur/100.host:2,"), os.Rename(dir+"/tmp/102.host", dir+"/new/102.host")); err != nil {
		t.Fatal(err)
	}
	expect(t, dir, &place, 4)
}

type endless struct{}

func (endless) Read(b []byte) (int, error) {
	return copy(b, strings.Repeat("a line of text\n", 1000)), nil
}

func TestMessagesPastALimitAreSkipped(t *testing.T) {
	deep := "\n" + body(1)
	for range mailbox.MaxDepth + 1 {
		deep = multipart("mixed", deep)
	}
	f := newFinder()
	err := f.Stream("mbox", io.MultiReader(
		strings.NewReader(separator+deep+separator+"Subject: huge\n\n"+body(2)), io.LimitReader(endless{}, mailbox.MaxSize+1<<20),
		strings.NewReader("\n"+entry(3))))
	if err != nil || len(f.found) != 1 || !f.found[3] || !slices.Equal(f.errs, []error{mailbox.ErrTooDeep, mailbox.ErrTooLarge}) {
		t.Errorf("found %v; %v; %v", f.found, f.errs, err)
	}
}

// BenchmarkMbox scans the mailbox in $LDB_MBOX, beside grep.
func BenchmarkMbox(b *testing.B) {
	path := os.Getenv("LDB_MBOX")
	if path == "" {
		b.Skip("set LDB_MBOX: see docs/testing.md")
	}
	var place mailbox.Place
	run := func(name string, work func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := work(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("grep", func() error {
		_, err := exec.CommandContext(b.Context(), "grep", "-c", "^From ", path).Output() // it stops early if output is discarded
		return err
	})
	run("first", func() (err error) { place, err = newFinder().Path(path, mailbox.Place{}); return err })
	run("again", func() error { _, err := newFinder().Path(path, place); return err })
}
