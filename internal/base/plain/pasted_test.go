package plain

import "testing"

func TestAnAddressIsTakenAsItIsPasted(t *testing.T) {
	for text, want := range map[string]string{
		" bob@example.org ": "|bob@example.org", "Bob Brown <bob@example.org>": "Bob Brown|bob@example.org",
		`"Brown, Bob" <bob@example.org>,`: "Brown, Bob|bob@example.org", "<bob@example.org>": "|bob@example.org",
		"MAILTO:bob%2Bbg@example.org?subject=hi":  "|bob+bg@example.org",
		"bob@example.org<mailto:bob@example.org>": "|bob@example.org",
		"ann@example.org, Bob <bob@example.org>":  "|", "mailto:-x@example.org": "|", "Bob <>": "Bob|",
	} {
		name, address, err := ParsePasted(text)
		if got := name + "|" + string(address); got != want || (err == nil) != (address != "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}
