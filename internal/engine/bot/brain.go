package bot

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/engine/neural"
)

// A file of weights begins with the magic and a byte for its version.
const (
	weightsMagic   = "ldb-net"
	weightsVersion = 2
)

// A Brain is nets for the same job: a judge is the better, and the Scout the
// faster, which spares it the hopeless plays.
type Brain struct {
	Judges []*neural.Net // one for each [Kind], or one for all
	Scout  *neural.Net
}

// JudgeFor returns the index of the judge of a kind of position.
func (b Brain) JudgeFor(k Kind) int { return min(int(k), len(b.Judges)-1) }

func (b Brain) each(change func(*neural.Net) *neural.Net) Brain {
	changed := Brain{Scout: change(b.Scout)}
	for _, judge := range b.Judges {
		changed.Judges = append(changed.Judges, change(judge))
	}
	return changed
}

// Clone returns a copy.
func (b Brain) Clone() Brain { return b.each((*neural.Net).Clone) }

// Freeze returns a copy that thinks faster and cannot learn.
func (b Brain) Freeze() Brain { return b.each((*neural.Net).Freeze) }

// Bytes encodes the weights: the first judge, the scout, and any other judge.
func (b Brain) Bytes() []byte {
	data := append([]byte(weightsMagic), weightsVersion)
	for _, net := range slices.Insert(slices.Clone(b.Judges), 1, b.Scout) {
		data = net.Append(data)
	}
	return data
}

// ParseBrain is the inverse of [Brain.Bytes].
func ParseBrain(data []byte) (Brain, error) {
	data, marked := bytes.CutPrefix(data, append([]byte(weightsMagic), weightsVersion))
	if !marked {
		return Brain{}, fmt.Errorf("these are not ldb's weights of version %d", weightsVersion)
	}
	var nets []*neural.Net
	for len(data) > 0 || len(nets) < 2 {
		net, rest, err := neural.Decode(data)
		if err != nil {
			return Brain{}, err
		}
		nets, data = append(nets, net), rest
	}
	b := Brain{Scout: nets[1]}
	b.Judges = slices.Delete(nets, 1, 2)
	misfit := func(judge *neural.Net) bool { return judge.Inputs() != JudgeInputs }
	if b.Scout.Inputs() != Inputs || slices.ContainsFunc(b.Judges, misfit) {
		return Brain{}, errors.New("the weights are for other inputs")
	}
	return b, nil
}
