package mailbox

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"iter"
	"strings"

	"github.com/emersion/go-message"
	"golang.org/x/net/html"

	"ldb/internal/base/plain"
)

// parts yields the parts of a multipart body. Unlike go-message's reader it
// carries on past a broken part, needs no final boundary, and copies nothing.
func parts(body []byte, boundary string) iter.Seq[[]byte] {
	delimiter := []byte("--" + boundary)
	return func(yield func([]byte) bool) {
		start := 0
		for at := 0; ; {
			i := bytes.Index(body[at:], delimiter)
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

// decode undoes the transfer encoding. The result lasts until the next call.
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

// unquote decodes quoted-printable. The standard decoder drops all that follows a fault,
// packets included, and makes the scan of a mailbox take up to twice as long.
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

// appendText appends the text of a page, without regard for its line breaks.
func appendText(dst, page []byte) []byte {
	for z := html.NewTokenizer(bytes.NewReader(page)); ; {
		switch z.Next() {
		case html.ErrorToken:
			return dst
		case html.TextToken:
			dst = append(dst, z.Text()...)
		default:
		}
	}
}

// byteOrderMarks are those that a part leaves out, because its label gives the order.
var byteOrderMarks = map[string]string{"utf-16le": "\xff\xfe", "utf-16be": "\xfe\xff"}

// decodeText is decode for a text. Other charset labels are ignored: they are often wrong, and what we seek is ASCII.
func (r *Reader) decodeText(h message.Header, body []byte) []byte {
	text := r.decode(h, body)
	_, params, _ := h.ContentType()
	if mark := byteOrderMarks[strings.ToLower(params["charset"])]; mark != "" {
		text = append([]byte(mark), text...)
	}
	return plain.UTF8(text)
}
