package clerk

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
)

// MaxName bounds the bytes of a member's name.
const MaxName = 40

// FreeName returns a name fit for public pages that nobody else has. It never holds an address.
func (c Clerk) FreeName(who book.Who, wanted string) string {
	words := slices.DeleteFunc(strings.Fields(plain.Line(wanted)), func(word string) bool {
		return strings.Contains(word, "@")
	})
	user, _, _ := strings.Cut(string(who), "@")
	base := plain.Clip(cmp.Or(strings.Trim(strings.Join(words, " "), `"' `), user), MaxName)
	taken := map[string]bool{string(book.House): true}
	for _, m := range c.Members {
		taken[strings.ToLower(m.Name)] = taken[strings.ToLower(m.Name)] || m.Who != who
	}
	name := base
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s (%d)", base, n)
	}
	return name
}

// MayJoin says why someone cannot join, or returns nil.
func (c Clerk) MayJoin(who book.Who) error {
	m := c.Members[who]
	if c.Member(who) != nil || c.Invited[who] || !c.Settings.InvitedOnly && (m == nil || !m.Barred) {
		return nil
	}
	return errors.New("only someone whom the organiser has invited can join")
}

// Admission returns the facts by which someone joins, or a member takes up a new key.
func (c Clerk) Admission(address plain.Address, name string, key packet.Key) []book.Fact {
	who := book.WhoOf(address)
	if m := c.Members[who]; m != nil {
		name = cmp.Or(name, m.Name)
	}
	name = c.FreeName(who, name)
	return []book.Fact{
		book.Joined{Who: who, Address: address, Name: name, Key: key}, book.Asked{Who: who},
		book.Wrote{Letter: book.Letter{Kind: book.WelcomeLetter, To: address}},
	}
}

// Approach answers someone who may not be a member, and lets a yes to that answer join them.
func (c Clerk) Approach(address plain.Address, kind book.LetterKind, name string) []book.Fact {
	who := book.WhoOf(address)
	facts := c.WriteTo(book.Letter{Kind: kind, To: address})
	_, asking := c.Pending[who]
	if len(facts) == 0 || c.Member(who) != nil || c.MayJoin(who) != nil || asking && c.Invited[who] ||
		c.Arriving(who) != nil {
		return facts
	}
	return append(facts, book.Asked{Who: who, Commands: report.JoinWord + " " + plain.Clip(name, packet.MaxName)})
}

// Spelling returns the address by which the club knows someone who writes from an alias of it.
func (c Clerk) Spelling(address plain.Address) plain.Address {
	who := book.WhoOf(address)
	if c.Members[who] != nil || c.Invited[who] {
		return address
	}
	var fitting []plain.Address
	for _, known := range slices.Concat(slices.Collect(maps.Keys(c.Members)), slices.Collect(maps.Keys(c.Invited))) {
		if address.IsAlias(plain.Address(known)) && !slices.Contains(fitting, c.Address(known)) {
			fitting = append(fitting, c.Address(known))
		}
	}
	if len(fitting) != 1 {
		return address
	}
	return fitting[0]
}

// ChallengeFor returns what a key must send back to be bound to an address.
func (c Clerk) ChallengeFor(address plain.Address, key packet.Key) packet.Salt {
	proof := c.Identity.Derive(fmt.Sprint("member ", book.WhoOf(address), " ", key)).Dice
	return packet.Salt(proof[:len(packet.Salt{})])
}
