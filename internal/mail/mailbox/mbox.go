package mailbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"ldb/internal/base/plain"
	"ldb/internal/mail/email"
)

const (
	chunkSize = 256 << 10
	lookahead = 2048 // enough for a From line and the name of the header after it
)

var (
	fromLine = plain.Pattern(`^From (?:- ?\r?\n|[^\n]*\d:\d\d[^\n]*\n)>?[!-9;-~]+[: ]`)
	emlxLine = plain.Pattern(`^(\d+) *\r?\n[!-9;-~]+:`)
)

// isSeparator reports whether a plausible From line, then a header, begins text.
func isSeparator(text []byte) bool {
	text = text[:min(len(text), lookahead)]
	if !bytes.HasPrefix(text, []byte("From ")) || !fromLine().Match(text) {
		return false
	}
	_, next, _ := bytes.Cut(text, []byte("\n"))
	return email.FieldName(next) != nil || bytes.HasPrefix(next, []byte(">From "))
}

// Stream reads a single message or an mbox.
func (r *Reader) Stream(name string, in io.Reader) error {
	_, err := r.scan(name, in, 0, 0)
	return err
}

// A scanner splits a stream into messages, holding one at a time.
type scanner struct {
	*Reader
	name      string
	in        io.Reader
	buf       []byte
	offset    int64 // of buf[0] in the file
	total     int64
	eof       bool
	oversized bool // the beginning of this message has been thrown away
}

// scan reads from offset in a file of total bytes, and returns where the last
// message begins: that one may still be growing.
func (r *Reader) scan(name string, in io.Reader, offset, total int64) (int64, error) {
	s := scanner{Reader: r, name: name, in: in, offset: offset, total: total}
	// Pages that are never touched cost nothing, and growing would cost double.
	if size := int(min(total-offset, MaxSize)) + 2*chunkSize; size > cap(r.chunks) {
		r.chunks = make([]byte, 0, size)
	}
	s.buf = r.chunks
	if err := s.fill(); err != nil {
		return 0, err
	}
	if start := s.buf; plain.IsUTF16(start) || bytes.IndexByte(start, '\n') < 0 {
		for !s.eof && len(s.buf) <= MaxSize {
			if err := s.fill(); err != nil {
				return 0, err
			}
		}
		s.buf = normalize(s.buf)
		_, err := s.split()
		return 0, err // offsets in the converted text are not the file's
	}
	return s.split()
}

func (s *scanner) fill() error {
	size := len(s.buf)
	s.buf = slices.Grow(s.buf, chunkSize)
	n, err := io.ReadFull(s.in, s.buf[size:size+chunkSize])
	s.buf = s.buf[:size+n]
	if s.Progress != nil && s.total > 0 {
		s.Progress(s.offset+int64(len(s.buf)), s.total)
	}
	s.eof = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if s.eof {
		return nil
	}
	return err
}

func (s *scanner) split() (int64, error) {
	start, searched := 0, 0
	begins := s.offset
	for {
		limit := len(s.buf)
		if !s.eof {
			limit = max(limit-lookahead, 0)
		}
		for next := s.separator(searched, limit); next > 0; next = s.separator(start, limit) {
			s.emit(s.buf[start:next], begins, false)
			start, begins = next, s.offset+int64(next)
		}
		if s.eof {
			s.emit(s.buf[start:], begins, begins == 0)
			return begins, nil
		}
		searched = max(start, limit-1)
		if searched-start > MaxSize {
			start, s.oversized = searched, true
		}
		if start > 0 {
			s.buf = s.buf[:copy(s.buf, s.buf[start:])]
			s.offset, searched, start = s.offset+int64(start), searched-start, 0
		}
		if err := s.fill(); err != nil {
			return 0, err
		}
	}
}

// separator returns where the next message begins, after from and before limit, or 0.
func (s *scanner) separator(from, limit int) int {
	for from < limit {
		i := bytes.Index(s.buf[from:min(limit+len("From "), len(s.buf))], []byte("\nFrom "))
		if i < 0 {
			break
		}
		from += i + 1
		if isSeparator(s.buf[from:]) {
			return from
		}
	}
	return 0
}

func (s *scanner) emit(raw []byte, begins int64, alone bool) {
	where := s.name
	if !alone {
		where = fmt.Sprintf("%s, message at byte %d", s.name, begins)
	}
	if s.oversized || len(raw) > MaxSize {
		s.oversized = false
		s.Visit(Message{Where: where, Err: ErrTooLarge})
		return
	}
	raw = bytes.TrimLeft(plain.UTF8(raw), "\r\n")
	if m := emlxLine().FindSubmatch(raw[:min(len(raw), 100)]); m != nil {
		size, _ := strconv.Atoi(string(m[1]))
		_, rest, _ := bytes.Cut(raw, []byte("\n"))
		if size < len(rest) && bytes.HasPrefix(bytes.TrimSpace(rest[size:]), []byte("<?xml")) {
			raw = rest[:size]
		}
	}
	if len(raw) > 0 {
		s.Message(where, raw)
	}
}
