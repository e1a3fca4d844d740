package inbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"ldb/internal/mail/mailbox"
)

// maxReported bounds the memory of problems already told.
const maxReported = 5000

// places is what we remember about mailboxes between runs.
type places struct {
	Mailboxes map[string]mailbox.Place `json:"mailboxes"`
	Reported  []mailbox.Digest         `json:"reported,omitzero"`
	Deleted   []string                 `json:"deleted,omitzero"` // by delmail, so that they are not missed
}

func decodePlaces(data []byte) places {
	var p places
	if json.Unmarshal(data, &p) != nil || p.Mailboxes == nil {
		return places{Mailboxes: map[string]mailbox.Place{}}
	}
	return p
}

func (in *intake) firstTime(d mailbox.Digest) bool {
	if slices.Contains(in.places.Reported, d) || slices.Contains(in.reported, d) {
		return false
	}
	in.reported = append(in.reported, d)
	return true
}

func (in *intake) finish(sources []*Source) {
	moved := map[string]mailbox.Place{}
	var deleted []string
	for _, s := range sources {
		if s.unsaved || s.Failed && !s.Once { // a named file can be offered again
			continue
		}
		if s.Key != "" && !s.Missed {
			in.emptied.Store(s.Key, true)
		}
		if s.Delete != "" && s.Packets > 0 && !s.keep && !s.Resumed && s.place.Unchanged(s.Delete) {
			if err := os.Remove(s.Delete); err != nil {
				in.report.Problems = append(in.report.Problems, fmt.Errorf("delmail: %w", err))
			}
			s.place = mailbox.Place{}
			if s.Once && !slices.Contains(in.places.Deleted, s.Key) {
				deleted = append(deleted, s.Key)
			}
		}
		if s.Key != "" && !s.place.Equal(in.places.Mailboxes[s.Key]) {
			moved[s.Key] = s.place
		}
	}
	if len(moved) == 0 && len(deleted) == 0 && len(in.reported) == 0 {
		return
	}
	err := in.store.UpdatePlaces(func(old []byte) ([]byte, error) {
		p := decodePlaces(old) // another process may have moved other places
		maps.Copy(p.Mailboxes, moved)
		p.Deleted = append(p.Deleted, deleted...)
		p.Reported = append(p.Reported, in.reported...)
		p.Reported = p.Reported[max(0, len(p.Reported)-maxReported):]
		return json.Marshal(p)
	})
	if err != nil {
		in.report.Problems = append(in.report.Problems, err)
	}
}
