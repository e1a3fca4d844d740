package bot

import (
	"bytes"
	"errors"
	"fmt"

	"ldb/internal/engine/neural"
)

// A file of weights begins with the magic and a byte for its version.
const (
	weightsMagic   = "ldb-net"
	weightsVersion = 3
)

// A Pair is two nets for the same job: the Judge is the better, and the Scout
// the faster, which spares it the hopeless plays.
type Pair struct{ Judge, Scout *neural.Net }

// Clone returns a copy.
func (p Pair) Clone() Pair { return Pair{p.Judge.Clone(), p.Scout.Clone()} }

// Freeze returns a copy that thinks faster and cannot learn.
func (p Pair) Freeze() Pair { return Pair{p.Judge.Freeze(), p.Scout.Freeze()} }

// A Brain is a pair for each [Kind]. If it has fewer, the last serves the rest.
type Brain []Pair

// For returns the index of the pair for a kind of position.
func (b Brain) For(k Kind) int { return min(int(k), len(b)-1) }

// Freeze returns a copy that thinks faster and cannot learn.
func (b Brain) Freeze() (frozen Brain) {
	for _, p := range b {
		frozen = append(frozen, p.Freeze())
	}
	return frozen
}

// Bytes encodes the weights.
func (b Brain) Bytes() []byte {
	data := append([]byte(weightsMagic), weightsVersion)
	for _, p := range b {
		data = p.Scout.Append(p.Judge.Append(data))
	}
	return data
}

// ParseBrain is the inverse of [Brain.Bytes].
func ParseBrain(data []byte) (b Brain, err error) {
	data, marked := bytes.CutPrefix(data, append([]byte(weightsMagic), weightsVersion))
	if !marked {
		return nil, fmt.Errorf("these are not ldb's weights of version %d", weightsVersion)
	}
	for len(data) > 0 || len(b) == 0 {
		var p Pair
		p.Judge, data, err = neural.Decode(data)
		if err != nil {
			return nil, err
		}
		p.Scout, data, err = neural.Decode(data)
		if err != nil {
			return nil, err
		}
		if p.Judge.Inputs() != JudgeInputs || p.Scout.Inputs() != Inputs {
			return nil, errors.New("the weights are for other inputs")
		}
		b = append(b, p)
	}
	return b, nil
}
