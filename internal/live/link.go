package live

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

const (
	maxHoldings = 20000
	// lingering lets the last move be acknowledged, so that it is not mailed as well.
	lingering = 500 * time.Millisecond
)

// A link is one connection. Its reader only applies and notes what arrives, and
// its writer does all the sending, so two full buffers cannot deadlock.
type link struct {
	*Hub
	conn *tls.Conn
	peer table.Player
	wake chan struct{}

	mu     sync.Mutex
	theirs map[packet.ID]Holding
	listed bool

	// The writer's own.
	told    map[packet.ID]Holding
	settled map[packet.ID]standing
}

// A standing is the state of both sides for which a match was last compared.
type standing struct {
	theirs Holding
	mine   table.Summary
}

func newLink(h *Hub, conn *tls.Conn, peer table.Player) *link {
	return &link{
		Hub: h, conn: conn, peer: peer, wake: make(chan struct{}, 1),
		theirs: map[packet.ID]Holding{}, settled: map[packet.ID]standing{},
	}
}

func (l *link) poke() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *link) run(ctx context.Context) error {
	stopped := make(chan error, 1)
	go func() {
		defer background.Guard(l.Report)
		stopped <- l.read()
	}()
	// A write to a peer who has stopped reading must not hold up leaving.
	release := context.AfterFunc(ctx, func() { time.AfterFunc(2*lingering, func() { _ = l.conn.NetConn().Close() }) })
	defer release()
	heartbeat := time.NewTicker(l.limits().Silence / 3)
	defer heartbeat.Stop()
	leaving := ctx.Done()
	var left <-chan time.Time
	unsent, err := l.sync()
	for err == nil && (leaving != nil || unsent) {
		select {
		case <-l.wake:
			unsent, err = l.sync()
		case <-heartbeat.C:
			err = l.send(frame{})
		case <-leaving:
			leaving, left = nil, time.After(lingering)
			unsent, err = l.sync()
		case <-left:
			unsent = false
		case err := <-stopped:
			_ = l.conn.Close()
			return err
		}
	}
	_ = l.conn.Close()
	return cmp.Or(err, <-stopped)
}

func (l *link) send(f frame) error {
	if err := l.conn.SetWriteDeadline(time.Now().Add(l.limits().Silence)); err != nil {
		return err
	}
	return writeFrame(l.conn, f)
}

func (l *link) read() error {
	// The first frame may wait for a person to confirm our key.
	for limit := l.limits().Consent; ; limit = l.limits().Silence {
		if err := l.conn.SetReadDeadline(time.Now().Add(limit)); err != nil {
			return err
		}
		f, err := readFrame(l.conn, MaxFrame)
		switch {
		case errors.Is(err, io.EOF):
			return errors.New("the link was closed")
		case err != nil:
			return err
		case f.Refused:
			return ErrRefused
		}
		if err := errors.Join(l.apply(f.Packets), l.note(f)); err != nil {
			return err
		}
		if f.Packets != nil || f.Have != nil || f.Listed {
			l.poke()
		}
	}
}

func (l *link) note(f frame) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, h := range f.Have {
		l.theirs[h.ID] = h
	}
	l.listed = l.listed || f.Listed
	if len(l.theirs) > maxHoldings {
		return fmt.Errorf("it claims more than %d matches", maxHoldings)
	}
	return nil
}

func (l *link) apply(raw [][]byte) error {
	if len(raw) == 0 {
		return nil
	}
	var batch []*packet.Packet
	for _, data := range raw {
		p, err := packet.Parse(data)
		if err != nil {
			return err
		}
		batch = append(batch, p)
	}
	l.Report(l.Runner.ReceiveFrom(l.peer.Key, batch))
	return nil
}

// sync tells the peer what has changed here and sends what they lack. It reports
// whether any mail for them is still queued.
func (l *link) sync() (unsent bool, err error) {
	list, _ := l.Runner.Current() // a damaged match is reported elsewhere
	mine := map[packet.ID]table.Summary{}
	for _, s := range list {
		if s.Opponent.Key == l.peer.Key {
			mine[s.ID], unsent = s, unsent || s.Unsent > 0
		}
	}
	l.mu.Lock()
	theirs, listed := map[packet.ID]Holding{}, l.listed
	for id := range mine {
		theirs[id] = Holding{ID: id}
	}
	maps.Copy(theirs, l.theirs)
	l.mu.Unlock()

	first := l.told == nil
	if first {
		l.told = map[packet.ID]Holding{}
	}
	var have []Holding
	for id, h := range theirs {
		now := standing{h, mine[id]}
		if last, ok := l.settled[id]; ok && last == now {
			continue
		}
		ours, lacking, err := Compare(l.Runner.Client, l.peer.Key, h)
		if err != nil {
			l.Report(background.Report{Err: err})
		}
		if listed {
			l.settled[id] = now
			if len(lacking) > 0 {
				if err := l.push(lacking); err != nil {
					return unsent, err
				}
			}
		}
		if ours != (Holding{}) && ours != l.told[id] {
			have, l.told[id] = append(have, ours), ours
		}
	}
	for chunk := range slices.Chunk(have, holdingsPerFrame) {
		if err := l.send(frame{Have: chunk}); err != nil {
			return unsent, err
		}
	}
	if first {
		err = l.send(frame{Listed: true})
	}
	return unsent, err
}

// push sends packets in frames that overlap by one, since a rival packet takes
// another's place only in the company of its answer.
func (l *link) push(packets []*packet.Packet) error {
	for {
		var f frame
		for _, p := range packets[:min(len(packets), packetsPerFrame)] {
			f.Packets = append(f.Packets, p.Bytes())
		}
		if err := l.send(f); err != nil || len(packets) <= packetsPerFrame {
			return err
		}
		packets = packets[packetsPerFrame-1:]
	}
}
