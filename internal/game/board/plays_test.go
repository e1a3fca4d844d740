package board

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
)

type oracleRow struct {
	pos               Position
	roll              Roll
	results, category string
}

func oracle(tb testing.TB) []oracleRow {
	tb.Helper()
	data, err := os.ReadFile("../../../testdata/legal-moves.tsv")
	if err != nil {
		tb.Fatal(err)
	}
	var rows []oracleRow
	for line := range strings.Lines(string(data)) {
		if f := strings.Split(line, "\t"); line[0] != '#' {
			rows = append(rows, oracleRow{must(ParseID(f[0])), must(ParseRoll(f[1])), f[3], f[4]})
		}
	}
	return rows
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func resultIDs(plays []Play) []string {
	var ids []string
	for _, p := range plays {
		ids = append(ids, p.Result.Flip().ID())
	}
	slices.Sort(ids)
	return ids
}

func TestPlaysAgreeWithGNUBackgammon(t *testing.T) {
	rows := oracle(t)
	if len(rows) < 2800 {
		t.Fatalf("only %d rows", len(rows))
	}
	for _, row := range rows {
		ids := resultIDs(row.pos.Plays(nil, row.roll))
		got := strings.Join(ids, ",")
		if len(ids) == 0 {
			got = "-"
		} else if len(ids) > 64 {
			got = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(got)))
		}
		if got != row.results {
			t.Errorf("%s %v: got %s, want %s", row.pos.ID(), row.roll, got, row.results)
		}
	}
}

// naivePlays follows the rule book: try everything, keep what uses the most.
func naivePlays(pos Position, roll Roll) map[Position]bool {
	best, results := 1, map[Position]bool{}
	var try func(p Position, dice []Die, used int)
	try = func(p Position, dice []Die, used int) {
		if used > best {
			best = used
			clear(results)
		}
		if used == best {
			results[p] = true
		}
		for from := Bar; from > Off && len(dice) > 0; from-- {
			if p.Mine[from] > 0 && p.check(from, dice[0]) == nil {
				next := p
				next.move(from, dice[0])
				try(next, dice[1:], used+int(dice[0]))
			}
		}
	}
	try(pos, roll.Dice(), 0)
	if !roll.Double() {
		try(pos, []Die{roll[1], roll[0]}, 0)
	}
	return results
}

// scatter places checkers at random, often crowded towards home.
func scatter(r *rand.Rand) Position {
	var mine, theirs Side
	reach := []int{6, 8, 13, 25}[r.IntN(4)]
	for range 1 + r.IntN(Checkers) {
		mine[1+r.IntN(reach)]++
	}
	for range 7 {
		if p := Point(1 + r.IntN(25)); p == Bar || mine[p.Opposite()] == 0 {
			theirs[p] += uint8(1 + r.IntN(2))
		}
	}
	return must(NewPosition(mine, theirs))
}

func TestPlaysAgreeWithNaiveReference(t *testing.T) {
	basetest.Long(t)
	r := rand.New(rand.NewPCG(1992, 1))
	for range 2000 {
		pos := scatter(r)
		for _, roll := range Rolls() {
			var want []Play
			for result := range maps.Keys(naivePlays(pos, roll)) {
				want = append(want, Play{Result: result})
			}
			if got := pos.Plays(nil, roll); !slices.Equal(resultIDs(got), resultIDs(want)) {
				t.Fatalf("%s %v: got %v, want %d plays", pos.ID(), roll, got, len(want))
			}
		}
	}
}

func TestPlaysDoesNotAllocate(t *testing.T) {
	pos, buf := Start(), make([]Play, 0, 256)
	allocs := testing.AllocsPerRun(10, func() {
		for _, roll := range Rolls() {
			buf = pos.Plays(buf, roll)
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func BenchmarkPlays(b *testing.B) {
	rows := slices.DeleteFunc(oracle(b), func(r oracleRow) bool { return r.category != "gnubg-play" })
	rolls, buf := Rolls(), make([]Play, 0, 4096)
	run := func(name string, generate func(*Position, Roll)) {
		b.Run(name, func(b *testing.B) {
			fastest := time.Hour // the figure to compare on a busy machine
			for b.Loop() {
				began := time.Now()
				for i := range rows {
					for _, roll := range rolls {
						generate(&rows[i].pos, roll)
					}
				}
				fastest = min(fastest, time.Since(began))
			}
			b.ReportMetric(float64(len(rows)*len(rolls))/fastest.Seconds(), "calls/s")
		})
	}
	run("generator", func(p *Position, r Roll) { buf = p.Plays(buf, r) })
	run("naive", func(p *Position, r Roll) { naivePlays(*p, r) })
}
