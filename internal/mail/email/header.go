package email

import "bytes"

// SplitHeader returns the fields of a header that keep accepts, and the size of the
// header with its empty line. go-message gives up at one bad line, so it is given only good ones.
func SplitHeader(raw []byte, keep func(name []byte) bool) (fields []byte, size int) {
	const most = 1 << 20
	keeping := false
	for line := range bytes.Lines(raw) {
		size += len(line)
		line = bytes.TrimRight(line, "\r\n")
		if len(line) == 0 {
			break
		}
		if line[0] != ' ' && line[0] != '\t' {
			name := FieldName(line)
			keeping = len(name) > 0 && keep(name)
		}
		if keeping && len(fields) < most {
			fields = append(append(fields, line...), '\n')
		}
	}
	return fields, size
}

// FieldName returns the name of the header field that line begins, or nil.
func FieldName(line []byte) []byte {
	for i, c := range line {
		if c == ':' {
			return line[:i]
		} else if c <= ' ' || c > '~' {
			break
		}
	}
	return nil
}
