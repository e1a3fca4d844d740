package intent

import (
	"strings"
	"testing"

	"ldb/internal/base/lang"
	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

func readIn(code lang.Code, v *table.View, text string) string {
	return outcome(v, visit.Reply{Lines: strings.Split(text, "\n"), Language: code})
}

func TestEachWordOfALanguageMeansOneThing(t *testing.T) {
	for _, code := range lang.All() {
		for _, from := range []lang.Code{code, lang.English} {
			for list, want := range wordLists {
				for _, word := range from.List(list) {
					got := tongueOf(code).understand(word + "!")
					if got.kind != want.kind || got.kind == resign && got.stake != want.stake {
						t.Errorf("in %s, %q of %s is read as %d", code, word, list, got.kind)
					}
				}
			}
		}
		for _, other := range lang.All() {
			if got := tongueOf(code).understand(other.Name()); got.language != other {
				t.Errorf("in %s, %s chooses %q", code, other.Name(), got.language)
			}
		}
	}
}

func TestWhatCostsPointsCountsOnlyInTheGuestsOwnLanguage(t *testing.T) {
	v := viewAt(table.Doubled, board.Roll{})
	for _, c := range []struct {
		code       lang.Code
		text, want string
	}{
		{"tr", "Pas", "decline"}, {"fr", "Pas", "error"}, {"en", "pas", "error"}, {"fr", "pass", "decline"},
		{"fr", "Je passe.\nMerci", "decline"}, {"de", "Ja", "accept"}, {"en", "Ja", "error"},
		{"tr", "pas mı geçsem acaba", "asks first"}, {"el", "ΠΑΣΟ", "decline"}, {"el", "πάσο;", "asks first"},
		{"es", "¿Paso?", "asks first"}, {"ja", "「パス」。", "decline"}, {"ja", "バス", "error"},
		{"ja", "パス？", "asks first"}, {"fa", "خير", "asks first"},
	} {
		if got := readIn(c.code, v, c.text); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s %q: %s, want %s", c.code, c.text, got, c.want)
		}
	}
	for _, yes := range []string{"Ja", "Ja, gerne!", "Oui", "はい"} {
		if got := readIn("de", viewAt(table.Invited, board.Roll{}), yes); got != "accept" {
			t.Errorf("%q: %s", yes, got)
		}
	}
}

func TestAPlayIsReadAsItsMailWordsIt(t *testing.T) {
	for _, code := range lang.All() {
		for _, roll := range board.Rolls() {
			v := viewAt(table.ToMove, roll)
			v.Match.Position.Mine[board.Bar], v.Match.Position.Mine[24] = 1, 1
			v.Match.Position.Theirs[4], v.Match.Position.Theirs[8] = 1, 2
			for _, p := range v.Match.Position.Plays(nil, roll) {
				text := render.Viewpoint{Language: code}.Moves(0, p.Moves())
				got, _ := strings.CutPrefix(readIn(code, v, text), "play ")
				if read, err := board.ParsePlay(v.Match.Position, roll, got); err != nil || read.Result != p.Result {
					t.Fatalf("%s: %q is read as %s", code, text, got)
				}
			}
		}
		v := viewAt(table.ToMove, board.Roll{6, 1})
		for _, text := range []string{"13/7 8/7\n" + code.List("word.retraction")[0], "13/7 8/7" + code.Say("language.question-mark")} {
			if got := readIn(code, v, text); got != "asks: 13/7 8/7" {
				t.Errorf("%s %q: %s", code, text, got)
			}
		}
	}
}

func TestRepliesInOtherLanguagesAreReadByTheirShape(t *testing.T) {
	const played, asked = "play 13/7 8/7", "asks: 13/7 8/7"
	for _, c := range []struct {
		code       lang.Code
		state      table.State
		text, want string
	}{
		{"fr", table.ToRoll, "Doublé !", "asks: double"}, {"fr", table.Doubled, "Passé.", "asks first"},
		{"es", table.Doubled, "Pasó", "asks first"}, {"es", table.Invited, "si", "accept"},
		{"de", table.Doubled, "Passen\nLieber Annehmen!", "asks"}, {"en", table.Doubled, "Pass\nTake care", "decline"},
		{"ja", table.Doubled, "昨日はパスタを食べました。", "error"}, {"en", table.Invited, "I have no time.\nSi", "error"},
		{"de", table.ToMove, "13/7 8/7\noder soll ich laufen?", asked}, {"fr", table.ToMove, "Que dis-tu de\n13/7 8/7", asked},
		{"tr", table.ToMove, "13→7 8→7\noynasam mı?", asked}, {"ja", table.ToMove, "13→7 8→7\nではなく、別の手", asked},
		{"de", table.ToMove, "13 nach 7 und 8 nach 7\nWie ist das Wetter?", played},
		{"es", table.ToMove, "13 a 7 y 8 a 7", played}, {"el", table.ToMove, "13/7; 8/7", played},
	} {
		if got := readIn(c.code, viewAt(c.state, board.Roll{6, 1}), c.text); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s %q: %s, want %s", c.code, c.text, got, c.want)
		}
	}
}
