package cli

import (
	"cmp"
	"io"
)

// An output remembers that it could not be written, so that no result is lost in silence.
type output struct {
	to  io.Writer
	err error
}

func (o *output) Write(b []byte) (int, error) {
	n, err := o.to.Write(b)
	o.err = cmp.Or(o.err, err)
	return n, err
}
