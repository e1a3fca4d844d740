package seal

import (
	"slices"
	"strings"
	"testing"

	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/packet"
)

func TestTokens(t *testing.T) {
	host, id := [32]byte{1}, packet.ID{0xab, 0xcd, 15: 1}
	token := NewToken(host, id, 300)
	text := "Re: ldb-short <1." + strings.ToUpper(token.String()) + "@ldb.invalid> -- ldb-"
	found := slices.Collect(Tokens([]byte(text)))
	if len(found) != 1 || found[0] != token || token.Question() != 300 || token.Match() != id.Short() || !token.Genuine(host, id) {
		t.Fatalf("%v in %q", found, text)
	}
	for i := range token {
		altered := token
		altered[i] ^= 1
		if altered.Genuine(host, id) {
			t.Errorf("byte %d does not matter", i)
		}
	}
	if token.Genuine([32]byte{2}, id) || token.Genuine(host, packet.ID{0xab, 0xcd}) {
		t.Error("the token serves another host or match")
	}
}

func TestCheck(t *testing.T) {
	id, yes := packet.ID{7}, packet.Yes{MessageID: "1@example.org", Date: "Fri, 25 Dec 2026 09:00:00 +0000"}
	secret, invite := Secret([32]byte{1}, id), &packet.Packet{Fields: packet.Fields{Match: id}, Hash: packet.Hash{9}}
	accept := func(said, used packet.Yes) []*packet.Packet {
		key, salt := Dice(secret, used)
		anchor := dice.NewChain(dice.Owner{Match: id, Seat: 1}, key, salt).Link(0)
		return []*packet.Packet{invite, {Fields: packet.Fields{Seal: Of(secret, invite.Hash), Yes: said, Salt: salt, Anchor: anchor}}}
	}
	showing := func(s packet.Secret) *packet.Packet { return &packet.Packet{Fields: packet.Fields{Secret: s}} }
	for want, c := range map[string]struct {
		log    []*packet.Packet
		ending *packet.Packet
	}{
		"good":            {accept(yes, yes), showing(secret)},
		"closed":          {accept(yes, yes), nil},
		"unsealed":        {accept(packet.Yes{}, packet.Yes{}), showing(secret)},
		"without showing": {accept(yes, yes), showing(packet.Secret{})},
		"that was sealed": {accept(yes, yes), showing(packet.Secret{1})},
		"do not follow":   {accept(yes, packet.Yes{MessageID: "luckier"}), showing(secret)},
	} {
		if state, err := Check(c.log, c.ending); string(state) != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("got %q, %v; want %q", state, err, want)
		}
	}
}

func TestNoInvisibleChangeAltersTheDice(t *testing.T) {
	a, _ := Dice(packet.Secret{1}, packet.Yes{MessageID: "1@x", Date: "Thu, 1 Jan"})
	b, _ := Dice(packet.Secret{1}, packet.Yes{MessageID: "1\u200b@x ", Date: "Thu,  1 Jan"})
	if a != b {
		t.Error("the dice differ")
	}
}
