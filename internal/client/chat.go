package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/fault"
	"ldb/internal/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// CheckChat says why a text cannot be sent as a message, or returns nil.
func CheckChat(text string) error {
	switch text = strings.TrimSpace(plain.Lines(text)); {
	case text == "":
		return errors.New("there are no words to say")
	case len(text) > packet.MaxChat:
		return fmt.Errorf("the message has %d bytes, and the limit is %d", len(text), packet.MaxChat)
	}
	return nil
}

// chat writes a message, to an opponent whose ldb is known to read one.
func (t *tx) chat(m *store.Match, text string) error {
	if err := CheckChat(text); err != nil {
		return err
	}
	if !m.OpponentChats() && !t.chatsElsewhere(m.Opponent.Key) {
		why := "%s's ldb is too old for messages"
		if !m.Begun() {
			why = "%s has not answered yet, so it is not known whether their ldb reads messages"
		}
		return fault.Hint(fmt.Errorf(why, m.Opponent.Called()), "nothing was sent; a comment with your next move reaches any ldb")
	}
	salt, err := t.salt()
	if err != nil {
		return err
	}
	return m.Chat(t.player(m), tidy(text), salt, t.now)
}

func (t *tx) chatsElsewhere(key packet.Key) bool {
	all, _ := t.store.All() // a damaged match only tells us less
	return key != packet.Key{} && slices.ContainsFunc(all, func(s store.Summary) bool { return s.CanChat && s.Opponent.Key == key })
}

// A Remark is one thing that was said: a comment on a turn, or a message.
type Remark struct {
	Mine bool
	Text string
	Time time.Time
}

// findRemarks fills in the conversation, and the last thing that each side said.
func (v *View) findRemarks(m *store.Match) {
	for _, p := range m.Conversation() {
		remark := Remark{Mine: p.Key == v.MyKey, Text: plain.Lines(p.Comment), Time: p.Time}
		v.Remarks = append(v.Remarks, remark)
		since := p.Hash
		if !p.Kind.Chained() {
			since = p.Prev
		}
		played := func(later *packet.Packet) bool { return later.Key == p.Key && later.Kind.IsEvent() }
		comment := Comment{Text: remark.Text, Fresh: !slices.ContainsFunc(m.After(since), played)}
		if remark.Mine {
			v.Sent = comment
		} else {
			v.Received = comment
		}
	}
	for _, p := range m.Unread() {
		v.Messages = append(v.Messages, plain.Lines(p.Comment))
	}
}
