package library_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/store"
	"ldb/internal/store/library"
)

// A shelf is a library, and a folder of files to import.
type shelf struct {
	*library.Library
	tb        testing.TB
	dir, kept string
}

func newShelf(tb testing.TB) shelf {
	cfg := config.Default(tb.TempDir(), "")
	s := store.Open(cfg.DataDir, "", store.OS{})
	return shelf{library.Of(s, &cfg.Policy), tb, tb.TempDir(), filepath.Join(cfg.DataDir, store.LibraryDir)}
}

func (s shelf) check(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
}

func (s shelf) write(name string, data []byte) {
	path := filepath.Join(s.dir, name)
	s.check(os.MkdirAll(filepath.Dir(path), 0o700))
	s.check(os.WriteFile(path, data, 0o600))
}

// takeIn imports the folder, and returns the fates in the order of the files' names.
func (s shelf) takeIn(ctx context.Context) string {
	files, err := library.Files([]string{s.dir})
	s.check(err)
	var fates []string
	s.check(s.Import(ctx, files, nil, func(o library.Outcome) { fates = append(fates, string(o.Fate)) }))
	return strings.Join(fates, " ")
}

func (s shelf) entries() []library.Entry {
	entries, err := s.Entries()
	s.check(err)
	return entries
}

// randomFile has the first games of a seeded 7-point match without the cube.
func randomFile(tb testing.TB, seed uint64, games int) *matfile.File {
	r, m := rand.New(rand.NewPCG(seed, 0)), match.New(match.Rules{Length: 7, Crawford: true})
	for m.Phase != match.Over && (m.Phase != match.Opening || len(m.Games) < games) {
		var err error
		switch roll := (board.Roll{board.Die(1 + r.IntN(6)), board.Die(1 + r.IntN(6))}); {
		case m.Phase == match.Rolling:
			err = m.Throw(roll.Sorted())
		case m.Phase == match.Moving:
			plays := append(m.Position.Plays(nil, m.Roll), board.Play{})
			err = m.Move(plays[r.IntN(max(len(plays)-1, 1))].String())
		case !roll.Double():
			err = m.Open(roll, 0)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	return &matfile.File{Names: [2]string{"Ann", "Bob"}, Match: m}
}

const whole = 99

func TestAMatchCountsOnceInAnyFormat(t *testing.T) {
	s, f := newShelf(t), randomFile(t, 1, whole)
	s.write("a.mat", randomFile(t, 1, 2).Bytes())
	s.write("b.MAT", f.Bytes())
	f.Names = [2]string{"ann_1", "bobby"}
	s.write("c/d.sgf", f.SGF())
	s.write("e.mat", []byte("a shopping list"))
	s.write("f.txt", randomFile(t, 2, whole).Bytes())
	s.write("g.jpg", nil)
	s.write(".hidden/h.mat", nil)
	if fates := s.takeIn(t.Context()); fates != "added fuller known bad added" {
		t.Error(fates)
	}
	if fates := s.takeIn(t.Context()); fates != "known known known bad known" {
		t.Error("the second time:", fates)
	}
	s.check(os.RemoveAll(s.dir))
	entries := s.entries()
	v, err := s.Open(&entries[0])
	if s.check(err); len(entries) != 2 || v.Match.Score != f.Match.Score {
		t.Errorf("%d matches, and the score %v", len(entries), v.Match.Score)
	}
}

func TestEveryFileThatDiffersIsKept(t *testing.T) {
	s, f := newShelf(t), randomFile(t, 1, whole)
	f.Match.LastEvent().Comment = "Well played, and a long remark"
	s.write("a.sgf", f.SGF())
	f.Match.LastEvent().Comment = "Too bold"
	s.write("b.sgf", f.SGF())
	f.Names[0] = "Zed"
	s.write("c.mat", f.Bytes())
	s.write("d.mat", f.Bytes())
	fates := s.takeIn(t.Context())
	kept, _ := filepath.Glob(filepath.Join(s.kept, "*.*"))
	if e := s.entries(); fates != "added known known known" || len(kept) != 3 || len(e) != 1 || e[0].Names[0] != "Ann" {
		t.Errorf("%s, with %d files kept: %+v", fates, len(kept), e)
	}
	s.check(s.Remember("Zed"))
	if e := s.entries(); len(e) != 1 || e[0].Names[0] != "Zed" {
		t.Errorf("after a name is learnt: %+v", e)
	}
}

func TestACopyThatIsCutShortIsRefusedAndMended(t *testing.T) {
	s, data := newShelf(t), randomFile(t, 1, whole).Bytes()
	s.write("a.mat", data)
	s.takeIn(t.Context())
	listed := s.entries()[0]
	path := filepath.Join(s.kept, listed.File)
	for _, damaged := range [][]byte{data[:len(data)/2], bytes.Replace(data, []byte("Ann"), []byte("Amn"), 1)} {
		s.check(os.WriteFile(path, damaged, 0o600))
		if _, err := s.Open(&listed); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("opening it gives %v", err)
		}
		fate := s.takeIn(t.Context())
		if _, err := s.Open(&s.entries()[0]); err != nil || fate == "known" {
			t.Errorf("the original is %s, and then opening gives %v", fate, err)
		}
	}
	s.check(os.WriteFile(path, bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")), 0o600))
	if e := s.entries(); len(e) != 1 || e[0].ID != listed.ID {
		t.Errorf("with other line ends: %+v", e)
	}
}

func TestAFewTurnsAreTheSameMatchOnlyBetweenTheSamePlayers(t *testing.T) {
	s, f := newShelf(t), randomFile(t, 1, whole)
	begun, _, _ := strings.Cut(string(f.Bytes()), " 3)")
	s.write("a.mat", []byte(begun))
	s.write("b.mat", []byte(strings.ReplaceAll(begun, "Bob", "Sam")))
	s.write("c.mat", f.Bytes())
	if fates := s.takeIn(t.Context()); fates != "added added fuller" {
		t.Error(fates)
	}
	s.check(s.Remove(s.entries()[0].ID))
	if left := s.entries(); len(left) != 1 || left[0].Names[1] != "Sam" {
		t.Errorf("%+v", left)
	}
}

func TestTheIndexIsMendedFromTheFiles(t *testing.T) {
	s := newShelf(t)
	for seed := range uint64(3) {
		s.write(fmt.Sprint(seed, ".mat"), randomFile(t, seed, 1).Bytes())
	}
	s.takeIn(t.Context())
	describe := func() (all []string) {
		for _, e := range s.entries() {
			all = append(all, fmt.Sprint(e.ID, e.Names, e.Date.Unix(), e.Result))
		}
		return slices.Sorted(slices.Values(all))
	}
	want := describe()
	for _, damage := range []string{"", "ldb library 1\n[{", "\x00\x00"} {
		s.check(os.WriteFile(filepath.Join(s.kept, "index"), []byte(damage), 0o600))
		if got := describe(); !slices.Equal(got, want) {
			t.Errorf("after %q: %v", damage, got)
		}
	}
	s.check(os.Remove(filepath.Join(s.kept, s.entries()[0].File)))
	if left := s.entries(); len(left) != 2 {
		t.Errorf("%d are left after one was removed", len(left))
	}
}

func TestAStoppedImportTakesNothingMore(t *testing.T) {
	s := newShelf(t)
	s.write("a.mat", randomFile(t, 1, 1).Bytes())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if stopped, again := s.takeIn(ctx), s.takeIn(t.Context()); stopped != "" || again != "added" {
		t.Errorf("%q, then %q", stopped, again)
	}
}

func TestNamesAreRememberedHoweverTheyAreTyped(t *testing.T) {
	s := newShelf(t)
	s.check(os.MkdirAll(s.kept, 0o700))
	s.check(os.WriteFile(s.NamesPath(), []byte("\ufeff Zoë  Ames \r\n\r\n"), 0o600))
	s.check(s.Remember("zoë ames", "zed"))
	names, err := s.Names()
	s.check(err)
	for players, want := range map[[2]string]match.Seat{
		{"Bob", "ZOË AMES"}: 1, {"Zed", "Bob"}: 0, {"Bob", "Zoë"}: match.Nobody, {"", "Bob"}: match.Nobody,
	} {
		if got := names.SeatAmong(players); got != want {
			t.Errorf("%q: seat %d", players, got)
		}
	}
}

// BenchmarkImport takes 2,000 matches into an empty library on the real disk.
func BenchmarkImport(b *testing.B) {
	const matches = 2000
	from := newShelf(b)
	for seed := range uint64(matches) {
		from.write(fmt.Sprint(seed, ".mat"), randomFile(b, seed, whole).Bytes())
	}
	for b.Loop() {
		s := newShelf(b)
		s.dir = from.dir
		if s.takeIn(b.Context()); len(s.entries()) != matches {
			b.Fatal(len(s.entries()))
		}
	}
}
