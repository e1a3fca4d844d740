package bot

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// onAllCores does some numbered jobs, each core with an engine of its own, until ctx
// ends. progress may be nil, and is called from one goroutine at a time.
func onAllCores(ctx context.Context, jobs int, progress func(done, total int64), work func(e *Engine, job int)) {
	var next atomic.Int64
	var mu sync.Mutex
	var wg sync.WaitGroup
	var crash string
	done, total := int64(0), int64(jobs)
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					mu.Lock()
					defer mu.Unlock()
					crash = fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
				}
			}()
			e := New().Until(ctx)
			for i := next.Add(1) - 1; i < total && ctx.Err() == nil; i = next.Add(1) - 1 {
				work(e, int(i))
				mu.Lock()
				done++
				if progress != nil {
					progress(done, total)
				}
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	if crash != "" {
		panic(crash) // in the caller's goroutine, which may have a terminal to restore
	}
}
