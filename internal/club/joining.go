package club

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
)

// maxName bounds the bytes of a member's name.
const maxName = 40

// freeName returns a name fit for public pages that nobody else has. It never holds an address.
func (s *State) freeName(who Who, wanted string) string {
	words := slices.DeleteFunc(strings.Fields(plain.Line(wanted)), func(word string) bool {
		return strings.Contains(word, "@")
	})
	user, _, _ := strings.Cut(string(who), "@")
	base := plain.Clip(cmp.Or(strings.Trim(strings.Join(words, " "), `"' `), user), maxName)
	taken := map[string]bool{string(House): true}
	for _, m := range s.Members {
		taken[strings.ToLower(m.Name)] = taken[strings.ToLower(m.Name)] || m.Who != who
	}
	name := base
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s (%d)", base, n)
	}
	return name
}

// admits says why someone cannot join, or returns nil.
func (c Clerk) admits(who Who) error {
	m := c.Members[who]
	if c.member(who) != nil || c.Invited[who] || !c.Settings.InvitedOnly && (m == nil || !m.Barred) {
		return nil
	}
	return errors.New("only someone whom the organiser has invited can join")
}

// admission returns the facts by which someone joins, or a member takes up a new key.
func (c Clerk) admission(address plain.Address, name string, key packet.Key) []Fact {
	who := whoOf(address)
	if m := c.Members[who]; m != nil {
		name = cmp.Or(name, m.Name)
	}
	name = c.freeName(who, name)
	return []Fact{
		Joined{Who: who, Address: address, Name: name, Key: key}, Asked{Who: who},
		Wrote{Letter: Letter{Kind: welcome, To: address}},
	}
}

// approach answers someone who may not be a member, and lets a yes to that answer join them.
func (c Clerk) approach(address plain.Address, kind LetterKind, name string) []Fact {
	who := whoOf(address)
	facts := c.writeTo(Letter{Kind: kind, To: address})
	_, asking := c.Pending[who]
	if len(facts) == 0 || c.member(who) != nil || c.admits(who) != nil || asking && c.Invited[who] ||
		c.arriving(who) != nil {
		return facts
	}
	return append(facts, Asked{Who: who, Commands: report.JoinWord + " " + plain.Clip(name, packet.MaxName)})
}

// spelling returns the address by which the club knows someone who writes from an alias of it.
func (s *State) spelling(address plain.Address) plain.Address {
	who := whoOf(address)
	if s.Members[who] != nil || s.Invited[who] {
		return address
	}
	var fitting []plain.Address
	for _, known := range slices.Concat(slices.Collect(maps.Keys(s.Members)), slices.Collect(maps.Keys(s.Invited))) {
		if address.IsAlias(plain.Address(known)) && !slices.Contains(fitting, s.Address(known)) {
			fitting = append(fitting, s.Address(known))
		}
	}
	if len(fitting) != 1 {
		return address
	}
	return fitting[0]
}

// challengeFor returns what a key must send back to be bound to an address.
func (c Clerk) challengeFor(address plain.Address, key packet.Key) packet.Salt {
	proof := c.Identity.Derive(fmt.Sprint("member ", whoOf(address), " ", key)).Dice
	return packet.Salt(proof[:len(packet.Salt{})])
}
