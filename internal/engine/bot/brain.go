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
	weightsVersion = 2
)

// A Brain is two nets for the same job: the Judge is the better, and the Scout
// the faster, which spares it the hopeless plays.
type Brain struct{ Judge, Scout *neural.Net }

// Clone returns a copy.
func (b Brain) Clone() Brain { return Brain{b.Judge.Clone(), b.Scout.Clone()} }

// Freeze returns a copy that thinks faster and cannot learn.
func (b Brain) Freeze() Brain { return Brain{b.Judge.Freeze(), b.Scout.Freeze()} }

// Bytes encodes the weights.
func (b Brain) Bytes() []byte {
	header := append([]byte(weightsMagic), weightsVersion)
	return b.Scout.Append(b.Judge.Append(header))
}

// ParseBrain is the inverse of [Brain.Bytes].
func ParseBrain(data []byte) (b Brain, err error) {
	data, marked := bytes.CutPrefix(data, append([]byte(weightsMagic), weightsVersion))
	if !marked {
		return b, fmt.Errorf("these are not ldb's weights of version %d", weightsVersion)
	}
	b.Judge, data, err = neural.Decode(data)
	if err != nil {
		return b, err
	}
	b.Scout, _, err = neural.Decode(data)
	if err != nil {
		return b, err
	}
	if b.Scout.Inputs() != Inputs || b.Judge.Inputs() != JudgeInputs {
		return b, errors.New("the weights are for other inputs")
	}
	return b, nil
}
