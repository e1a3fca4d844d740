package club

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/plain"
	"ldb/internal/protocol/packet"
)

// Crowd fills the ledger with more members, and with matches among them whose files are empty.
func (c *Club) Crowd(members, current, finished int) error {
	return c.with(false, func() error {
		var facts []fact
		who := func(n int) Who { return Who(fmt.Sprintf("member%d@example.org", n%members)) }
		for n := range members {
			facts = append(facts, fact{Kind: joined, Who: who(n), Address: plain.Address(who(n)), Name: fmt.Sprint("Member ", n)})
		}
		for n := range finished + current {
			id := sha256.Sum256(fmt.Append(nil, n))
			f := fact{Kind: paired, Match: packet.ID(id[:]), Pairing: Pairing{
				Players: [2]Who{who(n), who(n + 1 + n/members)}, Length: 5, Rated: true, Event: "Old", Grace: 1000 * config.Day,
			}}
			facts = append(facts, f, fact{Kind: progressed, Match: f.Match, Progress: client.Progress{Packets: 9, Owes: [2]bool{true}}})
			dir := c.store.MatchDir()
			if n < finished {
				dir = filepath.Join(c.store.Dir(), "archive")
				facts = append(facts, fact{Kind: ended, Match: f.Match, Result: Result{packet.Played, who(n), "One beat the other."}}, fact{Kind: shelved, Match: f.Match})
			}
			if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, f.Match.String()+".match"), nil, 0o600), c.commit(facts...)); err != nil {
				return err
			}
			facts = nil
		}
		return nil
	})
}
