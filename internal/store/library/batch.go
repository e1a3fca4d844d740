package library

import (
	"context"
	"fmt"
	"iter"
	"os"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"ldb/internal/store/record"
)

// Files are read, and then saved, side by side, since saving mostly waits for the disk. These bound the memory
// that this takes. A file that is larger than a bound is dealt with alone.
const (
	batchFiles = 16
	batchBytes = 2 << 20
	parseBytes = 2 << 20 // once unpacked; a match in memory is many times its file
)

// batches parts some files into those that are held in memory together.
func batches(paths []string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		first, held := 0, int64(0)
		for i, path := range paths {
			var size int64
			if info, err := os.Stat(path); err == nil { // reading it tells what is wrong
				size = info.Size()
			}
			if full := i-first == batchFiles || held+size > batchBytes; full && i > first {
				if !yield(paths[first:i]) {
					return
				}
				if held > batchBytes/2 {
					runtime.GC() // or the next would be read beside the remains of this one
				}
				first, held = i, 0
			}
			held += size
		}
		yield(paths[first:])
	}
}

type loader func(path string) (record.Source, error)

func (l *Library) readAll(paths []string, load loader) []Outcome {
	outcomes, room := make([]Outcome, len(paths)), semaphore.NewWeighted(parseBytes)
	var wg sync.WaitGroup
	for i, path := range paths {
		wg.Go(func() {
			o, err := l.read(path, load, room)
			if err != nil {
				o = Outcome{Fate: Bad, Err: err}
			}
			o.Path = path
			outcomes[i] = o
		})
	}
	wg.Wait()
	return outcomes
}

func (l *Library) read(path string, load loader, room *semaphore.Weighted) (o Outcome, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe would wait for ever
		return o, fmt.Errorf("%s is not an ordinary file", path)
	}
	source, err := load(path)
	if err != nil {
		return o, err
	}
	size := int64(min(source.Unpacked(), parseBytes))
	_ = room.Acquire(context.Background(), size) // that context does not end
	defer room.Release(size)
	v, err := source.Read(l.policy)
	if err != nil {
		return o, err
	}
	if source.Format == record.XGPosition {
		return Outcome{Fate: Positional, Position: v}, nil
	}
	o = Outcome{Warnings: v.Warnings, data: source.Data}
	o.entry, err = entryOf(source, v)
	return o, err
}
