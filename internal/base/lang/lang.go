// Package lang is the catalogue of what a guest reads and may write: one file for each language.
//
// Code names a message by its [Key], and a [Code] says it. A [Phrase] is a message that
// is kept, or returned as an error, before anyone knows who will read it.
package lang

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"gopkg.in/ini.v1"
)

// A Code names a language, as "de" does. The zero value speaks English.
type Code string

// English is the language of the screen, and of whatever another lacks.
const English Code = "en"

// A Key names a message by its section and its name in a language's file: "story.moved".
type Key string

//go:embed languages/*.ini
var files embed.FS

// catalogues has each language's messages, which are read when first needed.
var catalogues = func() map[Code]func() map[Key]string {
	all := map[Code]func() map[Key]string{}
	entries, _ := files.ReadDir("languages") // they are built in
	for _, entry := range entries {
		name := entry.Name()
		all[Code(strings.TrimSuffix(name, path.Ext(name)))] = sync.OnceValue(func() map[Key]string { return load(name) })
	}
	return all
}()

func load(name string) map[Key]string {
	data, _ := files.ReadFile("languages/" + name)
	literal := ini.LoadOptions{IgnoreInlineComment: true, PreserveSurroundedQuote: true, KeyValueDelimiters: "="}
	file, err := ini.LoadSources(literal, data)
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err)) // a broken build
	}
	messages := map[Key]string{}
	for _, section := range file.Sections() {
		for _, key := range section.Keys() {
			messages[Key(section.Name()+"."+key.Name())] = key.Value()
		}
	}
	return messages
}

// All returns every language, English first.
func All() []Code {
	var others []Code
	for code := range catalogues {
		if code != English {
			others = append(others, code)
		}
	}
	slices.Sort(others)
	return append([]Code{English}, others...)
}

// Parse reads a language's code, with or without a region, or its own name.
func Parse(text string) (Code, error) {
	locale, _, _ := strings.Cut(text, ".") // as in de_DE.UTF-8
	base, _, _ := language.Make(locale).Raw()
	if code := Code(base.String()); catalogues[code] != nil {
		return code, nil
	}
	var choices []string
	for _, code := range All() {
		if Unaccented(text) == Unaccented(code.Name()) {
			return code, nil
		}
		choices = append(choices, fmt.Sprintf("%s (%s)", code, code.Name()))
	}
	return "", fmt.Errorf("%q is not a language of ldb: choose %s", text, strings.Join(choices, ", "))
}

// String returns the code for a header or a page.
func (c Code) String() string {
	if catalogues[c] == nil {
		return string(English)
	}
	return string(c)
}

// Messages returns all of a language's, as its file has them. The caller must not change them.
func (c Code) Messages() map[Key]string { return catalogues[Code(c.String())]() }

func (c Code) text(key Key) string { return cmp.Or(c.Messages()[key], English.Messages()[key]) }

// Name returns what a language calls itself.
func (c Code) Name() string { return c.text("language.name") }

// Direction returns "ltr" or "rtl", as HTML has it.
func (c Code) Direction() string { return c.text("language.direction") }

// List returns the entries of a message that is a list.
func (c Code) List(key Key) (entries []string) {
	isComma := func(r rune) bool { return r == ',' || string(r) == c.text("language.comma") }
	for entry := range strings.FieldsFuncSeq(c.text(key), isComma) {
		entries = append(entries, strings.TrimSpace(entry))
	}
	return entries
}
