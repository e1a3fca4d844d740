package mailbox

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"html"
	"iter"
	"strings"

	"github.com/emersion/go-message"
)

// parts yields the parts of a multipart body. Unlike go-message's reader it
// carries on past a broken part, needs no final boundary, and copies nothing.
func parts(body []byte, boundary string) iter.Seq[[]byte] {
	delimiter := []byte("--" + boundary)
	return func(yield func([]byte) bool) {
		start := 0
		for at := 0; ; {
			i := indexDashed(body[at:], delimiter)
			if i < 0 {
				yield(body[start:])
				return
			}
			i += at
			at = i + len(delimiter)
			if i > 0 && body[i-1] != '\n' {
				continue
			}
			tail, rest, _ := bytes.Cut(body[at:], []byte("\n"))
			tail = bytes.TrimSpace(tail)
			if len(tail) > 0 && string(tail) != "--" {
				continue
			}
			if !yield(body[start:i]) {
				return
			}
			start = len(body) - len(rest)
			at = start
		}
	}
}

// indexDashed is bytes.Index for a needle whose first byte is rare.
func indexDashed(s, needle []byte) int {
	for at := 0; ; at++ {
		i := bytes.IndexByte(s[at:], needle[0])
		if i < 0 {
			return -1
		}
		at += i
		if bytes.HasPrefix(s[at:], needle) {
			return at
		}
	}
}

// decode undoes the transfer encoding. The result lasts until the next call.
// Charset labels are ignored: they are often wrong, and what we seek is ASCII.
func (r *Reader) decode(h message.Header, body []byte) []byte {
	switch strings.ToLower(strings.Trim(h.Get("Content-Transfer-Encoding"), "\"; \t")) {
	case "quoted-printable":
		r.decoded = unquote(r.decoded[:0], body)
	case "base64":
		r.decoded = unbase64(r.decoded[:0], body)
	default:
		return body
	}
	return r.decoded
}

// unbase64 goes on after padding, since a gateway may put its own encoded lines before ours.
func unbase64(dst, src []byte) []byte {
	if bytes.IndexByte(src, ' ') >= 0 || bytes.IndexByte(src, '\t') >= 0 {
		src = bytes.Join(bytes.Fields(src), nil)
	}
	for len(src) > 0 {
		var piece []byte
		piece, src, _ = bytes.Cut(src, []byte("="))
		decoded, err := base64.RawStdEncoding.AppendDecode(dst, piece)
		if bad, ok := errors.AsType[base64.CorruptInputError](err); ok { // a footer, or the text is cut short
			decoded, _ = base64.RawStdEncoding.AppendDecode(dst, piece[:bad])
			return decoded
		}
		dst = decoded
	}
	return dst
}

// unquote decodes quoted-printable. The standard decoder stops at a stray
// control character, and is most of the time of scanning a mailbox.
func unquote(dst, src []byte) []byte {
	for {
		i := bytes.IndexByte(src, '=')
		if i < 0 {
			return append(dst, src...)
		}
		dst, src = append(dst, src[:i]...), src[i+1:]
		end := 0
		for end < len(src) && (src[end] == ' ' || src[end] == '\t' || src[end] == '\r') {
			end++
		}
		var b [1]byte
		if end < len(src) && src[end] == '\n' {
			src = src[end+1:]
		} else if n, _ := hex.Decode(b[:], src[:min(2, len(src))]); n == 1 {
			dst, src = append(dst, b[0]), src[2:]
		} else {
			dst = append(dst, '=')
		}
	}
}

// stripHTML appends the text of a page, without regard for its line breaks.
func stripHTML(dst, page []byte) []byte {
	for len(page) > 0 {
		text, rest, _ := bytes.Cut(page, []byte("<"))
		dst, page = unescape(dst, text), afterTag(rest)
	}
	return dst
}

func afterTag(tag []byte) []byte {
	if bytes.HasPrefix(tag, []byte("!--")) {
		_, rest, _ := bytes.Cut(tag, []byte("-->"))
		return rest
	}
	// A > inside a quoted attribute does not end the tag. One stray quote must
	// not swallow the page, so the search is short.
	inside, rest, _ := bytes.Cut(tag, []byte(">"))
	if bytes.Count(inside, []byte(`"`))%2 == 1 {
		if value, after, ok := bytes.Cut(rest[:min(len(rest), 256)], []byte(`"`)); ok && bytes.IndexByte(value, '<') < 0 {
			if end := bytes.IndexByte(after, '>'); end >= 0 {
				return rest[len(value)+end+2:]
			}
		}
	}
	return rest
}

func unescape(dst, text []byte) []byte {
	for {
		i := bytes.IndexByte(text, '&')
		if i < 0 {
			return append(dst, text...)
		}
		dst, text = append(dst, text[:i]...), text[i:]
		size := 1 + bytes.IndexByte(text[:min(len(text), 32)], ';')
		switch entity := text[:size]; {
		case size == 0:
			dst, size = append(dst, '&'), 1
		case string(entity) == "&nbsp;": // by far the commonest
			dst = append(dst, ' ')
		default:
			dst = append(dst, html.UnescapeString(string(entity))...)
		}
		text = text[size:]
	}
}
