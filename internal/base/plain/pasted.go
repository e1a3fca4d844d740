package plain

import (
	"net/url"
	"strings"
)

var namedAddress = Pattern(`^([^<>]*)<([^<>]*)>[ ,;.]*$`)

// ParsePasted reads an address as people paste one, like "Bob <bob@example.org>" or a mailto: link.
// The name is empty if none comes with it.
func ParsePasted(text string) (name string, address Address, err error) {
	text = strings.TrimSpace(Line(text))
	if parts := namedAddress().FindStringSubmatch(text); parts != nil {
		name, text = strings.Trim(parts[1], ` "'`), strings.TrimSpace(parts[2])
	}
	if link, err := url.Parse(text); err == nil && link.Scheme == "mailto" {
		text, _ = url.PathUnescape(strings.TrimSpace(link.Opaque)) // a bad escape leaves nothing, which is refused
	}
	if strings.Contains(name, "@") { // the address again, or a list of several
		if !strings.EqualFold(name, text) {
			text = name + ", " + text
		}
		name = ""
	}
	address, err = ParseAddress(text)
	return name, address, err
}

// PastedAddress is [ParsePasted] where a name is of no use.
func PastedAddress(text string) (Address, error) {
	_, address, err := ParsePasted(text)
	return address, err
}
