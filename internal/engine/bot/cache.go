package bot

import (
	"encoding/binary"
	"math/bits"

	"ldb/internal/game/board"
)

// A cache holds the judge's verdicts during one search, in which different rolls
// often lead to one position. It is small enough to leave the weights in the
// processor's own cache.
type cache struct {
	entries [1 << 11]cached
	search  uint64
}

type cached struct {
	key     uint64
	chances Chances
}

// forget begins a search. A verdict's last digits depend on the way to its
// position, and no result may depend on what was searched before.
func (c *cache) forget() { c.search++ }

// judged is the judge's verdict on a play from the anchor.
func (e *Engine) judged(play *board.Play) Chances {
	key := hash(&play.Result)
	entry := &e.cache.entries[key%uint64(len(e.cache.entries))]
	key += e.cache.search
	if entry.key != key {
		*entry = cached{key, e.after(e.judge, play)}
	}
	return entry.chances
}

// hash leaves out the checkers borne off, which follow from the rest.
func hash(pos *board.Position) (h uint64) {
	for _, side := range [2]*board.Side{&pos.Mine, &pos.Theirs} {
		for _, from := range [3]int{1, 9, 17} {
			high, low := bits.Mul64(h^binary.LittleEndian.Uint64(side[from:])^0x2d358dccaa6c78a5, 0x8bb84b93962eacc9)
			h = high ^ low
		}
		h += uint64(side[board.Bar]) * 0x9e3779b97f4a7c15
	}
	return h ^ h>>32
}
