package book

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"
)

// A Fact is one change to the club. Each kind is a type, whose fields are stored by their keys.
type Fact interface {
	// apply checks that the fact fits, and then changes the state. ldb writes none that does not,
	// but a ledger that someone has edited must give an error, not a crash.
	apply(s *State, now time.Time) error
}

// A factKind is the stored name of a type of fact.
type factKind string

// kinds has every type of fact.
var kinds = map[factKind]Fact{
	"founded": Founded{}, "revised": Revised{}, "looked": Looked{}, "paused": Paused{},
	"wentback": WentBack{}, "missed": Missed{}, "recovered": Recovered{}, "commanded": Commanded{},

	"invited": Invited{}, "joined": Joined{}, "left": Left{}, "hushed": Hushed{}, "removed": Removed{},
	"away": Away{}, "named": Named{}, "awaited": Awaited{}, "moved": Moved{}, "seeded": Seeded{},
	"uninvited": Uninvited{}, "standby": StoodBy{}, "sought": Sought{}, "unsought": Unsought{},

	"announced": Announced{}, "entered": Entered{}, "withdrew": Withdrew{}, "summoned": Summoned{}, "began": Began{},
	"replaced": Replaced{}, "renamed": Renamed{}, "cancelled": CalledOff{}, "satout": SatOut{},

	"paired": Paired{}, "progressed": Progressed{}, "ended": Ended{}, "overruled": Overruled{}, "called": Called{},
	"present": ShowedUp{}, "extended": Extended{}, "ruled": Ruled{}, "shelved": Shelved{},

	"asked": Asked{}, "handled": Handled{}, "undelivered": Undelivered{}, "subscribed": Subscribed{},
	"spoke": Spoke{}, "dismissed": Dismissed{}, "news": News{}, "published": Published{}, "wrote": Wrote{},
	"sent": Sent{},
}

func kindOf(f Fact) factKind {
	for kind, example := range kinds {
		if reflect.TypeOf(example) == reflect.TypeOf(f) {
			return kind
		}
	}
	panic(fmt.Sprintf("kinds lacks %T", f))
}

// Why an entry cannot be applied.
var (
	ErrUnknownFact  = errors.New("a fact of the kind")
	ErrNeedsHistory = errors.New("a ruling on a finished match needs the whole ledger")
	errUnfit        = errors.New("does not fit what came before")
)

// An Entry is one line of the ledger: facts that become true together, or not at all.
type Entry struct {
	Time  time.Time
	Facts []Fact
}

type storedEntry struct {
	Time  time.Time         `json:"time"`
	Facts []json.RawMessage `json:"facts"`
}

// Line returns an entry as the ledger holds it.
func (e Entry) Line() ([]byte, error) {
	stored := storedEntry{Time: e.Time}
	for _, f := range e.Facts {
		fields, err := json.Marshal(f)
		if err != nil {
			return nil, err
		}
		object := fmt.Appendf(nil, `{"kind":%q`, kindOf(f))
		if len(fields) > len("{}") {
			object = append(object, ',')
		}
		stored.Facts = append(stored.Facts, append(object, fields[1:]...))
	}
	return json.Marshal(stored)
}

// ParseEntry is the inverse of [Entry.Line].
func ParseEntry(line []byte) (Entry, error) {
	var stored storedEntry
	if err := json.Unmarshal(line, &stored); err != nil {
		return Entry{}, err
	}
	e := Entry{Time: stored.Time}
	for _, object := range stored.Facts {
		var named struct{ Kind factKind }
		if err := json.Unmarshal(object, &named); err != nil {
			return e, err
		}
		if kinds[named.Kind] == nil {
			return e, fmt.Errorf("%w %q", ErrUnknownFact, named.Kind)
		}
		f := reflect.New(reflect.TypeOf(kinds[named.Kind]))
		if err := json.Unmarshal(object, f.Interface()); err != nil {
			return e, err
		}
		e.Facts = append(e.Facts, f.Elem().Interface().(Fact))
	}
	return e, nil
}

// Apply makes an entry's facts true. After an error the state is of no more use.
func (s *State) Apply(e Entry) error {
	s.Entries++
	for _, f := range e.Facts {
		if _, isLook := f.(Looked); !isLook {
			s.Changed, s.ChangedAt = s.Entries, e.Time
		}
		if err := f.apply(s, e.Time); err != nil {
			return fmt.Errorf("a fact of the kind %q: %w", kindOf(f), err)
		}
	}
	return nil
}
