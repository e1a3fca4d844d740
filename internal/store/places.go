package store

import (
	"os"
	"path/filepath"
)

const placesFile = "places"

// Places returns the notes on how far each mailbox has been read, or nil.
// They only save work, so losing them loses nothing.
func (s *Store) Places() []byte {
	data, _ := os.ReadFile(filepath.Join(s.dir, placesFile))
	return data
}

// SavePlaces replaces those notes. The caller holds the lock.
func (s *Store) SavePlaces(data []byte) error {
	return Replace(s.disk, filepath.Join(s.dir, placesFile), data)
}
