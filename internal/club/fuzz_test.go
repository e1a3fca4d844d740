package club_test

import (
	"slices"
	"testing"

	"ldb/internal/club"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
)

func FuzzCommand(f *testing.F) {
	for _, seed := range []string{
		"seek 5 hypergammon 1400-1600", "challenge Ben 3 nackgammon", "event A B round robin 4 1", "enter Cup", "away 3", "join Ann B.", "show 12ab", "award 12ab Ben",
	} {
		f.Add(seed)
	}
	w := clubtest.New(f, 3)
	ann := w.Guest("Ann")
	w.Guest("Ben")
	f.Fuzz(func(t *testing.T, text string) {
		for _, who := range []book.Who{ann.Who(), ""} {
			if facts, err := w.TryOut(who, text); err != nil && (facts > 0 || err.Error() == "") {
				t.Errorf("%q fails with %q and %d facts", text, err, facts)
			}
		}
	})
}

// FuzzLedger replays lines whose checksums are good, as a buggy or newer ldb might write them.
func FuzzLedger(f *testing.F) {
	w := clubtest.New(f, 3)
	ann, ben := w.Guest("Ann"), w.Guest("Ben")
	_, err := w.Do("event Cup knockout 2 1")
	w.Check(err)
	w.Say(ann, "enter Cup")
	w.Say(ben, "enter Cup")
	w.PlayOut()
	entries := w.Entries()
	for i, entry := range entries {
		f.Add(uint16(i), entry)
	}
	f.Fuzz(func(t *testing.T, at uint16, entry []byte) {
		if _, err := club.Replay(entries[:int(at)%len(entries)]); err != nil {
			t.Fatal(err)
		}
		changed := slices.Clone(entries)
		changed[int(at)%len(entries)] = entry
		_, _ = club.Replay(changed) // any error is right, and only a panic is not
	})
}
