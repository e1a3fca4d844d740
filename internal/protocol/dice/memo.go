package dice

import "sync"

// A Memo keeps the last few chains, since one takes milliseconds to build.
// It is safe for concurrent use.
type Memo struct {
	mu     sync.Mutex
	recent [4]remembered
	next   int
}

type remembered struct {
	secret [32]byte
	salt   [16]byte
	chain  *Chain
}

// Chain is [NewChain].
func (m *Memo) Chain(owner Owner, secret [32]byte, salt [16]byte) *Chain {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, r := range m.recent {
		if r.chain != nil && r.chain.owner == owner && r.secret == secret && r.salt == salt {
			return r.chain
		}
	}
	chain := NewChain(owner, secret, salt)
	m.recent[m.next], m.next = remembered{secret, salt, chain}, (m.next+1)%len(m.recent)
	return chain
}
