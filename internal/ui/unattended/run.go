package unattended

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"time"

	"ldb/internal/base/autostart"
	"ldb/internal/base/background"
)

// Run does some work as the service's one process, with a file that leads to its log. The work's context ends when
// the service is turned off.
func (s Service) Run(ctx context.Context, work func(ctx context.Context, log *os.File)) error {
	release, free, err := s.claim()
	if err != nil {
		return err
	} else if !free {
		return errors.New("another ldb runs in the background with these settings")
	}
	defer release()
	autostart.Detach()
	debug.SetTraceback("crash") // so that the system sees a crash, and starts ldb again

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for background.Sleep(ctx, time.Second) {
			if _, err := os.Stat(s.file(".pid")); errors.Is(err, os.ErrNotExist) {
				cancel()
			}
		}
	}()

	lines, log, err := os.Pipe()
	if err != nil {
		return err
	}
	kept := make(chan struct{})
	go func() {
		defer close(kept)
		keepLog(lines, s.LogFile(), maxLog)
	}()
	work(ctx, log)
	err = log.Close()
	<-kept
	return errors.Join(err, lines.Close())
}
