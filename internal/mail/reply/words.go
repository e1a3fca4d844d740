package reply

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ldb/internal/base/plain"
)

// Words are what a writer has added to a reply, without empty lines.
type Words struct {
	Lines     []string // one that was broken only to fit has a tab in place of each break
	Signature []string // what a mail app or a firm seems to have added, though people type there too
}

var (
	// A plug is the signature that a mail app adds by itself.
	plug = plain.Pattern(`(?i)(^|\b|\d)((sent (from|via|with|using)|von meinem|gesendet|envoy.|enviado|inviato|verzonden|verstuurd|` +
		`skickat|sendt|wys.ane) .*(iphone|ipad|android|outlook|mail|samsung|galaxy|blackberry|phone|mobile|tablet)|` +
		`(get )?outlook \pL+ (ios|android)|yahoo mail:|(iPhone|iPad)から送信).*|` +
		`^(отправлено|发自我的|στάλθηκε από|ارسال شده از).*|^(iphone|ipad|android|galaxy).* gönderildi$`)
	legalWord = plain.Pattern(`(?i)\b(confidential|private|privileged|intended|recipients?|addressee|disclaimer|virus(es)?|` +
		`registered|ltd|llp|llc|gmbh|liab\w+|sender|unauthori[sz]ed|(received?|reach\w*|sent) .{0,30}(error|mistake))\b`)
	firstPerson = plain.Pattern(`\bI\b|(?i)\bmy\b`)
	personal    = plain.Pattern(`\bI\b|(?i)\b(by mistake|ignore|wait)\b`)
	listWord    = plain.Pattern(`(?i)^\W*(unsubscribe|help)\W*$`)
)

// Words returns what is left of a reply once our own mail is taken away.
func (r *Reply) Words(ours Ours) (w Words) {
	if r.TooLong {
		return w
	}
	lines := plain.FileLines([]byte(r.text))
	for i := range lines {
		lines[i] = strings.TrimSpace(plain.Line(strings.Map(visible, lines[i])))
	}
	ours.subtract(lines)
	signing, below := false, false
	for i, line := range lines {
		line = withoutPlug(line)
		signing = signing || line == "--" || line != cutOut && (beginsFooter(lines[i:]) || below && isNotice(line))
		switch {
		case line == cutOut:
			signing, below = false, len(w.Lines) > 0
		case line == "" || line == "--" || below && listWord().MatchString(line):
		case signing:
			w.Signature = append(w.Signature, line)
		case len(w.Lines) > 0 && runsOn(lines[i-1]) && strings.HasSuffix(w.Lines[len(w.Lines)-1], lines[i-1]):
			w.Lines[len(w.Lines)-1] += "\t" + line
		default:
			w.Lines = append(w.Lines, line)
		}
	}
	return w
}

// withoutPlug leaves alone a sentence that only has a plug's words in it.
func withoutPlug(line string) string {
	at := plug().FindStringSubmatchIndex(line)
	if at == nil {
		return line
	}
	own, added := line[:max(at[3], 0)], line[max(at[3], 0):]
	first, _ := utf8.DecodeRuneInString(added)
	if own != "" && unicode.IsLower(first) && !strings.HasPrefix(added, "iP") || personal().MatchString(added) {
		return line
	}
	return strings.TrimSpace(own)
}

// beginsFooter reports whether a firm's notice runs from the first of some lines to the end of their paragraph.
func beginsFooter(lines []string) bool {
	const fewest, fewestFirst, longest = 10, 4, 30
	end := slices.IndexFunc(lines[:min(len(lines), longest)], func(line string) bool {
		return line == "" || line == cutOut
	})
	if end < 0 {
		end = min(len(lines), longest)
	}
	if end == 0 || len(strings.Fields(lines[0])) < fewestFirst ||
		strings.Contains(lines[0], "/") && !strings.Contains(lines[0], "//") {
		return false
	}
	paragraph := strings.Join(lines[:end], " ")
	return len(strings.Fields(paragraph)) >= fewest && !firstPerson().MatchString(paragraph) &&
		legalWord().MatchString(strings.Join(lines[:min(end, 2)], " ")) &&
		len(legalWord().FindAllString(paragraph, 2)) == 2
}

// isNotice reports whether a line may be a firm's, if it stands where nobody writes: below an answer and its quote.
func isNotice(line string) bool {
	return legalWord().MatchString(line) && !firstPerson().MatchString(line)
}

// runsOn reports whether a line may have been broken only to fit.
func runsOn(line string) bool {
	const wrapped = 55 // mail programs break between here and 78
	last, _ := utf8.DecodeLastRuneInString(line)
	return utf8.RuneCountInString(line) >= wrapped && !strings.ContainsRune(".!?:", last)
}

// visible drops the characters that editors leave in text unseen.
func visible(r rune) rune {
	if unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r) || r == '\ufffc' { // emoji and Persian need those
		return -1
	}
	return r
}
