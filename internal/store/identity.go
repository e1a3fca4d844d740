package store

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/exchange"
)

const (
	identityHeader  = "ldb identity"
	identityVersion = 1
	secretSize      = 32
)

// Identity returns the player's secrets, drawing them from random the first
// time. The caller must not hold the lock.
func (s *Store) Identity(random io.Reader) (exchange.Identity, error) {
	path := filepath.Join(s.dir, "identity")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = s.Lock(func() error {
			data, err = os.ReadFile(path)
			if !errors.Is(err, fs.ErrNotExist) {
				return err // another process was first
			}
			if ids, _ := s.ids(currentDir); len(ids) > 0 {
				return fmt.Errorf("%s is missing, and the matches cannot go on without it: "+
					"restore it from a backup", path)
			}
			var secrets [2 * secretSize]byte
			if _, err := io.ReadFull(random, secrets[:]); err != nil {
				return err
			}
			data = fmt.Appendf(nil, "%s %d\nsigning %x\ndice %x\n",
				identityHeader, identityVersion, secrets[:secretSize], secrets[secretSize:])
			return Replace(s.disk, path, data)
		})
	}
	if err != nil {
		return exchange.Identity{}, err
	}
	id, err := parseIdentity(plain.FileLines(data))
	if err != nil {
		return id, &FileError{path, err}
	}
	return id, nil
}

func parseIdentity(lines []string) (exchange.Identity, error) {
	if len(lines) < 3 {
		return exchange.Identity{}, errors.New("it is cut short")
	}
	if err := CheckVersion(lines[0], identityHeader, identityVersion); err != nil {
		return exchange.Identity{}, err
	}
	var secrets [2][]byte
	for i, name := range []string{"signing ", "dice "} {
		secret, err := hex.DecodeString(strings.TrimPrefix(lines[i+1], name))
		if err != nil || len(secret) != secretSize {
			return exchange.Identity{}, fmt.Errorf("line %d is not a secret", i+2)
		}
		secrets[i] = secret
	}
	return exchange.Identity{Signing: ed25519.NewKeyFromSeed(secrets[0]), Dice: [secretSize]byte(secrets[1])}, nil
}

// Machine returns what tells this store, and its backups, from the owner's stores on other machines.
func (s *Store) Machine() string {
	s.named.Do(func() {
		path := filepath.Join(s.dir, "machine")
		name, err := os.ReadFile(path)
		if err != nil {
			name = []byte(rand.Text()[:8])
			_ = os.WriteFile(path, name, 0o600) // without it, a restore takes over no guest under copyself
		}
		s.machine = strings.TrimSpace(string(name))
	})
	return s.machine
}
