package letter

import (
	"fmt"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// subject says whose turn it is and the score, the reader's first.
func subject(mail table.Mail) string {
	r, last := mail.Match, mail.Packets[len(mail.Packets)-1]
	reader := mail.Reader
	var text string
	switch {
	case last.Kind == packet.RemoteStart:
		text = "Please start " + render.A(render.Rules(last.Terms.Rules))
	case last.Kind == packet.Claim:
		text = "You lost by forfeit"
	case last.Kind == packet.Quit || r.Quit != nil:
		text = "The match is off"
	case !r.Begun() && r.Len() > 0 && !mail.IsChat():
		text = "Invitation to " + render.A(render.Rules(r.Terms().Rules))
	case !r.Begun():
		text = "Backgammon"
	default:
		text = turn(&r.Match.State, reader, r.Writer() == reader) + ", " + score(&r.Match.State, reader)
	}
	if mail.IsChat() {
		text = "A message. " + text
	}
	return fmt.Sprintf("[ldb] %s (match %s)", text, r.ID.Short())
}

func turn(s *match.State, reader match.Seat, readersTurn bool) string {
	switch {
	case s.Phase == match.Over && s.Score[reader] > s.Score[reader.Other()]:
		return "You won"
	case s.Phase == match.Over:
		return "You lost"
	case s.Phase == match.Opening && s.Score == [2]int{}:
		return "Accepted"
	case s.Phase == match.Opening:
		return "Next game"
	case !readersTurn:
		return "Your opponent's turn"
	case s.Phase == match.Doubled:
		return "Your turn: take or pass"
	}
	return "Your turn"
}

func score(s *match.State, reader match.Seat) string {
	return tell.Score(&table.Summary{Result: table.Result{
		Terms: packet.Terms{Rules: s.Rules}, Score: [2]int{s.Score[reader], s.Score[reader.Other()]},
	}})
}
