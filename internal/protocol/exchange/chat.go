package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"ldb/internal/protocol/packet"
)

// MaxChats is how many messages each side may write in one match.
const MaxChats = 2000

// ErrChatFull reports a side that has used all its messages.
var ErrChatFull = fmt.Errorf("a match holds at most %d messages from each player", MaxChats)

// ChatsBy returns one key's messages, in the order in which they came.
func (r *Record) ChatsBy(key packet.Key) []*packet.Packet {
	return slices.DeleteFunc(slices.Clone(r.Chats), func(p *packet.Packet) bool { return p.Key != key })
}

// Chat writes a message and queues it. The salt keeps two alike apart.
func (r *Record) Chat(pl *Player, text string, salt packet.Salt, now time.Time) error {
	if len(r.ChatsBy(pl.Key())) >= MaxChats {
		return ErrChatFull
	}
	p, err := pl.Sign(packet.Fields{Kind: packet.Chat, Match: r.ID, Prev: r.Head(), Comment: text, Salt: salt}, now)
	if err != nil {
		return err
	}
	r.Chats = append(r.Chats, p)
	r.Queue(false, p)
	return nil
}

// hear takes in a message: the opponent's, or one of ours from before a restore.
func (r *Record) hear(p *packet.Packet) (Fate, error) {
	switch {
	case slices.ContainsFunc(r.Chats, func(held *packet.Packet) bool { return held.Hash == p.Hash }):
		return Duplicate, nil
	case len(r.ChatsBy(p.Key)) >= MaxChats:
		return Rejected, ErrChatFull
	}
	r.Chats = append(r.Chats, p)
	return Heard, nil
}

// ChatsSince returns the latest of our messages that an opponent whose last packet is head may lack.
func (r *Record) ChatsSince(me packet.Key, head packet.Hash) []*packet.Packet {
	const most = 20
	since := r.position(head) - 2 // a message may be older than the packet that crossed it
	chats := slices.DeleteFunc(r.ChatsBy(me), func(p *packet.Packet) bool { return r.position(p.Prev) < since })
	return chats[max(0, len(chats)-most):]
}

// position returns how many packets the log held once it held one, or 0.
func (l *Log) position(h packet.Hash) int { return l.Len() - len(l.After(h)) }

// IsChat reports whether a bundle only talks.
func (l Bundle) IsChat() bool { return len(l.Packets) > 0 && l.Packets[0].Kind == packet.Chat }

// dropTurns empties the outbox of all but messages.
func (r *Record) dropTurns() {
	r.Outbox = slices.DeleteFunc(r.Outbox, func(l Bundle) bool { return !l.IsChat() })
}

// Conversation returns every packet that says something, in the order said.
func (r *Record) Conversation() []*packet.Packet {
	// A message comes after the packet that its writer had last seen.
	after := map[packet.Hash]int{}
	for i, p := range r.Packets {
		after[p.Hash] = i + 1
	}
	place := func(p *packet.Packet) int {
		switch n, held := after[p.Prev]; {
		case p == r.Origin:
			return 0
		case p.Kind.Chained():
			return 2*p.Seq + 1
		case held:
			return 2 * n
		}
		return 2 * r.Len()
	}
	said := slices.Concat([]*packet.Packet{r.Origin}, r.Packets, r.Chats, []*packet.Packet{r.Quit})
	said = slices.DeleteFunc(said, func(p *packet.Packet) bool { return p == nil || p.Comment == "" })
	slices.SortStableFunc(said, func(a, b *packet.Packet) int {
		return cmp.Or(cmp.Compare(place(a), place(b)), a.Time.Compare(b.Time))
	})
	return said
}
