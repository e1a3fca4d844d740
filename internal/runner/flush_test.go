package runner_test

import (
	"context"
	"testing"

	"ldb/internal/base/fault"
	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
)

// hanging is a sendcmd that never ends. It counts its runs.
type hanging struct{ runs int }

func (h *hanging) Send(context.Context, *email.Message) error {
	h.runs++
	return mailer.ErrHung
}

func TestAHangingCommandIsWaitedForOnce(t *testing.T) {
	alice, command := runnertest.New(t, "Alice", 1), &hanging{}
	alice.Sender = command
	for _, name := range []string{"Bob", "Cy", "Dee"} {
		alice.Invite(runnertest.New(t, name, 1), runnertest.Terms(1, packet.Coin))
	}
	if _, err := alice.Flush(t.Context()); !fault.Retryable(err) || command.runs != 1 {
		t.Errorf("%d runs: %v", command.runs, err)
	}
}
