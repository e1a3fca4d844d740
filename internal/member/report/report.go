// Package report is what a club tells a member's ldb, for the club page of the screen.
package report

import (
	"encoding/json"
	"fmt"
	"strconv"

	"ldb/internal/game/board"
)

// A Report is a club as one member sees it.
type Report struct {
	Name    string   `json:"name"`   // the member's
	Rating  int      `json:"rating"` // likewise
	Seeks   []Seek   `json:"seeks"`
	Events  []Event  `json:"events"`
	Ratings []Player `json:"ratings"` // the best

	RollCall bool `json:"rollcall,omitzero"` // the club asks whether the member's ldb is running
}

// A Seek is a member's wish for a match.
type Seek struct {
	Name    string        `json:"name"`
	Rating  int           `json:"rating"`
	Length  int           `json:"length"`
	Variant board.Variant `json:"variant,omitzero"`
	Mine    bool          `json:"mine,omitzero"`
}

// Wish writes a length and any variant as a command takes them.
func Wish(length int, variant board.Variant) string {
	if variant == board.Standard {
		return strconv.Itoa(length)
	}
	return fmt.Sprint(length, " ", variant)
}

// To writes them for a sentence: "to 5 at nackgammon".
func To(length int, variant board.Variant) string {
	if variant == board.Standard {
		return fmt.Sprint("to ", length)
	}
	return fmt.Sprint("to ", length, " at ", variant)
}

// An Event is a tournament.
type Event struct {
	Name      string   `json:"name"`
	About     string   `json:"about"` // its format, size and state, in words
	Open      bool     `json:"open,omitzero"`
	Entered   bool     `json:"entered,omitzero"`
	Standings []Player `json:"standings,omitzero"` // the leaders
}

// A Player is a line of the ratings or of some standings.
type Player struct {
	Name   string `json:"name"`
	Rating int    `json:"rating,omitzero"`
	Won    int    `json:"won,omitzero"`
	Remark string `json:"remark,omitzero"`
	Lost   int    `json:"lost,omitzero"`
}

// Encode returns the report in at most limit bytes, without the ends of its lists if need be.
func (r Report) Encode(limit int) string {
	for {
		data, _ := json.Marshal(r) // it holds nothing that JSON cannot
		switch {
		case len(data) <= limit:
			return string(data)
		case len(r.Events) > len(r.Seeks)/4:
			r.Events = r.Events[:len(r.Events)-1]
		case len(r.Seeks) > 0:
			r.Seeks = r.Seeks[:len(r.Seeks)-1]
		case len(r.Ratings) > 0:
			r.Ratings = r.Ratings[:len(r.Ratings)-1]
		default:
			return ""
		}
	}
}

// Decode is the inverse of [Report.Encode]. What cannot be read is an empty report.
func Decode(text string) (r Report) {
	if json.Unmarshal([]byte(text), &r) != nil {
		return Report{}
	}
	return r
}
