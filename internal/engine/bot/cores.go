package bot

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// onAllCores does some numbered jobs, each core with an engine of its own, until ctx
// ends. progress may be nil, and is called from one goroutine at a time.
func onAllCores(ctx context.Context, jobs int, progress func(done, total int64), work func(e *Engine, job int)) {
	var next atomic.Int64
	var mu sync.Mutex
	var wg sync.WaitGroup
	done, total := int64(0), int64(jobs)
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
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
}
