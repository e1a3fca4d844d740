package club_test

import (
	"fmt"
	"testing"
	"time"

	"ldb/internal/club/clubtest"
	"ldb/internal/store"
)

// BenchmarkRound times a round as cron runs it: a new process, on the real disk.
func BenchmarkRound(b *testing.B) {
	for _, finished := range []int{2000, 20000} {
		w := clubtest.New(b, 1)
		ann, ben := w.Player("Ann"), w.Guest("Ben")
		begin(w, ann, ben, "25")
		w.Config.Club.Bulletin = 0
		w.Check(w.Crowd(1000, 5000, finished))
		round := func() {
			w.Time = w.Time.Add(5 * time.Minute)
			w.Restart(store.OS{}, w)
			w.TextOnly = false
			w.Check(w.Try())
		}
		b.Run(fmt.Sprint("move/finished=", finished), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				w.Move()
				if len(w.Mailbox) == 0 {
					b.Fatal("nobody has moved")
				}
				b.StartTimer()
				round()
			}
		})
		b.Run(fmt.Sprint("idle/finished=", finished), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				round()
			}
		})
	}
}
