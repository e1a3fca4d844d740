package live

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// meet shakes hands and settles who the peer is. The caller speaks first, so a
// listener tells a stranger nothing but its key.
func (h *Hub) meet(ctx context.Context, conn *tls.Conn, caller bool) (peer table.Player, err error) {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	defer func() {
		err = plainError(err)
		if err != nil {
			_ = conn.Close()
		}
	}()
	me, err := h.Runner.Client.Myself()
	if err != nil {
		return peer, err
	}
	greeting := frame{Hello: &hello{me.Name, me.Address}}
	if err := errors.Join(conn.SetDeadline(time.Now().Add(h.limits().Greeting)), conn.Handshake()); err != nil {
		return peer, err
	}
	peer.Key, err = peerKey(conn.ConnectionState())
	if err != nil {
		return peer, err
	}
	if caller {
		err := errors.Join(writeFrame(conn, greeting), conn.SetDeadline(time.Now().Add(h.limits().Consent)))
		if err != nil {
			return peer, err
		}
		// A slow answer means that a person is being asked, and will want to compare keys.
		keys := fmt.Sprintf("Waiting to be let in. Your key is %s, and theirs is %s.",
			me.Key.Fingerprint(), peer.Key.Fingerprint())
		defer time.AfterFunc(time.Second/2, func() { h.Report(background.Report{Notice: keys}) }).Stop()
	}
	switch f, err := readFrame(conn, maxHello); {
	case err != nil:
		return peer, err
	case f.Refused:
		return peer, ErrRefused
	case f.Hello == nil || peer.Key == me.Key:
		return peer, errors.New("the other side did not introduce itself, or is you")
	default:
		peer.Name, peer.Address = plain.Clip(plain.Line(f.Hello.Name), packet.MaxName), f.Hello.Address
	}
	peer, err = h.admit(ctx, peer)
	err = cmp.Or(err, conn.SetDeadline(time.Now().Add(h.limits().Greeting)))
	if errors.Is(err, ErrUnknown) {
		_ = writeFrame(conn, frame{Refused: true}) // a courtesy
	} else if err == nil && !caller {
		err = writeFrame(conn, greeting)
	}
	return peer, err
}

// admit returns the peer as we know them, once their key is pinned.
func (h *Hub) admit(ctx context.Context, claimed table.Player) (table.Player, error) {
	people, err := h.Runner.People()
	if err != nil {
		return claimed, err
	}
	if known := people.ByKey(claimed.Key); known != nil {
		return known.Player, nil
	}
	if _, err := plain.ParseAddress(string(claimed.Address)); err != nil {
		return claimed, err
	}
	ask := false
	h.locked(func() {
		ask = h.Confirm != nil && !h.asking && !slices.Contains(h.declined, claimed.Key)
		if ask {
			h.asking = true
		}
	})
	if ask {
		ctx, cancel := context.WithTimeout(ctx, h.limits().Consent)
		defer cancel()
		yes := h.Confirm(ctx, claimed)
		h.locked(func() {
			h.asking = false
			if !yes && ctx.Err() == nil {
				h.declined = append(h.declined, claimed.Key)
			}
		})
		if yes {
			return claimed, h.Runner.Client.Trust(claimed)
		}
	}
	return claimed, fmt.Errorf("%w (%s)", ErrUnknown, claimed.Key.Fingerprint())
}

// Question words what [Hub.Confirm] needs a yes to.
func (h *Hub) Question(peer table.Player) string {
	me, _ := h.Runner.Client.Myself() // the link could not have come up without it
	text := fmt.Sprintf("Someone who claims to be %s is on the line, with the key %s. Yours is %s. "+
		"Do they read you the same two?",
		peer.Called(), peer.Key.Fingerprint(), me.Key.Fingerprint())
	if people, err := h.Runner.People(); err == nil {
		if known := people.ByAddress(peer.Address); known != nil && known.Key != (packet.Key{}) {
			text = fmt.Sprintf("WARNING: you know %s by another key, which this one would replace. %s",
				peer.Address, text)
		}
	}
	return text
}
