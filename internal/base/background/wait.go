package background

import (
	"context"
	"fmt"
	"os"
	"time"
)

// Sleep waits, and reports whether ctx is still alive.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// A Backoff is a delay between attempts that doubles up to a cap.
type Backoff struct {
	Max   time.Duration
	Delay time.Duration
}

// steady is how long a connection must last to count as a success. One that
// drops at once must not reset the delay.
const steady = 30 * time.Second

// Failed notes the end of an attempt, and reports whether it is the first
// failure in a row.
func (b *Backoff) Failed(lasted time.Duration) (first bool) {
	if lasted >= steady {
		b.Delay = 0
	}
	first = b.Delay == 0
	b.Delay = min(max(2*b.Delay, time.Second/4), b.Max)
	return first
}

// Poll calls changed whenever the times or sizes of some paths change.
func Poll(ctx context.Context, every time.Duration, paths func() []string, changed func()) {
	last, recent := "", false
	for ok := true; ok; ok = Sleep(ctx, every) {
		var stamp string
		again := recent // a second change can hide within the clock's grain
		recent = false
		for _, path := range paths() {
			if info, err := os.Stat(path); err == nil {
				stamp += fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
				recent = recent || time.Since(info.ModTime()).Abs() < every
			}
		}
		if stamp != last || again {
			last = stamp
			changed()
		}
	}
}
