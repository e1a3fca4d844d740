package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// samples returns the match files of every format version.
func samples(tb testing.TB) (files [][]byte) {
	paths, _ := fs.Glob(os.DirFS("../../testdata"), "format-*/*/*/*.match")
	for _, path := range paths {
		data, err := os.ReadFile(filepath.Join("../../testdata", path))
		if err != nil {
			tb.Fatal(err)
		}
		files = append(files, data)
	}
	if len(files) == 0 {
		tb.Fatal("no sample match files")
	}
	return files
}

func TestSamplesReadAndWriteBackWhole(t *testing.T) {
	for _, data := range samples(t) {
		m, err := decodeMatch(bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")), new(logCache))
		if err != nil {
			t.Fatal(err)
		}
		again, err := encodeMatch(m, new(logCache))
		back, backErr := decodeMatch(again, new(logCache))
		if err != nil || backErr != nil || !reflect.DeepEqual(back, m) {
			t.Errorf("match %s changed: %v\n%s", m.ID, err, again)
		}
	}
}

func TestDamageIsNoticed(t *testing.T) {
	data := samples(t)[0]
	for i := 0; i < len(data)-1; i += 7 {
		flipped := bytes.Clone(data)
		flipped[i] ^= 4
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := decodeMatch(damaged, new(logCache)); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
	if _, err := decodeMatch(bytes.Replace(data, []byte("match 1"), []byte("match 4"), 1),
		new(logCache)); !errors.Is(err, ErrNewer) {
		t.Errorf("a newer format gives %v", err)
	}
}

// FuzzMatchFile has short seeds, and a checksum that is always right. A fuzzer
// spends its time minimising a long input, and would never satisfy a checksum.
func FuzzMatchFile(f *testing.F) {
	for _, data := range samples(f) {
		lines := strings.SplitAfter(string(data), "\n")
		f.Add(lines[0]+lines[1], lines[2], strings.Join(lines[3:min(5, len(lines)-2)], ""))
	}
	f.Fuzz(func(t *testing.T, summary, notes, packets string) {
		m, err := decodeMatch(new(logCache).withChecksum([]byte(summary+notes+packets)), new(logCache))
		if err != nil {
			return
		}
		data, err := encodeMatch(m, new(logCache))
		if err != nil {
			return // a time that JSON cannot hold
		}
		if again, err := decodeMatch(data, new(logCache)); err != nil || again.Head() != m.Head() {
			t.Errorf("what was written does not read back: %v", err)
		}
	})
}

func peopleFrom(t *testing.T, text string) (*Store, *People, error) {
	t.Helper()
	s := Open(t.TempDir(), "", OS{})
	if err := os.WriteFile(s.peopleFile, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p, err := s.People()
	return s, p, err
}

func TestPeopleFileAsPeopleSaveIt(t *testing.T) {
	const clean = "addr=zoe@example.org\nname=Zoë Z\nalias=z\nscore=1 2 3 4 5 6 7 8 9 10\nend\naddr=zoe@work.example\nequiv=zoe@example.org\nend\n"
	want := match.Tally{Games: [2]int{1, 2}, Points: [2]int{3, 4}, Gammons: [2]int{5, 6}, Backgammons: [2]int{7, 8}, Matches: [2]int{9, 10}}
	for _, text := range []string{
		clean,
		"\ufeff# friends\r\n\r\n" + strings.ReplaceAll(clean, "\n", " \r\n"),
		strings.NewReplacer("=", " = ", "addr", "ADDR", "end", "End=", "1 2 3", "1,2, 3", "ë", "\xeb").Replace(clean),
		strings.Replace(clean, "alias=z", "alias=z # short\nfence=0\nshoe=9", 1),
	} {
		_, p, err := peopleFrom(t, text)
		zoe := p.ByAddress("Zoe@Work.example")
		if err != nil || len(p.Warnings) > 0 || zoe == nil || zoe != p.ByAlias("Z") || zoe.Name != "Zoë Z" || zoe.Score != want {
			t.Errorf("%q: %+v, %v, %v", text, zoe, err, p.Warnings)
		}
	}
}

func TestPeopleFileFaultsHaveALine(t *testing.T) {
	for text, want := range map[string]string{
		"addr=a@x\nscore=1 2\nend":                  "people:2: score",
		"addr=a@x\nkey=12\nend":                     "people:2: key",
		"addr=-a@x\nend":                            "people:1: addr",
		"addr=a@x\naddr=b@x\nend":                   "people:2: the record before",
		"addr=a@x\nwhat\nend":                       "people:2: this line",
		"addr=a@x\nequiv=b@x\nend":                  "people:2: equiv",
		"addr=a@x\nalias=a\nend\naddr=b@x\nalias=A": "people:5: the alias",
	} {
		_, p, err := peopleFrom(t, text)
		got := strings.Join(p.Warnings, "\n")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestPinKeepsEveryLineAndSharesNoAlias(t *testing.T) {
	s, p, _ := peopleFrom(t, "# mine\r\naddr=bob@a.example\r\nshoe=9\r\nend\r\naddr=c@x\r\nalias=bob2")
	for i, o := range []table.Player{
		{Name: "Bob One", Address: "BOB@a.example"}, {Name: "Bob\nend\nTwo", Address: "bob@b.example"}, {Name: "Computer", Address: "d@x"},
	} {
		o.Key = packet.Key{byte(i + 1)}
		if _, err := p.Pin(o, "me@x"); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.SavePeople(p); err != nil {
		t.Fatal(err)
	}
	p, err := s.People()
	data, _ := os.ReadFile(s.peopleFile)
	if err != nil || len(p.Warnings) > 0 || !strings.HasPrefix(string(data), "# mine\r\naddr=bob@a.example\r\nshoe=9\r\n") {
		t.Fatalf("%v %v\n%s", err, p.Warnings, data)
	}
	for i, alias := range []string{"bob", "bobendtwo", "computer2"} {
		if got := p.ByKey(packet.Key{byte(i + 1)}).Alias; got != alias {
			t.Errorf("alias %q, want %q", got, alias)
		}
	}
	if got := p.freeAlias(table.Player{Name: "Bob Three"}); got != "bob3" {
		t.Errorf("a third Bob is %q", got)
	}
}

func TestAFolderThatCannotBeSyncedHasStillSaved(t *testing.T) {
	for errno, saved := range map[syscall.Errno]bool{syscall.EINVAL: true, syscall.ENOTSUP: true, syscall.EIO: false} {
		if err := unlessUnsupported(&fs.PathError{Op: "sync", Err: errno}); (err == nil) != saved {
			t.Errorf("%v gives %v", errno, err)
		}
	}
}
