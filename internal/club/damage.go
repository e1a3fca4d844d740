package club

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/store"
)

// checkFiles reports the running matches whose files are cut or missing, and stops their clocks.
func (c *Club) checkFiles() error {
	var errs []error
	for _, m := range slices.Clone(c.Matches) {
		if !m.Opened || m.Over() {
			continue
		}
		damage := c.store.Check(m.ID)
		if damage == nil && m.Progress.Damaged {
			damage = c.sync(m.ID) // which reads all of it
		}
		if damage == nil {
			continue
		} else if !store.IsMatchDamage(damage) {
			return fault.Later(damage)
		}
		errs = append(errs, c.aboutDamage(m, damage))
	}
	return errors.Join(errs...)
}

// aboutDamage stops the clocks of a damaged match, and returns what the organiser must be told.
func (c *Club) aboutDamage(m *Match, damage error) error {
	if p := m.Progress; !p.Damaged && m.Opened {
		p.Damaged, p.Owes = true, [2]bool{}
		if err := c.commit(Progressed{Match: m.ID, Progress: p}); err != nil {
			return err
		}
	}
	return fault.Hint(fmt.Errorf("match %s, of %s and %s: %w",
		m.ID.Short(), c.Name(m.Players[0]), c.Name(m.Players[1]), damage),
		"its clocks are stopped and its mail is kept: put the file back, or -do repair rebuilds it from the mail")
}

// repairLedger gives up the part of the ledger that cannot be read, if there is one.
func (c *Club) repairLedger() (said string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	err = c.ledger.Lock(func() error {
		c.restart(true)
		damage := c.read()
		if damage == nil {
			_, damage = c.ledger.CheckEnd(c.mark)
		}
		good := c.mark
		c.State = nil
		if _, ok := errors.AsType[*store.FileError](damage); !ok || errors.Is(damage, store.ErrNewer) {
			return damage
		}
		if err := c.ledger.CutAt(good); err != nil {
			return err
		}
		if err := c.catchUp(true); err != nil || c.Founded.IsZero() {
			return cmp.Or(err, errors.New("nothing of the ledger can be read: restore it from a backup"))
		}
		said = "The ledger now ends at " + c.Looked.Format(dateAndTime) + ". "
		return cmp.Or(c.store.ForgetPlaces(), c.commit(WentBack{}))
	})
	return said, err
}

// repair keeps what can be read of each damaged match, and begins again those that have no file.
func (o *errand) repair() error {
	repairs, err := o.client.Repair()
	if err != nil {
		return err
	}
	for _, r := range repairs {
		o.answer.Text += r.String() + " "
		if err := o.readdress(r); err != nil {
			return err
		}
	}
	for _, m := range slices.Clone(o.Matches) {
		if _, err := o.store.Load(m.ID); m.Opened && !m.Over() && errors.Is(err, store.ErrNotFound) {
			o.answer.Text += "Match " + m.ID.Short() + " begins again. "
			if err := cmp.Or(o.store.ForgetPlaces(), o.open(m)); err != nil {
				return err
			}
		}
	}
	if o.answer.Text == "" && !o.Restore.Open() {
		return errors.New("nothing is damaged")
	}
	o.add(WentBack{})
	o.answer.Text += "The next round reads the mail again, and regains what it can."
	return nil
}

// readdress gives a rebuilt match its players' present addresses. Its pairing has those of its first day.
func (c *Club) readdress(r client.Repair) error {
	i := slices.IndexFunc(c.Matches, func(m *Match) bool { return m.ID == r.ID })
	if i < 0 || !r.Rebuilt {
		return nil
	}
	for seat, who := range c.Matches[i].Players {
		if m := c.member(who); m != nil {
			if err := c.dealer.Readdress(r.ID, match.Seat(seat), m.Address); err != nil {
				return err
			}
		}
	}
	return nil
}

// unsettled returns what the organiser must see to after a restore.
func (c *Club) unsettled() error {
	const hint = "ldb -host -read FOLDER takes in older or sent mail, and ldb -host -do resume gives the rest up"
	var errs []error
	r := c.Restore
	for _, short := range slices.Sorted(maps.Keys(r.Missing)) {
		errs = append(errs, fmt.Errorf("match %s is missing: %s", short, r.Missing[short]))
	}
	if len(errs) > 0 {
		errs = append(errs, fault.Hint(fmt.Errorf("the club has gone back to %s, as after a restore: "+
			"no clock runs, and mail that does not fit is kept", r.To.Format(dateAndTime)),
			"give again the commands that you gave after that, such as event, start or award; "+hint))
	}
	for _, m := range c.Matches {
		if m.Progress.Behind && !m.Over() {
			errs = append(errs, fault.Hint(fmt.Errorf("match %s, of %s and %s, has gone back, as after a restore, and "+
				"lacks turns that were played: its clocks are stopped, and its replies are kept",
				m.ID.Short(), c.Name(m.Players[0]), c.Name(m.Players[1])), hint))
		}
	}
	return errors.Join(errs...)
}
