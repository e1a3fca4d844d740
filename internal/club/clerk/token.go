package clerk

import (
	"crypto/hmac"
	"crypto/sha256"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
)

// tokenLife is for how many days a member's token counts. It has its day in place of a question's number.
const tokenLife = 60

// PseudoMatch stands in a member's tokens where a match's id would.
func PseudoMatch(who book.Who) packet.ID {
	sum := sha256.Sum256([]byte("ldb member " + who))
	return packet.ID(sum[:len(packet.ID{})])
}

// Today returns the number of a token that is made now.
func (c Clerk) Today() int {
	return int(c.Now().Unix() / int64(plain.Day/time.Second) % book.ConfirmFlag)
}

// Token returns someone's token with a number.
func (c Clerk) Token(who book.Who, number int) seal.Token {
	return seal.NewToken(c.Identity.Dice, PseudoMatch(who), number)
}

// ConfirmingToken returns the token whose yes carries out someone's pending command.
func (c Clerk) ConfirmingToken(who book.Who) (seal.Token, bool) {
	pending, ok := c.Pending[who]
	return c.Token(who, book.NumberOf(pending.Command)), ok
}

// A Proof is what the tokens in a mail show.
type Proof struct {
	Recent    bool // its writer has had a mail of ours lately
	Confirms  bool // namely the one that asks about a pending command
	Confirmed int  // how many of the pending commands that was
	Asked     bool // or one that has asked for a yes, at any time
	Others    bool // there are more tokens, which may be a match's
}

// ProofIn returns what the tokens in a text show of its writer.
func (c Clerk) ProofIn(text string, who book.Who) (p Proof) {
	pending, asking := c.Pending[who]
	for token := range seal.Tokens([]byte(text)) {
		genuine := c.Token(who, token.Question())
		const ahead = book.ConfirmFlag / 2 // a restore may take a mail again on a day before its token's
		age := (c.Today()-token.Question()+book.ConfirmFlag+ahead)%book.ConfirmFlag - ahead
		switch {
		case token.Match() != PseudoMatch(who).Short():
			p.Others = true
		case !hmac.Equal(token[:], genuine[:]):
		case asking && pending.AskedBy(token.Question()) > 0:
			p.Recent, p.Confirms = true, true
			p.Confirmed = max(p.Confirmed, pending.AskedBy(token.Question()))
		case token.Question() >= book.ConfirmFlag:
			p.Asked = true
		case age <= tokenLife:
			p.Recent = true
		}
	}
	return p
}
