package visit

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
)

// Bounds on what is kept of replies.
const (
	MaxLines    = 200 // of one
	maxReplies  = 5000
	maxHabitual = 200
)

// A Reply is a mail to a visit, as far as it matters.
type Reply struct {
	From      plain.Address `json:"from,omitzero"`
	Name      string        `json:"name,omitzero"`
	Yes       packet.Yes    `json:"yes,omitzero"` // its Message-ID and Date
	Question  int           `json:"question"`
	Board     seal.Board    `json:"board,omitzero"`
	Lines     []string      `json:"lines"`
	Signature []string      `json:"signature,omitzero"` // lines that are an answer only if no other is
	Bulk      bool          `json:"bulk,omitzero"`      // it may be a robot's, so it gets no answer of its own
	Digest    string        `json:"digest,omitzero"`    // see [Reply.Sum]; noted before the lines are read again
	Stamp     packet.Stamp  `json:"-"`
	Language  lang.Code     `json:"-"` // of its writer
	TooLong   bool          `json:"toolong,omitzero"`
}

// Sum tells a reply from all others, however often it is delivered.
func (r *Reply) Sum() string {
	if r.Digest != "" {
		return r.Digest
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %q", r.Yes, r.Question, r.Lines))
	return base64.RawStdEncoding.EncodeToString(sum[:9])
}

// Remember notes that a reply has been dealt with, and reports whether it is new.
func (v *Visit) Remember(r Reply) bool {
	if slices.Contains(v.now.Replies, r.Sum()) {
		return false
	}
	s := v.change()
	s.Replies = append(last(s.Replies, maxReplies), r.Sum())
	return true
}

// last returns the end of a list, to which a copy of the visit can add without harm.
func last[T comparable](list []T, n int) []T { return slices.Clip(list[max(0, len(list)-n):]) }

// Hold keeps a reply from another address for the host to judge.
func (v *Visit) Hold(r Reply) {
	s := v.change()
	if held := s.Held; held != nil && held.From.Is(r.From) && held.Question == r.Question {
		r.Lines = slices.Concat(held.Lines, r.Lines) // a play, and then "good luck"
		r.Lines, r.Digest = r.Lines[:min(len(r.Lines), MaxLines)], ""
	}
	s.Held = &r
}

// Held returns the reply that waits for the host, or nil.
func (v *Visit) Held() *Reply {
	if v == nil {
		return nil
	}
	return v.now.Held
}

// Release ends that wait. If the reply is allowed, so are later ones from its address.
func (v *Visit) Release(allowed bool) {
	s := v.change()
	if allowed {
		v.Remember(*s.Held)
	}
	if allowed && s.Held.From != "" {
		s.Addresses = append(slices.Clip(s.Addresses), s.Held.From)
	}
	s.Held = nil
}

// Allows reports whether the host has allowed an address.
func (v *Visit) Allows(from plain.Address) bool { return slices.ContainsFunc(v.now.Addresses, from.Is) }

// ForgetAddresses takes back all that were allowed.
func (v *Visit) ForgetAddresses() { v.change().Addresses = nil }

// habit is how many replies in a row a line must have closed before, to be a signature.
const habit = 2

func (v *Visit) timesClosed(line uint32) (n int) {
	for _, seen := range v.now.Habitual {
		if seen == line {
			n++
		}
	}
	return n
}

// IsHabitual reports whether a line, by its digest, has closed the last few replies.
func (v *Visit) IsHabitual(line uint32) bool { return v.timesClosed(line) >= habit }

// ClosedWith notes the lines at the end of a reply, and forgets any others.
func (v *Visit) ClosedWith(lines []uint32) {
	var seen []uint32
	for _, line := range last(lines, maxHabitual/habit) {
		if !slices.Contains(seen, line) {
			seen = append(seen, slices.Repeat([]uint32{line}, min(v.timesClosed(line)+1, habit))...)
		}
	}
	if !slices.Equal(seen, v.now.Habitual) {
		v.change().Habitual = seen
	}
}
