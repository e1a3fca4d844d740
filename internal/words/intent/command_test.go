package intent

import (
	"regexp"
	"strings"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

func viewAt(state table.State, roll board.Roll) *table.View {
	v := &table.View{Match: match.New(match.Rules{})}
	v.State, v.Match.Roll = state, roll
	return v
}

// read returns what a reply does in a state, or why it does nothing.
func read(v *table.View, text string) string {
	return outcome(v, visit.Reply{Lines: strings.Split(text, "\n")})
}

func outcome(v *table.View, r visit.Reply) string {
	found, err := findAnswer(question{state: v.State, game: &v.Match}, commandsOf(r))
	switch {
	case err != nil:
		return "error: " + err.Error()
	case found.proposal != "":
		return "asks: " + found.proposal
	case found.loss.Way == visit.Concede:
		return "resign " + found.loss.Stake.String()
	case found.loss.Way == visit.Decline:
		return "asks first"
	}
	return strings.TrimSpace(string(found.action.Verb) + " " + found.action.Play)
}

func TestPlaysAsPeopleAndPhonesWriteThem(t *testing.T) {
	v := viewAt(table.ToMove, board.Roll{6, 1})
	for _, text := range []string{
		"13/7 8/7", "13/7, 8/7.", "13-7 8-7", "13—7 8–7!", "13 / 7 and 8 / 7", "１３／７ ８／７", "13 to 7, 8 to 7", "13→7 8->7", "“13/7 8/7”", "*13/7 8/7*",
		"I play 13/7 8/7", "MY MOVE: 13/7 8/7", "6-1: 13/7 8/7", "6-1\n13/7 8/7", "13/7\n8/7", "13/7 8/7\n13/7 8/7", "12/18 17/18", "13/7 8/7 🙂",
		"Hi Alice,\n13/7 8/7. Your turn!\nYes, it rained.\nNo\nGus\n555-1234\n2026-12-25", "13/7 8/7 - good luck",
		"Hi Ann, 13/7 8/7", "13/7 8/7\n10-12 High Street\n24/7 support: 0800 123", "13/7 8/7\nYour 8/5 6/5 was nice",
		"Nice roll! 13/7 8/7 please", "Good one, 13/7 8/7", "OK, I'll go with 13/7 and then 8/7, thanks",
		"from 13 to 7 and from 8 to 7", "13/7 8/7\nIs the weather good?", "Sorry for the slow reply. 13/7 8/7", "١٣/٧ ٨/٧",
		"Hi Alice\n13/7 8/7\nSee you on Sunday", "Nice roll\n13/7 8/7",
		"Move one checker from 13 to 7, then another from 8 to the 7",
		"13/7 8/7\nOkafor Locks, open\n24/7", "Let me think.\n13/7 8/7",
		"We only got back from the lakes last night, hence the silence\t13/7 8/7", "13/7 8/7\nUnsubscribe",
	} {
		if got := read(v, text); got != "play 13/7 8/7" {
			t.Errorf("%q: %s", text, got)
		}
	}
	if got := read(viewAt(table.ToMove, board.Roll{4, 4}), "13/9 x2, 8/4(2)"); got != "play 13/9 13/9 8/4 8/4" {
		t.Error(got)
	}
}

func TestAPlayAmongOtherWordsIsAskedAbout(t *testing.T) {
	v := viewAt(table.ToMove, board.Roll{6, 1})
	asked := question{state: v.State, game: &v.Match, proposed: "13/7 8/7"}
	for _, text := range []string{
		"13/7 8/7?",
		"13/7 8/7 was what I wanted",
		"13/7 8/7. Or maybe not, let me think",
		"13/7 8/7\nNo wait, ignore that",
		"13/7 8/7, right?",
		"If I play\n13/7 8/7\ncan you hit me?",
		"13/7 8/7\nStop!",
		"I thought of 13/7 8/7",
		"I was going to play 13/7 8/7 but I am not sure yet",
		"For a long while on the train this morning I thought about\t13/7 8/7",
		"13/7 8/7, but I may change it",
		"Last time, 13/7 8/7",
		"13/7 8/7\nScrap that",
		"My brother says\n13/7 8/7\nis best",
		"Do not play this:\n13/7 8/7",
	} {
		if got := read(v, text); got != "asks: 13/7 8/7" {
			t.Errorf("%q: %s", text, got)
		}
	}
	for _, text := range []string{"yes", "Hi Ann,\n13/7 8/7\nOops, my app adds this"} {
		found, err := findAnswer(asked, commandsOf(visit.Reply{Lines: strings.Split(text, "\n")}))
		if found.action.Play != "13/7 8/7" {
			t.Errorf("%q does not confirm: %v", text, err)
		}
	}
}

func TestNoPlayIsGuessed(t *testing.T) {
	v := viewAt(table.ToMove, board.Roll{6, 1})
	for text, want := range map[string]string{
		"Your move, 6-1 to play.":    "no line of it is a play",
		"13/7":                       "every die",
		"13/7 13/12":                 "12 is blocked",
		"13/7 8/7 or 24/18 24/23":    "not only a play",
		"13/7 8/7\n24/18 24/23":      "cannot be played",
		"13/7 8/7\nI also like 13/6": "two plays",
		"13/7 8/7\n13/12":            "cannot be played",
		"make my bar point":          "no line of it is a play",
		"13/7 8/7\nresign":           "says both",
		"double":                     "once you have seen your roll",
		"pass":                       "does not answer",
	} {
		if got := read(v, text); !strings.HasPrefix(got, "error") || !strings.Contains(got, want) {
			t.Errorf("%q: %s", text, got)
		}
	}
	v = viewAt(table.ToMove, board.Roll{2, 1})
	v.Match.Position, _ = board.NewPosition(board.Side{20: 1, 8: 1}, board.Side{1: 2})
	if got := read(v, "5/8"); !strings.Contains(got, "could mean 8/5 or 20/17") {
		t.Error(got)
	}
}

func TestWhatCostsPointsStandsAlone(t *testing.T) {
	const nothing, asks, asksFirst = "error", "asks", "asks first"
	for state, cases := range map[table.State]map[string]string{
		table.Invited: {
			"YES": "accept", "Yes, I accept!": "accept", "yes 👍": "accept", "Sure!": "accept", "Yes! Can't wait": "accept", "Hi Ann, yes!": "accept", "Yes, why not": "accept",
			"OK, who is this?": nothing, "Sure, next month": nothing, "Yes please. See you Sunday": "accept",
			"Yes, see you there": "accept", "Sounds fun, I'm in": "accept", "Thanks for asking! I'd love to": "accept",
			"Sounds fun, but not now": nothing, "Sounds good?": nothing,
			"I'm in Spain": nothing, "Sounds fun. Sadly I am busy": nothing, "No.": "decline", "no thanks": "decline",
			"No idea how this works": nothing, "Yes, but not now": nothing, "yes?": nothing, "yesterday": nothing,
		},
		table.Doubled: {
			"take": "accept", "I'll take it!": "accept", "Yes, I accept!": "accept", "Take. Nice cube": asks, "yes": "accept",
			"pass": "decline", "Drop.": "decline", "I pass": "decline", "no": "asks first",
			"no way I lose this": nothing, "Pass the salt": asksFirst, "No, I take": asks, "Take care": nothing, "OK": nothing, "drop me a line": asksFirst,
			"Ok I take": "accept", "I take, no problem": asks, "No!\nSo unfair. I will take it though": asksFirst, "No...\nlet me think": asksFirst,
			"Yes, that is too much for me": nothing, "Yes, I pass": asksFirst, "take\nno": nothing, "Should I pass?": asksFirst, "pass?": asksFirst,
			"take\nActually, I beaver instead": asks, "pass\nOn second thought I'd better take": asksFirst, "take\nSorry, I changed my mind": asks,
			"pass\nTake care, Gus": "decline", "take\nThat was an easy take": asks, "I take the beaver": "accept", "yes\nactually, no": asks,
		},
		table.ToRoll: {
			"Roll!": "roll", "no double": "roll", "DOUBLE": "double", "I double.": "double", "Double sixes please": asks, "yes": nothing, "no": nothing,
			"resign": "resign single", "I concede a gammon": "resign gammon", "I will never resign": nothing,
			"double\nsorry, I meant roll": asks, "roll\nI'll double instead": asks, "double\nThat was a lucky roll": asks,
		},
	} {
		for text, want := range cases {
			if got, _, _ := strings.Cut(read(viewAt(state, board.Roll{}), text), ":"); got != want {
				t.Errorf("%s, %q: %s", state, text, got)
			}
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for _, seed := range []string{"13/7 8/7", "6-1\nI play 13 to 7 x2. Yes", "Yes, I accept!", "bar/20*(2)", "resign gammon"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v := viewAt(table.ToMove, board.Roll{6, 1})
		if written, ok := strings.CutPrefix(read(v, text), "play "); ok {
			if _, err := board.ParsePlay(v.Match.Position, v.Match.Roll, written); err != nil {
				t.Errorf("%q gives the illegal %s", text, written)
			}
		}
		if read(viewAt(table.Doubled, board.Roll{}), text) == "decline" && !regexp.MustCompile(`no|pass|drop|decline`).MatchString(normal(text)) {
			t.Errorf("%q passes a double", text)
		}
	})
}
