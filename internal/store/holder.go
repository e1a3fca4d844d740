package store

// A Holder is who decides for a seat.
type Holder string

// The holders. A store signs for every seat but a remote one.
const (
	Owner    Holder = "owner"  // the person whose store this is
	Remote   Holder = "remote" // another ldb
	Computer Holder = "computer"
	Guest    Holder = "guest" // a person who writes ordinary mail
)

// ByMail reports whether a holder is a person whom mail reaches.
func (h Holder) ByMail() bool { return h == Remote || h == Guest }

// Holders are those of a match's two seats.
type Holders struct {
	Ours   Holder `json:"ours"` // of the seat from whose side the match is listed
	Theirs Holder `json:"theirs"`
}

// Against returns the holders of the owner's match against someone.
func Against(opponent Holder) Holders { return Holders{Owner, opponent} }

// AllHere reports whether this store signs for both seats, so that no packet need travel.
func (h Holders) AllHere() bool { return h.Ours != Remote && h.Theirs != Remote }
