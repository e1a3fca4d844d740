package fault

import (
	"errors"
	"fmt"
	"testing"
)

type refusal struct{ error }

func (refusal) Retryable() bool { return false }

func TestRetryable(t *testing.T) {
	plain := errors.New("no")
	for name, c := range map[string]struct {
		err  error
		want bool
	}{
		"nothing":                {nil, false},
		"unmarked":               {plain, false},
		"marked, then wrapped":   {Hint(fmt.Errorf("cannot: %w", Later(plain)), "wait"), true},
		"the outer mark decides": {Later(refusal{plain}), true},
		"the inner one does not": {refusal{Later(plain)}, false},
		"one of several":         {errors.Join(refusal{plain}, Later(plain)), true},
	} {
		if got := Retryable(c.err); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestHintSurvivesWrapping(t *testing.T) {
	err := fmt.Errorf("cannot: %w", Hint(errors.New("no"), "try this"))
	if HintOf(err) != "try this" || err.Error() != "cannot: no" || HintOf(errors.New("no")) != "" {
		t.Errorf("%v: %q", err, HintOf(err))
	}
}
