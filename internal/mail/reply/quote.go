package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ldb/internal/plain"
)

var (
	// A divider stands over an unmarked quote: "-----Original Message-----", or Outlook's line.
	divider = regexp.MustCompile(`^(-{2,} ?\pL[\pL '’]+ ?-{2,}|_{10,})$`)
	// A quotedField is one of "From:", "Sent:" and so on, in any language.
	quotedField = regexp.MustCompile(`^\*?\pL[\pL .]{0,20}\*? ?[:：]`)
	year        = regexp.MustCompile(`(^|\D)20\d\d(\D|$)`)
	// A plug is the signature that a mail program adds by itself.
	plug = regexp.MustCompile(`(?i)^(sent (from|with|via)|get|von meinem|gesendet (von|mit)|envoy. (de|depuis|.)|enviado (desde|do)|` +
		`inviato da|verzonden|verstuurd|skickat|sendt|отправлено) .*(iphone|ipad|android|outlook|mail|samsung|galaxy|phone|mobile|smartphone)|^(iPhone|iPad)から送信|^发自我的`)
)

func isQuoted(line string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, " \t"), ">") || strings.HasPrefix(line, "|")
}

// newLines returns what the writer added: above a quote, below it or between its lines.
func newLines(lines []string, closing string) (kept []string, tangled bool) {
	for i := range lines {
		lines[i] = strings.TrimSpace(plain.Line(strings.Map(visible, lines[i])))
	}
	signing := false
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		switch n := attribution(lines[i:]); {
		case isQuoted(line):
			signing = false
		case n > 0 && isQuoted(nextText(lines[i+n:])):
			i += n - 1
		case n > 0 && strings.Contains(strings.Join(lines[i:i+n], ""), "@"), startsBareQuote(lines[i:]):
			i, signing = i+bareQuote(lines[i:], closing)-1, false
		case line == "--" || plug.MatchString(line):
			signing = signing || line == "--"
		case strings.HasPrefix(line, closing):
			tangled = tangled || len(kept) >= shortestOfOurs
		case line != "" && !signing:
			kept = append(kept, line)
		}
	}
	return kept, tangled
}

// shortestOfOurs is fewer lines than any mail of ours has, and more than a note with our last line pasted under it.
const shortestOfOurs = 6

// visible drops the characters that editors leave in text unseen.
func visible(r rune) rune {
	if unicode.Is(unicode.Cf, r) && r != '\u200d' || r == '\ufffc' { // the joiner is part of some emoji
		return -1
	}
	return r
}

func nextText(lines []string) string {
	for _, line := range lines[:min(len(lines), 4)] {
		if line != "" {
			return line
		}
	}
	return ""
}

// attribution returns how many lines, from the first, could say who wrote a
// quote and when: "On Friday, Alice <alice@example.org> wrote:", perhaps wrapped.
func attribution(lines []string) int {
	ends := func(line string) bool { return strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：") }
	dated := year.MatchString(lines[0]) || strings.Contains(lines[0], "@")
	switch {
	case isQuoted(lines[0]):
		return 0
	case ends(lines[0]):
		return 1
	case dated && len(lines) > 1 && ends(lines[1]) && !isQuoted(lines[1]):
		return 2
	}
	return 0
}

// startsBareQuote reports whether a quote without marks begins at the first line.
func startsBareQuote(lines []string) bool {
	if divider.MatchString(lines[0]) {
		return true
	}
	fields, addressed := 0, false
	for _, line := range lines[:min(len(lines), 6)] {
		if !quotedField.MatchString(line) {
			break
		}
		fields++
		addressed = addressed || strings.Contains(line, "@") || strings.Contains(line, "[ldb]")
	}
	return fields >= 3 && addressed
}

// bareQuote returns the length of such a quote: up to our last line, or else all the rest.
func bareQuote(lines []string, closing string) int {
	for i, line := range slices.Backward(lines) {
		if strings.Contains(line, closing) {
			return i + 1
		}
	}
	return len(lines)
}
