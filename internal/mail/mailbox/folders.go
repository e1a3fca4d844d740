package mailbox

import (
	"context"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
)

// What folders are called where nothing else tells their use.
var (
	junkNames    = []string{"junk", "spam", "junk e-mail", "junk email", "junk mail", "bulk", "bulk mail"}
	sentNames    = []string{"sent", "sent items", "sent mail", "sent messages"}
	archiveNames = []string{"archive", "archives", "all mail"}
)

// Folders logs in and returns the folders in which a move may end up: the
// inbox, all mail or else the archive and what was sent, and junk.
func (f IMAP) Folders(ctx context.Context) (names []string, err error) {
	err = f.session(ctx, nil, func(s imapSession) error {
		list, err := s.list("*")
		list = slices.DeleteFunc(list, func(d *imap.ListData) bool {
			return slices.Contains(d.Attrs, imap.MailboxAttrNoSelect)
		})
		names = slices.Concat([]string{"INBOX"},
			folderFor(list, archiveNames, imap.MailboxAttrAll, imap.MailboxAttrArchive),
			folderFor(list, junkNames, imap.MailboxAttrJunk))
		if len(folderFor(list, nil, imap.MailboxAttrAll)) == 0 { // a restore is rebuilt from it
			names = append(names, folderFor(list, sentNames, imap.MailboxAttrSent)...)
		}
		return err
	})
	return names, err
}

// list returns the folders that fit a pattern, with the marks of their uses.
func (s imapSession) list(pattern string) ([]*imap.ListData, error) {
	defer s.conn.Step()
	withUses := s.Caps().Has(imap.CapSpecialUse) && s.Caps().Has(imap.CapListExtended)
	return s.List("", pattern, &imap.ListOptions{ReturnSpecialUse: withUses}).Collect()
}

// isMarkedJunk reports whether the server says that the folder is for spam, whatever it is called.
func (f IMAP) isMarkedJunk(s imapSession) bool {
	if strings.EqualFold(f.Server.Folder, "INBOX") {
		return false
	}
	list, _ := s.list(f.Server.Folder) // after a refusal its name decides
	return slices.Contains(folderFor(list, nil, imap.MailboxAttrJunk), f.Server.Folder)
}

// folderFor returns the first folder that is marked for one of some uses, or else those that are named for it.
func folderFor(list []*imap.ListData, usual []string, uses ...imap.MailboxAttr) (names []string) {
	for _, use := range uses {
		if i := slices.IndexFunc(list, func(d *imap.ListData) bool { return slices.Contains(d.Attrs, use) }); i >= 0 {
			return []string{list[i].Mailbox}
		}
	}
	for _, d := range list {
		if slices.Contains(usual, strings.TrimPrefix(strings.ToLower(d.Mailbox), "inbox"+string(d.Delim))) {
			names = append(names, d.Mailbox)
		}
	}
	return names
}

// mayHoldMoves reports whether a Maildir++ folder, such as .Junk, .Sent or .Archive.2025, may hold a move.
func mayHoldMoves(name string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(name), "."), "inbox."), ".")
	return slices.Contains(slices.Concat(junkNames, archiveNames, sentNames), top)
}

// inJunk reports whether a message's place, a path or an IMAP folder, is one for spam.
func inJunk(where string) bool {
	where, _, _ = strings.Cut(strings.ToLower(strings.TrimPrefix(where, imapPlace)), ",")
	names := strings.FieldsFunc(where, func(r rune) bool { return r == '/' || r == '.' || r == '\\' })
	// In a Maildir, the folder's name is followed by cur and the file's.
	if i := max(slices.Index(names, "cur"), slices.Index(names, "new")); i > 0 {
		return slices.Contains(junkNames, names[i-1])
	}
	return slices.ContainsFunc(names[max(0, len(names)-3):], func(name string) bool {
		return slices.Contains(junkNames, name)
	})
}
