package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"ldb/internal/table"
)

// Clone copies the store into a new folder, for another machine of its owner. It
// returns the matches that stay behind: unfinished ones with a guest or the
// computer, whose other side only one machine may play.
func (s *Store) Clone(dir string) (behind []table.Summary, err error) {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, fmt.Errorf("%s is not empty", dir)
	}
	twin := Open(dir, "", s.disk)
	err = s.Lock(func() error {
		return twin.Lock(func() error {
			behind, err = s.cloneMatches(twin)
			if err != nil {
				return err
			}
			// The identity comes last, so that half a copy cannot be played on.
			for _, name := range []string{"people", clubsFile, "identity"} {
				from := filepath.Join(s.dir, name)
				if name == "people" {
					from = s.peopleFile
				}
				data, err := os.ReadFile(from)
				if err == nil {
					err = Replace(s.disk, filepath.Join(dir, name), data)
				}
				if err != nil && !errors.Is(err, fs.ErrNotExist) {
					return err
				}
			}
			return nil
		})
	})
	return behind, err
}

func (s *Store) cloneMatches(twin *Store) (behind []table.Summary, err error) {
	all, err := s.All()
	if err != nil {
		return nil, err
	}
	for _, summary := range all {
		if summary.Against != table.Remote && summary.State != table.Over {
			behind = append(behind, summary)
			continue
		}
		m, err := s.Load(summary.ID)
		if err != nil {
			return nil, err
		}
		m.Outbox, m.Rematch = nil, false // these, like plans and visits, are this machine's to carry out
		for i := range m.Seats {
			m.Seats[i].Plan = table.Plan{}
			if m.Seats[i].Signer == table.Owner {
				m.Seats[i].Visit = nil
			}
			if v := m.Seats[i].Visit; v != nil {
				m.Elsewhere = true
				v.Drop()
			}
		}
		if err := twin.Save(m); err != nil {
			return nil, err
		}
	}
	return behind, nil
}
