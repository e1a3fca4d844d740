package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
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

// A Remark is one thing that was said: a comment on a turn, or a message.
type Remark struct {
	Mine bool
	Text string
	Time time.Time
}

// findRemarks fills in the conversation, and the last thing that each side said.
func (v *View) findRemarks(m *Match) {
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
	for _, p := range m.chatsFor(v.Seat(), m.Seats[v.Seat()].Read) {
		v.Messages = append(v.Messages, plain.Lines(p.Comment))
	}
}

// A Comment is the last thing that one side said.
type Comment struct {
	Text  string
	Fresh bool // nothing has been played by that side since
}
