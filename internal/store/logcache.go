package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

// A logCache holds the log that was last read or written, with its lines of the
// file. One turn loads and saves its match several times, and a log only grows
// at its end, so all but the first time need only the new lines.
type logCache struct {
	mu    sync.Mutex
	lines []byte // never changed in place
	log   exchange.Log
	file  []byte // the last whose checksum was found or made good
}

const logWord = "packet"

// decode replays the packet lines of a file.
func (c *logCache) decode(lines []byte) (exchange.Log, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	known := c.log
	rest, grown := bytes.CutPrefix(lines, c.lines)
	if !grown {
		known = exchange.Log{}
	}
	more, err := decodeLog(slices.Collect(bytes.Lines(rest)))
	if err != nil {
		return exchange.Log{}, err
	}
	log, err := known.Continued(more...)
	if err != nil {
		return log, err
	}
	c.lines, c.log = lines, log
	return log.Continued()
}

// decodeLog reads packet lines, a long run of them on several cores.
func decodeLog(lines [][]byte) ([]*packet.Packet, error) {
	const share = 256
	packets, errs := make([]*packet.Packet, len(lines)), make([]error, len(lines))
	var wg sync.WaitGroup
	for first := 0; first < len(lines); first += share {
		wg.Go(func() {
			for i := first; i < min(first+share, len(lines)); i++ {
				packets[i], errs[i] = decodePacket(string(lines[i][len(logWord)+1 : len(lines[i])-1]))
			}
		})
	}
	wg.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, fmt.Errorf("its log: %w", err)
	}
	return packets, nil
}

// checksumHolds reports whether the last line of a file is the checksum of what comes before.
func (c *logCache) checksumHolds(file []byte, lastLine int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !bytes.Equal(file, c.file) && string(file[lastLine:]) != checksumLine(file[:lastLine]) {
		return false
	}
	c.file = file
	return true
}

// withChecksum adds the checksum to a file.
func (c *logCache) withChecksum(body []byte) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	file := append(body, checksumLine(body)+"\n"...)
	c.file = file[:len(file)-1]
	return file
}

func checksumLine(body []byte) string { return fmt.Sprintf("sum %x", sha256.Sum256(body)) }

// encode returns the packet lines of a log.
func (c *logCache) encode(log *exchange.Log) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	done := c.log.Len()
	if done == 0 || done > log.Len() || log.Packets[done-1] != c.log.Last() {
		done, c.lines = 0, nil
	}
	c.lines = appendPackets(slices.Clip(c.lines), logWord, log.Packets[done:]...)
	c.log, _ = log.Continued() // nothing is added, so nothing can fail
	return c.lines
}
