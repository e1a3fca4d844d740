package lang

import (
	"errors"
	"net/url"
	"strings"
)

// A Phrase is a key with its arguments, written like a URL's query so that it can be stored and compared.
// Any other text is a phrase too, which is the same in every language.
type Phrase string

// nestedMark begins the name of an argument that is itself a phrase.
const nestedMark = "@"

// Of returns a message as a phrase.
func Of(key Key, args ...Arg) Phrase {
	values := url.Values{}
	for _, arg := range args {
		if arg.nested {
			arg.name = nestedMark + arg.name
		}
		values.Add(arg.name, arg.value)
	}
	return Phrase(string(key) + "?" + values.Encode())
}

// In says a phrase in a language.
func (p Phrase) In(c Code) string {
	key, query, _ := strings.Cut(string(p), "?")
	values, err := url.ParseQuery(query)
	if err != nil || c.text(Key(key)) == "" {
		return string(p)
	}
	var args []Arg
	for marked := range values {
		name, nested := strings.CutPrefix(marked, nestedMark)
		args = append(args, Arg{name: name, value: values.Get(marked), nested: nested})
	}
	return c.Say(Key(key), args...)
}

// Error says it in English.
func (p Phrase) Error() string { return p.In(English) }

// Explain returns the phrase that an error holds, or else its text.
func Explain(err error) Phrase {
	if p, ok := errors.AsType[Phrase](err); ok {
		return p
	}
	return Phrase(err.Error())
}
