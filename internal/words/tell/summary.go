package tell

import (
	"fmt"
	"time"

	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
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
		return text + ", " + t.Dice.Name() + " dice"
	}
	return text + " with " + t.Dice.Name() + " dice"
}

// Standing tells in a few words whose turn it is.
func Standing(s *table.Summary) string {
	switch {
	case s.Left == table.Us && s.Claimed:
		return "they claimed"
	case s.Left == table.Them && s.Claimed:
		return "you claimed"
	case s.Left == table.Us && s.Relayed():
		return "you forfeited"
	case s.Left == table.Them && s.Relayed():
		return "won by forfeit"
	case s.Left == table.Us:
		return "you left"
	case s.Left == table.Them:
		return "they left"
	case s.Deleted:
		return "deleted"
	case s.Abandoned:
		return "abandoned"
	case s.State == table.Over && s.Score[0] > s.Score[1]:
		return "you won"
	case s.Gap:
		return "mail missing"
	case s.Queued > 0:
		return fmt.Sprintf("%d ahead", s.Queued)
	case s.State == table.Invited && s.Packets == 0 && !s.Relayed():
		return "remote start"
	case s.State == table.Waiting && s.OnlyInvited():
		return "invitation out"
	}
	return turn(s.State)
}

func turn(state table.State) string {
	switch state {
	case table.Invited:
		return "invites you"
	case table.ToRoll:
		return "your roll"
	case table.ToMove:
		return "your move"
	case table.Doubled:
		return "doubles you"
	case table.Conceded:
		return "concedes"
	case table.Waiting:
		return "their turn"
	default:
		return "you lost"
	}
}

// MailStanding tells in a word or two if our mail is held up, theirs unread, or answered unasked.
func MailStanding(s *table.Summary, now time.Time) string {
	switch {
	case s.Behind:
		return "turns missing"
	case s.Trouble != "":
		return "not delivered"
	case s.Unsent > 0:
		return "unsent"
	case s.MayClaim(now):
		return "you can claim"
	case s.Visitor.Silenced && s.State != table.Over:
		return "mail stopped"
	case s.Visitor.Held:
		return "odd reply"
	case s.Unread:
		return "new message"
	case s.Untold:
		return "game ended"
	case s.Orders.Any():
		return "orders on"
	}
	return ""
}

// Score tells the score and the length of a match.
func Score(s *table.Summary) string {
	if s.Terms.Length == 0 {
		return fmt.Sprintf("%d-%d money", s.Score[0], s.Score[1])
	}
	return fmt.Sprintf("%d-%d to %d", s.Score[0], s.Score[1], s.Terms.Length)
}

// Who names an opponent in full.
func Who(o table.Player) string {
	if o.Name == "" || o.Address == table.ComputerAlias {
		return o.Called()
	}
	return fmt.Sprintf("%s (%s)", o.Name, o.Address)
}

// Waiting tells how long a match has waited or, in a club, how long is left.
func Waiting(s *table.Summary, now time.Time) string {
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
		return fmt.Sprintf("%dd left", left/(24*time.Hour))
	}
}

// Deadline tells when the player on turn in a club's match runs out of time, or returns "".
func Deadline(s *table.Summary, zone *time.Location) string {
	when := s.Deadline().In(zone).Format("Mon 2 Jan 15:04 MST")
	switch {
	case s.Deadline().IsZero():
		return ""
	case s.State.MyTurn():
		return "Move by " + when + "."
	}
	return "They must move by about " + when + "."
}
