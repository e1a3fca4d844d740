package command

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"ldb/internal/club/book"
	"ldb/internal/club/roster"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/seal"
)

// A Copy is an organiser's command as the club mails it to itself, so that a restore finds every input in the mail.
type Copy struct {
	Text   string          `json:"text"`
	People []roster.Person `json:"people,omitzero"` // of an invitation, whose file may be gone by then
	Time   time.Time       `json:"time"`

	// Where it stands in the ledger. Mail that lay unread when it was given is taken after it.
	Entry   int          `json:"entry"`
	After   book.Handled `json:"after,omitzero"` // the last command of a member before it
	Packets int          `json:"packets"`        // that all matches had by then
	Founded time.Time    `json:"founded"`

	// Crowded says that its mail had to wait for the day's limit. Taking it again then sends that mail, since
	// twice is better than never.
	Crowded bool `json:"crowded,omitzero"`
}

// CopySubject is that of a copy's mail.
const CopySubject = "[ldb] The club's copy of a command"

const copyMark = "Signed copy:\n"

// maxCopied is how many people of a roster go into one copy, which keeps its mail small.
const maxCopied = 500

// Filings returns the facts that note a command, which is given now and has some facts, and mail its copies.
func (it Interpreter) Filings(text string, people []roster.Person, facts []book.Fact) (filings []book.Fact) {
	for first := 0; first == 0 || first < len(people); first += maxCopied {
		c := it.CopyOf(text, people[first:min(first+maxCopied, len(people))])
		c.Crowded = it.MailAfter(facts) >= it.Settings.SendLimit
		filings = append(filings, it.Filing(c)...)
	}
	return filings
}

// CopyOf returns the copy of a command that is given now.
func (it Interpreter) CopyOf(text string, people []roster.Person) *Copy {
	return &Copy{
		Text: text, People: people, Time: it.Now(),
		Entry: it.Entries, After: it.LastHandled, Packets: it.Packets, Founded: it.Founded,
	}
}

func (c *Copy) bytes() []byte {
	data, _ := json.Marshal(c) // it holds nothing that JSON cannot
	return data
}

// ID tells a command from all others, however often its copy is read.
func (c *Copy) ID() string {
	sum := sha256.Sum256(c.bytes())
	return hex.EncodeToString(sum[:8])
}

func copyKey(club exchange.Identity) [32]byte { return club.Derive("copies of commands").Dice }

// Filing returns the facts that note a command as carried out, and mail its copy.
func (it Interpreter) Filing(c *Copy) []book.Fact {
	const width = 72
	var signed strings.Builder
	for line := range slices.Chunk([]byte(seal.Wrap(copyKey(it.Identity), c.bytes())), width) {
		signed.WriteString(string(line) + "\n")
	}
	text := copyMark + signed.String() + "."
	return []book.Fact{
		book.Commanded{ID: c.ID()},
		book.Wrote{Letter: book.Letter{Kind: book.CopyLetter, To: it.Settings.Address, Text: text}},
	}
}

// ReadCopy returns the copy in a mail's text, or nil unless a club has signed it.
func ReadCopy(club exchange.Identity, text string) *Copy {
	_, rest, _ := strings.Cut(text, strings.TrimSpace(copyMark))
	signed, _, _ := strings.Cut(rest, ".")
	var c Copy
	if json.Unmarshal(seal.Unwrap(copyKey(club), signed), &c) != nil {
		return nil
	}
	return &c
}
