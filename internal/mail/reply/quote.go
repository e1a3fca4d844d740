package reply

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ldb/internal/words/plain"
)

var (
	// A divider stands over an unmarked quote: "-----Original Message-----", or Outlook's line.
	divider = plain.Pattern(`^(-{2,} ?\pL[\pL '’]+ ?-{2,}|_{10,})$`)
	// A quotedField is one of "From:", "Sent:" and so on, in any language.
	quotedField = plain.Pattern(`^\*?\pL[\pL .]{0,20}\*? ?[:：]`)
	year        = plain.Pattern(`(^|\D)20\d\d(\D|$)`)
	// A plug is the signature that a mail program adds by itself.
	plug = plain.Pattern(`(?i)^(sent|von meinem|gesendet|envoy.|enviado|inviato|verzonden|verstuurd|skickat|sendt|wys.ane|отправлено) .*` +
		`(iphone|ipad|android|outlook|mail|samsung|galaxy|blackberry|phone|mobile)|outlook \pL+ (ios|android)|^yahoo mail:|^(iPhone|iPad)から送信|^发自我的`)
)

func isQuoted(line string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, " \t"), ">") || strings.HasPrefix(line, "|")
}

// newLines returns what the writer added: above a quote, below it or between its lines.
func newLines(lines []string, closing string) (kept []string, tangled bool) {
	for i := range lines {
		lines[i] = strings.TrimSpace(plain.Line(strings.Map(visible, lines[i])))
	}
	signing, lastKept := false, -2
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		switch n := attribution(lines[i:]); {
		case isQuoted(line):
			signing = false
		case n > 0 && isQuoted(nextText(lines[i+n:])):
			i += n - 1
		case n > 0 && isSigned(strings.Join(lines[i:i+n], " ")), startsBareQuote(lines[i:]):
			// Whoever has written above such a quote has only a footer below it.
			i, signing = i+bareQuote(lines[i:], closing)-1, len(kept) > 0
		case line == "--" || plug().MatchString(line):
			signing = signing || line == "--"
		case strings.HasPrefix(line, closing):
			tangled = tangled || len(kept) >= shortestOfOurs
		case line == "" || signing:
		case lastKept == i-1 && runsOn(lines[i-1]):
			kept[len(kept)-1] += " " + line
			lastKept = i
		default:
			kept, lastKept = append(kept, line), i
		}
	}
	return kept, tangled
}

// runsOn reports whether a line was broken only to fit, so that the next is no line of its own.
func runsOn(line string) bool {
	const wrapped = 55 // mail programs break between here and 78
	last, _ := utf8.DecodeLastRuneInString(line)
	return utf8.RuneCountInString(line) >= wrapped && !strings.ContainsRune(".!?:", last)
}

// isSigned reports whether some text holds an address and a date, as the line over a quote does.
func isSigned(text string) bool { return strings.Contains(text, "@") && year().MatchString(text) }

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
	dated := year().MatchString(lines[0]) || strings.Contains(lines[0], "@")
	switch {
	case isQuoted(lines[0]):
		return 0
	case ends(lines[0]), isSigned(lines[0]) && strings.HasSuffix(lines[0], ">") && len(lines) > 1 && !ends(lines[1]):
		return 1
	case dated && len(lines) > 1 && ends(lines[1]) && !isQuoted(lines[1]) && !year().MatchString(lines[1]):
		return 2
	}
	return 0
}

// startsBareQuote reports whether a quote without marks begins at the first line.
func startsBareQuote(lines []string) bool {
	if divider().MatchString(lines[0]) {
		return quotedField().MatchString(nextText(lines[1:]))
	}
	fields, addressed := 0, false
	for _, line := range lines[:min(len(lines), 6)] {
		if !quotedField().MatchString(line) {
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
