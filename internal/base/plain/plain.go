// Package plain keeps other people's text as text, whether it is headed for a
// terminal, a mail header or a command line.
package plain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// Line returns s as one printable line. Control characters, which could drive
// a terminal or end a header, become spaces; bidirectional controls, which
// could reorder the text around them, are dropped.
func Line(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			return ' '
		case r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, s)
}

// Lines is [Line] for text that may keep its line breaks.
func Lines(s string) string {
	lines := strings.Split(s, "\n")
	for i := range lines {
		lines[i] = Line(lines[i])
	}
	return strings.Join(lines, "\n")
}

// Clip shortens s to at most n bytes without cutting a character.
func Clip(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// An Address is a mail address that is safe to hand to a mailer. It may be a
// bare user name or a bang path, which a local mailer accepts.
type Address string

const maxAddress = 254

// ParseAddress refuses what a mailer could take for an option, a file, a pipe
// or a second recipient.
func ParseAddress(s string) (Address, error) {
	if s == "" || len(s) > maxAddress || !utf8.ValidString(s) {
		return "", fmt.Errorf("%q is not a mail address, like bob@example.org", Clip(s, 40))
	}
	if strings.ContainsAny(s[:1], "-/.+~@!#%'") || strings.HasSuffix(s, "@") || strings.Count(s, "@") > 1 {
		return "", fmt.Errorf("%q is not a mail address, like bob@example.org", s)
	}
	for _, r := range s {
		if !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) &&
			!strings.ContainsRune("@.-_+=!%'#&~", r) {
			return "", fmt.Errorf("%q is not a mail address: it holds %q", s, r)
		}
	}
	return Address(s), nil
}

// Is reports whether two addresses are the same, letter case aside.
func (a Address) Is(other Address) bool {
	return strings.EqualFold(string(a.Punycode()), string(other.Punycode()))
}

// IsAlias reports whether two addresses reach one mailbox, by a plus tag or by the habits of Gmail and iCloud.
func (a Address) IsAlias(other Address) bool { return a.mailbox() == other.mailbox() }

func (a Address) mailbox() string {
	user, domain, _ := strings.Cut(strings.ToLower(string(a.Punycode())), "@")
	user, _, _ = strings.Cut(user, "+")
	switch domain {
	case "gmail.com", "googlemail.com":
		return strings.ReplaceAll(user, ".", "") + "@gmail.com"
	case "me.com", "mac.com":
		return user + "@icloud.com"
	}
	return user + "@" + domain
}

// Punycode spells the domain in ASCII, as every mail server takes it.
func (a Address) Punycode() Address {
	if !strings.ContainsFunc(string(a), func(r rune) bool { return r > unicode.MaxASCII }) {
		return a
	}
	user, domain, found := strings.Cut(string(a), "@")
	ascii, err := idna.Punycode.ToASCII(strings.ToLower(domain))
	if !found || err != nil {
		return a
	}
	return Address(user + "@" + ascii)
}

// Quote returns s as one word of a shell command.
func Quote(s string) string {
	if s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("@.-_+=/:,%", r)
	}) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
