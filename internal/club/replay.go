package club

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/club/ledger"
	"ldb/internal/store"
)

// snapshotEvery is how many entries a round may have to replay.
const snapshotEvery = 100

// snapshotVersion changes with the shape of [State], so that an old snapshot is passed over.
const snapshotVersion = 8

// A replay is the club's state, and how much of the file it reflects.
type replay struct {
	*State
	ledger   *ledger.Ledger
	mark     ledger.Mark
	replayed int         // entries since the snapshot
	noted    ledger.Mark // as the ledger's end
}

type snapshot struct {
	Version int
	Mark    ledger.Mark
	State   *State
}

// catchUp takes in what has been appended, by any process. If whole is set, the state gets its history.
func (l *replay) catchUp(whole bool) error {
	fresh := l.State == nil || whole && !l.whole
	if fresh {
		l.restart(whole)
	}
	err := l.read()
	if errors.Is(err, ErrNeedsHistory) || errors.Is(err, ledger.ErrMoved) {
		l.restart(true)
		err = l.read()
	}
	if err == nil && (fresh || l.mark.Offset < l.noted.Offset) {
		l.noted, err = l.ledger.CheckEnd(l.mark)
	}
	if err != nil {
		l.State = nil
	}
	return err
}

// noteEnd records how long the ledger is, so that a loss of its end can be told from a crash in mid-line.
func (l *replay) noteEnd() error {
	if l.noted == l.mark {
		return nil
	}
	l.noted = l.mark
	return l.ledger.NoteEnd(l.mark)
}

// restart goes back to the snapshot, or else to the beginning.
func (l *replay) restart(whole bool) {
	saved := snapshot{State: newState()}
	if !whole && gob.NewDecoder(bytes.NewReader(l.ledger.Snapshot())).Decode(&saved) == nil &&
		saved.Version == snapshotVersion {
		l.State, l.mark, l.replayed = saved.State, saved.Mark, 0
		for _, m := range l.Matches {
			l.byID[m.ID] = m
		}
		return
	}
	l.State, l.mark, l.replayed = newState(), ledger.Mark{}, 0
	l.whole = true
}

func (l *replay) read() (err error) {
	l.mark, err = l.ledger.Read(l.mark, func(line []byte) error {
		l.replayed++
		e, err := ParseEntry(line)
		if errors.Is(err, ErrUnknownFact) {
			return fmt.Errorf("%w, with %w", store.ErrNewer, err)
		} else if err != nil {
			return err
		}
		return l.Apply(e)
	})
	return err
}

// commit makes some facts true, all or none.
func (l *replay) commit(now time.Time, facts ...Fact) error {
	if len(facts) == 0 {
		return nil
	}
	e := Entry{Time: now, Facts: facts}
	line, err := e.Line()
	if err != nil {
		return err
	}
	mark, err := l.ledger.Append(l.mark, line)
	if err != nil {
		return fault.Later(err) // the next reading finds out whether it was written
	}
	l.mark = mark
	l.replayed++
	if slices.ContainsFunc(facts, func(f Fact) bool { _, is := f.(Overruled); return is }) {
		l.replayed = snapshotEvery // or every round would replay everything
	}
	return l.Apply(e)
}

// keepSnapshot saves the state without its history, if replaying has grown slow.
func (l *replay) keepSnapshot() error {
	if l.State == nil || l.replayed < snapshotEvery {
		return nil
	}
	slim := *l.State
	slim.History, slim.Members, slim.Events = nil, map[Who]*Member{}, nil
	for who, m := range l.Members {
		slim.Members[who] = new(*m)
		slim.Members[who].Chart = nil
	}
	for _, e := range l.Events {
		kept := *e
		if e.Stage == Over {
			kept.Draw.Games, kept.MatchIDs = nil, nil
		}
		slim.Events = append(slim.Events, &kept)
	}
	var b bytes.Buffer
	if err := gob.NewEncoder(&b).Encode(snapshot{snapshotVersion, l.mark, &slim}); err != nil {
		return err
	}
	l.replayed = 0
	return l.ledger.SaveSnapshot(b.Bytes())
}
