package tell

import (
	"fmt"
	"time"

	"ldb/internal/config"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// Terms tells some terms.
func Terms(t packet.Terms) string {
	text := render.Rules(t.Rules)
	if t.Permanent {
		text += ", permanent"
	}
	if t.Dice == "" {
		return text
	}
	if t.Beavers {
		return text + ", " + string(t.Dice) + " dice"
	}
	return text + " with " + string(t.Dice) + " dice"
}

// Standing tells in a few words whose turn it is.
func Standing(s *store.Summary) string {
	switch {
	case s.Left == store.Us && s.Club.Address != "":
		return "you forfeited"
	case s.Left == store.Them && s.Club.Address != "":
		return "won by forfeit"
	case s.Left == store.Us:
		return "you left"
	case s.Left == store.Them:
		return "they left"
	case s.Deleted:
		return "deleted"
	case s.Abandoned:
		return "abandoned"
	case s.State == store.Over && s.Score[0] > s.Score[1]:
		return "you won"
	case s.Gap:
		return "mail missing"
	case s.State == store.Invited && s.Packets == 0 && s.Club.Address == "":
		return "remote start"
	case s.State == store.Waiting && s.Packets == 1:
		return "invitation out"
	}
	return turn(s.State)
}

func turn(state store.State) string {
	switch state {
	case store.Invited:
		return "invites you"
	case store.ToRoll:
		return "your roll"
	case store.ToMove:
		return "your move"
	case store.Doubled:
		return "doubles you"
	case store.Conceded:
		return "concedes"
	case store.Waiting:
		return "their turn"
	default:
		return "you lost"
	}
}

// MailStanding tells in a word or two if our mail is held up, theirs unread, or answered unasked.
func MailStanding(s *store.Summary) string {
	switch {
	case s.Trouble != "":
		return "not delivered"
	case s.Unsent > 0:
		return "unsent"
	case s.Guest.Held:
		return "odd reply"
	case s.Unread:
		return "new message"
	case s.Untold:
		return "game ended"
	case s.Orders != store.Orders{}:
		return "orders on"
	}
	return ""
}

// Score tells the score and the length of a match.
func Score(s *store.Summary) string {
	if s.Terms.Length == 0 {
		return fmt.Sprintf("%d-%d money", s.Score[0], s.Score[1])
	}
	return fmt.Sprintf("%d-%d to %d", s.Score[0], s.Score[1], s.Terms.Length)
}

// Who names an opponent in full.
func Who(o store.Opponent) string {
	if o.Name == "" || o.Address == store.ComputerAlias {
		return o.Called()
	}
	return fmt.Sprintf("%s (%s)", o.Name, o.Address)
}

// Waiting tells how long a match has waited or, in a club, how long is left.
func Waiting(s *store.Summary, now time.Time) string {
	deadline := s.Deadline()
	switch left := deadline.Sub(now); {
	case deadline.IsZero():
		return render.Age(now.Sub(s.Changed))
	case left <= 0:
		return "overdue"
	case left < time.Hour:
		return fmt.Sprintf("%dm left", left/time.Minute)
	case left < 48*time.Hour:
		return fmt.Sprintf("%dh left", left/time.Hour)
	default:
		return fmt.Sprintf("%dd left", left/config.Day)
	}
}

// Deadline tells when the player on turn in a club's match runs out of time, or returns "".
func Deadline(s *store.Summary, zone *time.Location) string {
	when := s.Deadline().In(zone).Format("Mon 2 Jan 15:04 MST")
	switch {
	case s.Deadline().IsZero():
		return ""
	case s.State.MyTurn():
		return "Move by " + when + "."
	}
	return "They must move by about " + when + "."
}
