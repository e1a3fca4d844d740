package reply

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
)

// cutOut stands in the place of a line that is not the writer's.
const cutOut = "\x00"

var (
	// A heading stands over a quote: a rule, one of "From:" and "Sent:" in any language, or a line
	// that ends in a colon.
	rule  = plain.Pattern(`^(-{2,} ?\pL.* ?-{2,}|[-_]{10,})$`)
	field = plain.Pattern(`^\*?\pL[\pL .]{0,20}\*? ?[:：]`)
	year  = plain.Pattern(`(^|\D)20\d\d(\D|$)`)
	// joinedHeading is where one begins, in a line that has lost its breaks.
	joinedHeading = plain.Pattern(`-{4,}|_{4,}|(On|Am|Le|El|Il|Op|Em) \S+ [^@]{0,30}\d\d|(From|Von|De|Da|Van) ?:`)
)

func isQuoted(line string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, " \t"), ">") || strings.HasPrefix(line, "|")
}

// subtract cuts our own mail out of some lines, with what a mail app has written over it.
func (o Ours) subtract(lines []string) {
	for i, line := range lines {
		if isQuoted(line) {
			lines[i] = cutOut
		}
	}
	if s, unmarked := o.span(lines); unmarked {
		own := strings.TrimSpace(lines[s.first][:s.cut])
		for i := s.first; i <= s.last; i++ {
			if !slices.Contains(s.inserted, i) {
				lines[i] = cutOut
			}
		}
		own = o.beforeHeading(own)
		if own != "" {
			lines[s.first] = own
		}
	}
	for i := range lines {
		if lines[i] == cutOut && (i == 0 || lines[i-1] != cutOut) {
			o.cutHeading(lines[:i])
		}
	}
}

// span finds a quote without marks: by its words, by the heading that names us, and by its last line.
func (o Ours) span(lines []string) (s span, found bool) {
	heading := slices.IndexFunc(lines, o.headsQuote)
	s, found = o.Prints.find(lines, heading)
	if heading >= 0 && (!found || heading < s.first) && !isFollowedByMarks(lines[heading+1:]) {
		s.first, s.cut = heading, len(lines[heading])
		if !found {
			s.last = len(lines) - 1
		}
		found = true
	}
	for i, line := range slices.Backward(lines) {
		switch at := closing().FindStringIndex(line); {
		case at == nil || !strings.Contains(strings.Join(lines[i:min(i+2, len(lines))], ""), "ldb-"):
			continue
		case !found && i >= shortestOfOurs: // a whole mail that we no longer know; an answer would stand apart, above it
			s.first = slices.Index(lines, "") + 1
			if top := strings.Join(lines[:s.first], " "); headline().MatchString(top) || opening().MatchString(top) {
				s.first = 0
			}
		case !found:
			s.first, s.cut = i, at[0]
		default:
			s.backToHeadline(lines)
		}
		s.last = max(i, s.first)
		if !strings.Contains(line, "ldb-") { // the token has been wrapped
			s.last++
		}
		return s, true
	}
	return s, found
}

// backToHeadline takes in the start of an older mail, of which only the usual words are known.
func (s *span) backToHeadline(lines []string) {
	for i, line := range lines[:s.first+1] {
		if at := headline().FindStringIndex(line); at != nil && (i < s.first || at[0] < s.cut) {
			s.first, s.cut = i, at[0]
			return
		}
	}
}

// inAnyLanguage returns a pattern for some messages of ours.
func inAnyLanguage(keys ...lang.Key) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		var patterns []string
		for _, code := range lang.All() {
			for _, key := range keys {
				patterns = append(patterns, code.Pattern(key, `.*?`))
			}
		}
		return regexp.MustCompile(strings.Join(patterns, "|"))
	})
}

var (
	closing  = inAnyLanguage("footer.reference")
	headline = inAnyLanguage("subject.reminder", "head.move", "head.roll", "head.doubled", "head.conceded")
	opening  = inAnyLanguage("head.invited", "invite.lead", "head.score", "story.moved", "ask.move")
)

// shortestOfOurs is fewer lines than any mail of ours has, and more than a note with our last line pasted under it.
const shortestOfOurs = 10

// headsQuote reports whether a line says that what follows is from us.
func (o Ours) headsQuote(line string) bool {
	namesUs := o.From != "" && strings.Contains(strings.ToLower(line), strings.ToLower(string(o.From)))
	if strings.Contains(line, "body=") { // one of our links
		return false
	}
	return namesUs && (year().MatchString(line) || field().MatchString(line)) ||
		strings.Contains(line, "[ldb]") && field().MatchString(line) ||
		rule().MatchString(line) && originalMessage().MatchString(line)
}

var originalMessage = plain.Pattern(`(?i)origin|urspr|forwarded`)

func isFollowedByMarks(lines []string) bool {
	for _, line := range lines[:min(len(lines), 5)] {
		if line == cutOut {
			return true
		}
	}
	return false
}

// beforeHeading returns the writer's words at the start of the line in which a quote begins.
func (o Ours) beforeHeading(start string) string {
	if at := joinedHeading().FindStringIndex(start); at != nil {
		return strings.TrimSpace(start[:at[0]])
	}
	if o.isHeading(start) || !strings.ContainsFunc(start, unicode.IsLetter) && !strings.Contains(start, "/") {
		return ""
	}
	return start
}

func (o Ours) isHeading(line string) bool {
	ends := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")
	return ends || rule().MatchString(line) || o.headsQuote(line) ||
		strings.Contains(line, "@") && year().MatchString(line)
}

// cutHeading cuts out what a mail app has put at the end of some lines, over a quote.
func (o Ours) cutHeading(lines []string) {
	last := len(lines) - 1
	for last >= 0 && lines[last] == "" {
		last--
	}
	// A block of fields counts from its first, if that has an address.
	first := last + 1
	for i := last; i >= 0 && last-i < 8 && lines[i] != "" && lines[i] != cutOut; i-- {
		wrapped := i == last-1 && first == last && !year().MatchString(lines[last]) &&
			(year().MatchString(lines[i]) || strings.Contains(lines[i], "@"))
		addressed := field().MatchString(lines[i]) && strings.Contains(lines[i], "@")
		if i == last && o.isHeading(lines[i]) || wrapped || addressed || rule().MatchString(lines[i]) {
			first = i
		} else if !field().MatchString(lines[i]) {
			break
		}
	}
	for i := first; i <= last; i++ {
		lines[i] = cutOut
	}
}
