// Package email is the form of a mail: what ldb writes, and where the header of any mail ends.
package email

import (
	"time"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
)

// A Message is one mail to one person.
type Message struct {
	FromName    string
	From, To    plain.Address
	Subject     string
	Date        time.Time
	ID          string // without angle brackets
	Thread      string // the ID that every message of the conversation refers to
	Marker      string // another ID to refer to, which a reply will repeat; may be empty
	Automatic   bool
	Unsubscribe string // a mailto: link, on mail that goes to many
	Trace       string // from which a restored store can rebuild the match; may be empty
	Language    lang.Code
	Text        string
	HTML        string // the same for the eye; if empty, the text in a fixed font
	Pictures    []File // that the HTML shows, each as "cid:" and its name
	Files       []File // attached
}

// A File travels with a message.
type File struct {
	Name, MediaType string
	Data            []byte
}

// TraceHeader holds a message's Trace.
const TraceHeader = "X-Ldb-Trace"

// OwnHeader marks the mail that ldb has written, so that it is never taken for a reply.
const OwnHeader = "X-Ldb-Sent"
