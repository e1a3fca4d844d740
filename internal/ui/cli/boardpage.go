package cli

import (
	"fmt"
	"os"

	"ldb/internal/game/boardpage"
)

func (s *session) writeBoardPage() error {
	if err := os.WriteFile(
		s.ExportTo,
		boardpage.HTML(),
		0o644,
	); err != nil { //nolint:gosec // a web server must read it
		return fmt.Errorf("cannot write the page: %w", err)
	}
	s.note("publish %s on any web site, and set boardurl to its address", s.ExportTo)
	return nil
}
