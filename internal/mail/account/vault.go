package account

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/zalando/go-keyring"

	"ldb/internal/base/bounded"
	"ldb/internal/base/plain"
)

// A Vault keeps one secret from run to run: a password, or what renews a sign-in.
type Vault interface {
	Get() (string, error)
	Set(secret string) error
}

// FromVault returns the source of a password that is kept.
func FromVault(v Vault) Source { return func(context.Context) (string, error) { return v.Get() } }

// Entry names an account's secret in the keyring, by its server and user.
func (s Server) Entry() string { return s.User + " at " + s.Host }

// InKeyring returns an entry of the system's keyring.
func InKeyring(entry string) Vault { return keyringEntry(entry) }

type keyringEntry string

const keyringService = "ldb"

func (e keyringEntry) Get() (string, error) {
	secret, err := keyring.Get(keyringService, string(e))
	if errors.Is(err, keyring.ErrNotFound) {
		return "", fmt.Errorf("the keyring has nothing for %s", e)
	} else if err != nil {
		return "", fmt.Errorf("the keyring cannot be read: %w", err)
	}
	return secret, nil
}

func (e keyringEntry) Set(secret string) error { return keyring.Set(keyringService, string(e), secret) }

// A SecretFile is a [Vault] for a machine without a keyring. Its first line is the secret.
type SecretFile string

// Get implements [Vault].
func (f SecretFile) Get() (string, error) {
	data, err := bounded.ReadFile(string(f), 1)
	if err != nil {
		return "", err
	}
	if lines := plain.FileLines(data); len(lines) > 0 && lines[0] != "" {
		return lines[0], nil
	}
	return "", fmt.Errorf("%s is empty", f)
}

// Set implements [Vault]. The file is replaced whole, by one that only its owner can read.
func (f SecretFile) Set(secret string) error {
	draft, err := os.CreateTemp(filepath.Dir(string(f)), ".ldb-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(secret + "\n")
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), string(f))
}
