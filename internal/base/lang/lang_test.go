package lang

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func isForm(key Key) bool { return strings.Count(string(key), ".") == 2 }

func general(key Key) Key {
	if isForm(key) {
		return key[:strings.LastIndex(string(key), ".")]
	}
	return key
}

func argumentsOf(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder().FindAllString(text, -1))))
}

func TestEachLanguageHasEveryMessageWithTheSameArguments(t *testing.T) {
	for _, code := range All() {
		for key := range English.Messages() {
			if code.Messages()[general(key)] == "" {
				t.Errorf("%s lacks %s", code, key)
			}
		}
		for key, text := range code.Messages() {
			if isForm(key) && strings.Contains(English.text(general(key)), "{n}") { // a form may spell its number
				text += "{n}"
			}
			english, known := English.Messages()[general(key)]
			if got, want := argumentsOf(text), argumentsOf(english); !known || !slices.Equal(got, want) {
				t.Errorf("%s: %s has %v, want %v", code, key, got, want)
			}
		}
		if len(code.List("date.weekdays")) != 7 || len(code.List("date.months")) != 12 {
			t.Errorf("%s lacks a day or a month", code)
		}
	}
}

// The compiler cannot see that a key is mistyped, or a message unused.
func TestTheSourceAndTheCatalogueNameTheSameMessages(t *testing.T) {
	sections, named := map[string]bool{}, map[Key]bool{}
	for key := range English.Messages() {
		section, _, _ := strings.Cut(string(key), ".")
		sections[section] = true
	}
	literal, source := regexp.MustCompile(`"([a-z]+)\.([a-z-]*)"`), os.DirFS("../..")
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") || path.Ext(name) == ".bin" {
			return err
		}
		text, err := fs.ReadFile(source, name)
		for _, m := range literal.FindAllStringSubmatch(string(text), -1) {
			if isFile := slices.Contains([]string{"js", "css", "html", "png"}, m[2]); sections[m[1]] && !isFile {
				named[Key(m[1]+"."+m[2])] = true
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	isPrefix := func(key Key) bool { return strings.HasSuffix(string(key), ".") || strings.HasSuffix(string(key), "-") }
	unused := maps.Clone(English.Messages())
	for name := range named {
		if !isPrefix(name) && English.text(name) == "" {
			t.Errorf("there is no message %s", name)
		}
		maps.DeleteFunc(unused, func(key Key, _ string) bool {
			return general(key) == name || general(key) == name+"-you" ||
				isPrefix(name) && strings.HasPrefix(string(key), string(name))
		})
	}
	for key := range unused {
		t.Errorf("nothing says %s", key)
	}
}

func TestANumberChoosesTheForm(t *testing.T) {
	for want, got := range map[string]string{
		"1 pip": English.Say("board.pips", N(1)), "0 pips": English.Say("board.pips", N(0)),
		"0 pip":        Code("fr").Say("board.pips", N(0)),
		"{n} twice":    English.Say("move.times", Text("move", "{n}"), N(2)),
		"x 5 times":    Code("").Say("move.times", Text("move", "x"), N(5)),
		"x four times": Code("tlh").Say("move.times", Text("move", "x"), N(4)),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAPhraseIsSaidLaterAndOldTextAsItIs(t *testing.T) {
	blocked := Of("problem.blocked", Number("point", 7))
	p := Of("problem.illegal", Text("play", string(blocked)+"&"), Text("roll", "6-1"), Part("why", blocked))
	if want := string(blocked) + "& cannot be played with 6-1: point 7 is blocked"; p.Error() != want {
		t.Errorf("got %q", p.Error())
	}
	if got := Explain(fmt.Errorf("wrapped: %w", p)).In("de"); !strings.HasSuffix(got, blocked.In("de")) {
		t.Errorf("got %q", got)
	}
	if old := `"is it 100%?" does not answer this question`; Phrase(old).In("de") != old {
		t.Errorf("got %q", Phrase(old).In("de"))
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]Code{
		"de": "de", "DE": "de", "de-AT": "de", "de_DE.UTF-8": "de", "francais": "fr", "TÜRKÇE": "tr", "日本語": "ja",
		"ΕΛΛΗΝΙΚΑ": "el", "": "", "und": "", "it": "", "../en": "",
	} {
		if got, err := Parse(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: %q, %v", text, got, err)
		}
	}
}
