package format

import (
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/engine/reason"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// HintJSON is what -hint prints for one position.
type HintJSON struct {
	Plays   []PlayJSON    `json:"plays"`
	Cube    *CubeJSON     `json:"cube,omitzero"`
	Chances *bot.Chances  `json:"chances,omitzero"`
	Scores  []SettingJSON `json:"scores,omitzero"`
	Places  []SettingJSON `json:"places,omitzero"`
	Replies []ReplyJSON   `json:"replies,omitzero"`
	Error   string        `json:"error,omitzero"`
}

// PlayJSON is one of its plays.
type PlayJSON struct {
	Play    string      `json:"play"`
	Result  string      `json:"result"`
	Equity  float32     `json:"equity"`
	Win     float32     `json:"win"`
	Chances bot.Chances `json:"chances"`
	Plies   int         `json:"plies"`
	Trials  int         `json:"trials,omitzero"`
	Turns   int         `json:"turns,omitzero"`
	Margin  float32     `json:"margin,omitzero"`
	Shots   int         `json:"shots"`
	Why     string      `json:"why,omitzero"`
}

// CubeJSON is its cube decision.
type CubeJSON struct {
	Double   bool       `json:"double"`
	Take     bool       `json:"take"`
	NoDouble float32    `json:"nodouble"`
	Taken    float32    `json:"taken"`
	Beaver   bool       `json:"beaver,omitzero"`
	Trials   int        `json:"trials,omitzero"`
	Turns    int        `json:"turns,omitzero"`
	Margins  [2]float32 `json:"margins,omitzero"`
	Why      string     `json:"why,omitzero"`
}

// SettingJSON is the decision at one score, with the cube in one place.
type SettingJSON struct {
	Away     [2]int    `json:"away"` // zero for money
	Crawford bool      `json:"crawford,omitzero"`
	ID       string    `json:"gnubgid"`
	Play     string    `json:"play,omitzero"`
	Cube     *CubeJSON `json:"cube,omitzero"`
}

// ReplyJSON is the opponent's best play of one roll.
type ReplyJSON struct {
	Dice   [2]int  `json:"dice"`
	Ways   int     `json:"ways"`
	Play   string  `json:"play"`
	Equity float32 `json:"equity"`
}

// Settings describes some.
func Settings(settings []coach.Setting) (out []SettingJSON) {
	for _, setting := range settings {
		s := &setting.State
		one := SettingJSON{Crawford: s.CrawfordGame, ID: s.GNUID(s.Turn), Play: setting.Play.String()}
		if s.Length > 0 {
			one.Away = [2]int{s.Length - s.Score[s.Turn], s.Length - s.Score[s.Turn.Other()]}
		}
		if setting.Cube != nil {
			one.Cube = NewCubeJSON(s, *setting.Cube, nil)
		}
		out = append(out, one)
	}
	return out
}

// Replies describes some.
func Replies(replies []bot.Reply) (out []ReplyJSON) {
	for _, r := range replies {
		out = append(out, ReplyJSON{[2]int{int(r.Roll[0]), int(r.Roll[1])}, r.Roll.Ways(), r.String(), r.Equity})
	}
	return out
}

// TellPlays returns some ranked plays with their reasons as JSON, and as lines of text.
func TellPlays(choices []bot.Choice, whys []reason.Why, from board.Position) (plays []PlayJSON, lines []string) {
	if len(choices) == 0 {
		return []PlayJSON{}, []string{"There is no legal move."}
	}
	lines = []string{render.RankedHeading}
	for i, c := range choices {
		plays = append(plays, PlayJSON{
			Play: c.Sorted(from).String(), Result: c.Result.Flip().ID(), Equity: c.Equity,
			Win: c.Chances.Win(), Chances: c.Chances, Plies: c.Plies,
			Trials: c.Trials, Turns: c.Turns, Margin: c.Margin, Shots: c.Result.Shots(), Why: whys[i].String(),
		})
		lines = append(lines, coach.Row(choices, i, board.Down))
		const indent, width = "      ", 72
		for _, line := range render.Wrap(whys[i].String(), width) {
			lines = append(lines, indent+line)
		}
	}
	return plays, lines
}

// NewCubeJSON describes a verdict on the cube.
func NewCubeJSON(s *match.State, v bot.CubeVerdict, why reason.Why) *CubeJSON {
	answer := bot.BestAnswer(v.Answers(s))
	return &CubeJSON{
		Double: v.ShouldDouble(), Take: answer != match.Drop, NoDouble: v.NoDouble, Taken: v.Take,
		Beaver: answer == match.Beaver, Trials: v.Trials, Turns: v.Turns, Margins: v.Margins, Why: why.String(),
	}
}
