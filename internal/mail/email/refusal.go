package email

import (
	"slices"
	"strings"

	"ldb/internal/base/plain"
)

var (
	enhancedCode = plain.Pattern(`\b[45]\.\d{1,3}\.\d{1,3}\b`)
	// The codes of RFC 3463 and 7505 for a bad address or mailbox. Those for a bad sender stand among them.
	recipientCode  = plain.Pattern(`^5\.(1\.(1|2|3|6|10)|2\.[12]|4\.4)$`)
	recipientWords = plain.Pattern(`(?i)(unknown|no such|invalid) (user|recipient|mailbox)|` +
		`(user|recipient|mailbox) (is )?(unknown|not found|does not exist|disabled)`)
	senderWords = plain.Pattern(`(?i)\bsender\b|\brelay`)
)

// BlamesRecipient reports whether a server's refusal is plainly about the recipient's address or mailbox.
// It may hold several codes, as a report has its own beside the server's.
func BlamesRecipient(reply string) bool {
	codes := slices.DeleteFunc(enhancedCode().FindAllString(reply, -1), func(code string) bool {
		return code == "5.0.0" || code == "5.1.0" // these say nothing
	})
	if len(codes) == 0 {
		return recipientWords().MatchString(reply) && !senderWords().MatchString(reply)
	}
	return slices.ContainsFunc(codes, recipientCode().MatchString) &&
		!strings.Contains(strings.ToLower(reply), "sender")
}

var limitWords = plain.Pattern(`(?i)\b5\.4\.5\b|sending (limit|quota)`)

// BlamesOurLimit reports whether a refusal says that the sender's account has sent too much.
func BlamesOurLimit(reply string) bool { return limitWords().MatchString(reply) }
