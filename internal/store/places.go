package store

import (
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

const placesFile = "places"

// Places returns the notes on how far each mailbox has been read, or nil.
// They only save work, so losing them loses nothing.
func (s *Store) Places() []byte {
	data, _ := robustio.ReadFile(filepath.Join(s.dir, placesFile))
	return data
}

// UpdatePlaces replaces those notes by a changed version, under the lock.
func (s *Store) UpdatePlaces(change func(old []byte) ([]byte, error)) error {
	return s.Lock(func() error {
		data, err := change(s.Places())
		if err != nil {
			return err
		}
		return Replace(s.disk, filepath.Join(s.dir, placesFile), data)
	})
}

// ForgetPlaces has every mailbox read again.
func (s *Store) ForgetPlaces() error {
	return s.UpdatePlaces(func([]byte) ([]byte, error) { return nil, nil })
}
