package runner

import (
	"fmt"

	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/table"
)

// Ahead guesses the opponent's replies up to the owner's next decision, and returns the end of that line.
// While the turn is really the owner's, that is the match as it stands.
func (r *Runner) Ahead(id packet.ID) (*table.View, error) {
	ahead := r.Client.Ahead()
	if _, err := autoplay.Guessing(&r.Config.Policy).Play(ahead, id); err != nil {
		return nil, err
	}
	if _, err := r.prompt().Play(r.Client, id); err != nil { // a step may have been due at once
		return nil, err
	}
	v, err := ahead.Open(id)
	if err != nil || v.Dropped == nil {
		return v, err
	}
	return v, ahead.Told(id)
}

// actAhead is [Runner.Act] for a view from [Runner.Ahead]. What needs no turn is done in the match as it stands.
func (r *Runner) actAhead(v *table.View, a table.Action) (*table.View, error) {
	if v.Imagined() && a.Verb == table.Give && a.Order.CostsPoints() {
		return nil, fmt.Errorf("cannot give the order to %s here: it would hold for the real board", a.Order)
	}
	var err error
	if a.Verb.InLine() {
		_, err = r.Client.Ahead().Act(v, a)
	} else {
		v, err = r.Client.Open(v.ID)
		if err == nil {
			_, err = r.Act(v, a)
		}
	}
	if err != nil {
		return nil, err
	}
	return r.Ahead(v.ID)
}
