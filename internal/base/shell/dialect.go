package shell

import (
	"strings"
	"unicode"
)

// A Dialect is how a shell reads a line.
type Dialect int

// The dialects.
const (
	Posix Dialect = iota
	Cmd
)

// Value returns other people's text as a variable may hold it. cmd.exe reads a line only after it has put the
// variables in, and a batch file once more, so there the text must be [Tame].
func (d Dialect) Value(text string) string {
	if d == Cmd {
		return Tame(text)
	}
	return text
}

// Tame turns all that a shell or a script could take for more than text into spaces.
func Tame(text string) string {
	return strings.Map(func(r rune) rune {
		isLetter := unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r) // Windows may turn those into quotes
		if isLetter || unicode.IsDigit(r) || strings.ContainsRune(".,:-_'()[]?/@+=#", r) {
			return r
		}
		return ' '
	}, text)
}

// Expand turns each of the placeholders $a, $s, $f and $m into a reference to its variable, such as LDB_a,
// quoted to suit where it stands, so that the value is one word.
func (d Dialect) Expand(template string) string {
	var b strings.Builder
	var quote byte
	var outer []byte // the quotes round each enclosing $( )
	for i := 0; i < len(template); i++ {
		c := template[i]
		if name, size := placeholder(template[i:]); size > 0 {
			b.WriteString(d.reference(name, quote))
			i += size - 1
			continue
		}
		b.WriteByte(c)
		switch {
		case c == quote:
			quote = 0
		case d == Cmd && c != '"', quote == '\'':
		case c == '\\' && i+1 < len(template):
			i++
			b.WriteByte(template[i])
		case c == '(' && (quote == 0 || template[i-1] == '$'):
			outer, quote = append(outer, quote), 0
		case c == ')' && quote == 0 && len(outer) > 0:
			outer, quote = outer[:len(outer)-1], outer[len(outer)-1]
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		}
	}
	return b.String()
}

// reference returns a placeholder's variable as one word, within some quote or none.
func (d Dialect) reference(name string, quote byte) string {
	variable := "${LDB_" + name + "}"
	if d == Cmd {
		variable = "%LDB_" + name + "%"
	}
	switch quote {
	case '"':
		return variable
	case '\'':
		return `'"` + variable + `"'`
	}
	return `"` + variable + `"`
}

// placeholder recognises $a or ${a} at the start of s, but not $about.
func placeholder(s string) (name string, size int) {
	for _, name := range []string{"a", "s", "f", "m"} {
		if strings.HasPrefix(s, "${"+name+"}") {
			return name, 4
		}
		if rest, ok := strings.CutPrefix(s, "$"+name); ok && (rest == "" || !isNameByte(rest[0])) {
			return name, 2
		}
	}
	return "", 0
}

func isNameByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
