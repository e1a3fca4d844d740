package ledger

import (
	"bytes"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"

	"ldb/internal/store"
)

func FuzzLedgerFile(f *testing.F) {
	f.Add([]byte("ldb ledger 1\n{}" + sumText(crc32.ChecksumIEEE([]byte("{}"))) + "{\"torn"))
	s := Of(store.Open(f.TempDir(), "", store.OS{}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(filepath.Join(s.dir, ledgerFile), data, 0o600); err != nil {
			t.Fatal(err)
		}
		mark, err := s.Read(Mark{}, func([]byte) error { return nil })
		if err == nil && bytes.Contains(data[mark.Offset:], []byte("\n")) {
			t.Errorf("a whole line after byte %d is passed over", mark.Offset)
		}
	})
}
