package rating

import (
	"math"
	"testing"
)

func TestAfter(t *testing.T) {
	for _, c := range []struct {
		winner, loser Rating
		length        int
		gain, loss    float64
	}{
		{Initial(), Initial(), 5, 22.36, 22.36},
		{Rating{1550, 400}, Rating{1850, 900}, 7, 7.55, 7.55},
		{Initial(), Rating{1500, 250}, 1, 10, 5},
	} {
		w, l := After(c.winner, c.loser, c.length)
		if math.Abs(w.Value-c.winner.Value-c.gain) > 0.005 || math.Abs(c.loser.Value-l.Value-c.loss) > 0.005 || l.Experience != c.loser.Experience+c.length {
			t.Errorf("%+v gives %v and %v", c, w, l)
		}
	}
}
