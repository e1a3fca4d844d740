package client

import (
	"cmp"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
)

// Language returns that of the ordinary mail with an address.
func (s *Snapshot) Language(address plain.Address) lang.Code {
	var chosen lang.Code
	if person := s.people.ByAddress(address); person != nil {
		chosen = person.Language
	}
	return cmp.Or(chosen, s.client.policy.Language, lang.English)
}

// Language is [Snapshot.Language] outside any match.
func (c *Client) Language(address plain.Address) lang.Code {
	s, err := c.begin()
	if err != nil { // whatever is done with the mail will report that
		return lang.English
	}
	return s.Language(address)
}

// Speak has all ordinary mail to an address go in a language. That is saved at once, before the match.
func (t *Tx) Speak(address plain.Address, code lang.Code) error {
	if err := t.people.SetLanguage(address, code); err != nil {
		return err
	}
	return t.client.store.SavePeople(t.people)
}

// KeepLanguage is [Tx.Speak] for a choice that was made before, and may have been lost.
func (t *Tx) KeepLanguage(address plain.Address, code lang.Code) error {
	if code == "" || code == t.Language(address) {
		return nil
	}
	return t.Speak(address, code)
}
