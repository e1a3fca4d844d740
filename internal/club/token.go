package club

import (
	"crypto/hmac"
	"crypto/sha256"
	"hash/crc32"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
)

// A member's token has a day in place of a question's number, or else a digest of the
// command that waits for a yes, which a restore does not change.
const (
	tokenLife   = 60 // days
	confirmFlag = 1 << 15
)

// pseudoMatch stands in a member's tokens where a match's id would.
func pseudoMatch(who Who) packet.ID {
	sum := sha256.Sum256([]byte("ldb member " + who))
	return packet.ID(sum[:len(packet.ID{})])
}

func (c Clerk) today() int { return int(c.Now().Unix() / int64(plain.Day/time.Second) % confirmFlag) }

func (c Clerk) token(who Who, number int) seal.Token {
	return seal.NewToken(c.Identity.Dice, pseudoMatch(who), number)
}

// confirming returns the token whose yes carries out someone's pending command.
func (c Clerk) confirming(who Who) (seal.Token, bool) {
	pending, ok := c.Pending[who]
	return c.token(who, numberOf(pending.Command)), ok
}

func numberOf(commands string) int {
	return confirmFlag + int(crc32.ChecksumIEEE([]byte(commands))%confirmFlag)
}

// askedBy returns how many of the pending commands the letter with some number asked about.
func (p Pending) askedBy(number int) int {
	commands := strings.Split(p.Command, "\n")
	for n := range commands {
		if number == numberOf(strings.Join(commands[:n+1], "\n")) {
			return n + 1
		}
	}
	if p.hadNumber(number) {
		return len(commands)
	}
	return 0
}

// A proof is what the tokens in a mail show.
type proof struct {
	recent    bool // its writer has had a mail of ours lately
	confirms  bool // namely the one that asks about a pending command
	confirmed int  // how many of the pending commands that was
	asked     bool // or one that has asked for a yes, at any time
	others    bool // there are more tokens, which may be a match's
}

func (c Clerk) proofIn(text string, who Who) (p proof) {
	pending, asking := c.Pending[who]
	for token := range seal.Tokens([]byte(text)) {
		genuine := c.token(who, token.Question())
		age := (c.today() - token.Question() + confirmFlag) % confirmFlag
		switch {
		case token.Match() != pseudoMatch(who).Short():
			p.others = true
		case !hmac.Equal(token[:], genuine[:]):
		case asking && pending.askedBy(token.Question()) > 0:
			p.recent, p.confirms = true, true
			p.confirmed = max(p.confirmed, pending.askedBy(token.Question()))
		case token.Question() >= confirmFlag:
			p.asked = true
		case age <= tokenLife:
			p.recent = true
		}
	}
	return p
}
