package packet

import (
	"fmt"
	"strconv"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// A DiceMode says how much mail is spent on hiding the dice.
type DiceMode string

// The dice modes, as packets spell them.
const (
	// Coin lets the mover hold back the next roll, and has a coin decide whether a roll outlives a taken double.
	Coin DiceMode = "coin"
	// Strict holds back every roll before which its player could double.
	Strict DiceMode = "strict"
	// Peekable is Coin without either. Matches that began with it go on, and no new one begins.
	Peekable DiceMode = "quick"
)

// Name returns what people call a mode.
func (m DiceMode) Name() string {
	if m == Coin {
		return "quick"
	}
	return string(m)
}

// ParseDiceMode reads "quick" or "strict".
func ParseDiceMode(s string) (DiceMode, error) {
	for _, mode := range []DiceMode{Coin, Strict} {
		if s == mode.Name() {
			return mode, nil
		}
	}
	return "", fmt.Errorf("%q is not a dice mode: choose quick or strict", s)
}

// Terms are what an invitation proposes. Rules.AutoDoubles is not among them:
// each player states a limit of their own.
type Terms struct {
	match.Rules
	Permanent bool     `json:"permanent,omitzero"`
	Dice      DiceMode `json:"dice"`
}

// Renewed returns the terms on which a new match continues these.
func (t Terms) Renewed() Terms {
	if t.Dice == Peekable {
		t.Dice = Coin
	}
	return t
}

type option struct {
	word string
	set  *bool
}

func (t *Terms) options() []option {
	return []option{
		{"crawford", &t.Crawford}, {"jacoby", &t.Jacoby}, {"european", &t.European}, {"permanent", &t.Permanent},
		{"beavers", &t.Beavers},
	}
}

// String returns the terms as a packet holds them.
func (t Terms) String() string {
	if t == (Terms{}) {
		return ""
	}
	words := []string{"length:" + strconv.Itoa(t.Length), "dice:" + string(t.Dice)}
	for _, o := range t.options() {
		if *o.set {
			words = append(words, o.word)
		}
	}
	if t.Variant != board.Standard {
		words = append(words, "variant:"+t.Variant.String())
	}
	return strings.Join(words, " ")
}

func parseTerms(s string) (t Terms, err error) {
	for word := range strings.SplitSeq(s, " ") {
		known := false
		switch name, value, _ := strings.Cut(word, ":"); name {
		case "length":
			t.Length, err = number(value, match.MaxLength)
			known = err == nil
		case "variant":
			t.Variant, err = board.ParseVariant(value)
			known = err == nil
		case "dice":
			t.Dice = DiceMode(value)
			known = t.Dice == Coin || t.Dice == Strict || t.Dice == Peekable
		}
		for _, o := range t.options() {
			if word == o.word {
				*o.set, known = true, true
			}
		}
		if !known {
			return Terms{}, fmt.Errorf("%w: it has the term %q", ErrNewer, word)
		}
	}
	if t.Dice == "" {
		return Terms{}, fmt.Errorf("no dice mode in %q", s)
	}
	if t.Beavers && t.Length > 0 {
		return Terms{}, fmt.Errorf("beavers are for money games, unlike %q", s)
	}
	return t, nil
}
