package club

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/club/book"
	"ldb/internal/store"
)

// checkFiles reports the running matches whose files are cut or missing, and stops their clocks.
func (w *work) checkFiles() error {
	var errs []error
	for _, m := range slices.Clone(w.Matches) {
		if !m.Opened || m.Over() {
			continue
		}
		damage := w.store.Check(m.ID)
		if damage == nil && m.Progress.Damaged {
			damage = w.sync(m.ID) // which reads all of it
		}
		if damage == nil {
			continue
		} else if !store.IsMatchDamage(damage) {
			return fault.Later(damage)
		}
		errs = append(errs, w.aboutDamage(m, damage))
	}
	return errors.Join(errs...)
}

// aboutDamage stops the clocks of a damaged match, and returns what the organiser must be told.
func (w *work) aboutDamage(m *book.Match, damage error) error {
	if p := m.Progress; !p.Damaged && m.Opened {
		p.Damaged, p.Owes = true, [2]bool{}
		if err := w.Commit(book.Progressed{Match: m.ID, Progress: p}); err != nil {
			return err
		}
	}
	return fault.Hint(fmt.Errorf("match %s, of %s and %s: %w",
		m.ID.Short(), w.Name(m.Players[0]), w.Name(m.Players[1]), damage),
		"its clocks are stopped and its mail is kept: put the file back, or -do repair rebuilds it from the mail")
}

// repair keeps what can be read of each damaged match, and begins again those that have no file.
func (w *work) repair() (said string, err error) {
	repairs, err := w.client.Repair()
	if err != nil {
		return "", err
	}
	for _, r := range repairs {
		said += r.String() + " "
	}
	for _, m := range slices.Clone(w.Matches) {
		if _, err := w.store.Load(m.ID); m.Opened && !m.Over() && errors.Is(err, store.ErrNotFound) {
			said += "Match " + m.ID.Short() + " begins again. "
			if err := cmp.Or(w.store.ForgetPlaces(), w.open(m)); err != nil {
				return "", err
			}
		}
	}
	if said == "" && !w.Restore.Open() {
		return "", errors.New("nothing is damaged")
	}
	return said + "The next round reads the mail again, and regains what it can.", w.Commit(book.WentBack{})
}

// unsettled returns what the organiser must see to after a restore.
func (w *work) unsettled() error {
	const hint = "ldb -host -read FOLDER takes in older or sent mail, and ldb -host -do resume gives the rest up"
	var errs []error
	r := w.Restore
	for _, short := range slices.Sorted(maps.Keys(r.Missing)) {
		errs = append(errs, fmt.Errorf("match %s is missing: %s", short, r.Missing[short]))
	}
	if len(errs) > 0 {
		errs = append(errs, fault.Hint(fmt.Errorf("the club has gone back to %s, as after a restore: "+
			"no clock runs, and mail that does not fit is kept", r.To.Format(book.DateAndTime)),
			"give again any command of yours that is in no mail, such as event, start or award; "+hint))
	}
	for _, m := range w.Matches {
		if m.Progress.Behind && !m.Over() {
			errs = append(errs, fault.Hint(fmt.Errorf("match %s, of %s and %s, has gone back, as after a restore, and "+
				"lacks turns that were played: its clocks are stopped, and its replies are kept",
				m.ID.Short(), w.Name(m.Players[0]), w.Name(m.Players[1])), hint))
		}
	}
	return errors.Join(errs...)
}
