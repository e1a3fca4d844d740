package club

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/club/book"
	"ldb/internal/club/ledger"
	"ldb/internal/store"
)

// snapshotEvery is how many entries a round may have to replay.
const snapshotEvery = 100

// checkEvery is short of a day, so that one check falls between any two daily backups.
const checkEvery = 12 * time.Hour

// snapshotVersion changes with the shape of [State], so that an old snapshot is passed over.
const snapshotVersion = 10

// A journal is the club's state, and how much of the file it reflects.
type journal struct {
	*book.State
	ledger   *ledger.Ledger
	mark     ledger.Mark
	replayed int         // entries since the snapshot
	noted    ledger.Mark // as the ledger's end
	checked  time.Time   // when all of the ledger was last read
}

type snapshot struct {
	Version int
	Mark    ledger.Mark
	Checked time.Time
	State   *book.State
}

// catchUp takes in what has been appended, by any process. If whole is set, the state gets its history.
func (j *journal) catchUp(whole bool) error {
	fresh := j.State == nil || whole && !j.IsWhole()
	if fresh {
		j.restart(whole)
	}
	err := j.read()
	if errors.Is(err, book.ErrNeedsHistory) || errors.Is(err, ledger.ErrMoved) {
		j.restart(true)
		err = j.read()
	}
	if err == nil && (fresh || j.mark.Offset < j.noted.Offset) {
		j.noted, err = j.ledger.CheckEnd(j.mark)
	}
	if err != nil {
		j.State = nil
	}
	return err
}

// checkDaily reads the checksums of the whole ledger, or damage to its early lines would go into every backup.
func (j *journal) checkDaily(now time.Time) error {
	if j.State == nil || now.Sub(j.checked).Abs() < checkEvery {
		return nil
	}
	if _, err := j.ledger.Read(ledger.Mark{}, func([]byte) error { return nil }); err != nil {
		return err
	}
	if !j.IsWhole() {
		j.replayed = snapshotEvery // so that the next process knows
	}
	j.checked = now
	return nil
}

// noteEnd records how long the ledger is, so that a loss of its end can be told from a crash in mid-line.
func (j *journal) noteEnd() error {
	if j.noted == j.mark {
		return nil
	}
	j.noted = j.mark
	return j.ledger.NoteEnd(j.mark)
}

// restart goes back to the snapshot, or else to the beginning.
func (j *journal) restart(whole bool) {
	saved := snapshot{State: book.NewState(false)}
	if !whole && gob.NewDecoder(bytes.NewReader(j.ledger.Snapshot())).Decode(&saved) == nil &&
		saved.Version == snapshotVersion {
		j.State, j.mark, j.replayed, j.checked = saved.State, saved.Mark, 0, saved.Checked
		j.Reindex()
		return
	}
	j.State, j.mark, j.replayed = book.NewState(true), ledger.Mark{}, 0
}

func (j *journal) read() (err error) {
	j.mark, err = j.ledger.Read(j.mark, func(line []byte) error {
		j.replayed++
		e, err := book.ParseEntry(line)
		if errors.Is(err, book.ErrUnknownFact) {
			return fmt.Errorf("%w, with %w", store.ErrNewer, err)
		} else if err != nil {
			return err
		}
		return j.Apply(e)
	})
	return err
}

// commit makes some facts true, all or none.
func (j *journal) commit(now time.Time, facts ...book.Fact) error {
	if len(facts) == 0 {
		return nil
	}
	e := book.Entry{Time: now, Facts: facts}
	line, err := e.Line()
	if err != nil {
		return err
	}
	mark, err := j.ledger.Append(j.mark, line)
	if err != nil {
		return fault.Later(err) // the next reading finds out whether it was written
	}
	j.mark = mark
	j.replayed++
	if slices.ContainsFunc(facts, func(f book.Fact) bool { _, is := f.(book.Overruled); return is }) {
		j.replayed = snapshotEvery // or every round would replay everything
	}
	return j.Apply(e)
}

// keepSnapshot saves the state without its history, if replaying has grown slow.
func (j *journal) keepSnapshot() error {
	if j.State == nil || j.replayed < snapshotEvery {
		return nil
	}
	var b bytes.Buffer
	if err := gob.NewEncoder(&b).Encode(snapshot{snapshotVersion, j.mark, j.checked, j.Slim()}); err != nil {
		return err
	}
	j.replayed = 0
	return j.ledger.SaveSnapshot(b.Bytes())
}

// cutDamage gives up the part of the ledger that cannot be read, and reports whether there was one.
func (j *journal) cutDamage() (bool, error) {
	j.restart(true)
	damage := j.read()
	if damage == nil {
		_, damage = j.ledger.CheckEnd(j.mark)
	}
	j.State = nil
	if _, ok := errors.AsType[*store.FileError](damage); !ok || errors.Is(damage, store.ErrNewer) {
		return false, damage
	}
	if err := j.ledger.CutAt(j.mark); err != nil {
		return false, err
	}
	if err := j.catchUp(true); err != nil || j.Founded.IsZero() {
		return false, cmp.Or(err, errors.New("nothing of the ledger can be read: restore it from a backup"))
	}
	return true, nil
}
