// Package tell words a match for its owner: where it stands, and what has happened to it.
package tell

import (
	"cmp"
	"fmt"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// Status tells in a sentence or two where a match stands.
func Status(v *table.View) string {
	s := &v.Match.State
	switch v.State {
	case table.Invited:
		if v.Proposal.Kind == packet.RemoteStart {
			return fmt.Sprintf("%s asks you to invite %s to %s.",
				v.Proposal.From, v.Opponent.Address, render.A(Terms(v.Terms)))
		}
		if v.Relayed() {
			return fmt.Sprintf("%s challenges you to %s, through %s.",
				v.Opponent.Called(), render.A(render.Rules(v.Terms.Rules)), v.Relay.Called())
		}
		return fmt.Sprintf("%s invites you to %s.", v.Opponent.Called(), render.A(Terms(v.Terms)))
	case table.ToRoll:
		if s.CanDouble() == nil {
			return "Your turn: roll or double."
		}
		return "Your turn to roll."
	case table.ToMove:
		return toMove(v)
	case table.Doubled:
		if s.CanBeaver() == nil {
			return fmt.Sprintf("Take the cube at %d, beaver to %d, or pass and lose %s.",
				2*s.Cube, 4*s.Cube, render.Count(s.Cube, "point"))
		}
		return fmt.Sprintf("Take the cube at %d, or pass and lose %s.", 2*s.Cube, render.Count(s.Cube, "point"))
	case table.Conceded:
		return fmt.Sprintf("Accept and win %s, or decline and play on.", render.Count(int(s.Offer)*s.Cube, "point"))
	case table.Waiting:
		return waiting(v)
	default:
		return ending(v)
	}
}

func toMove(v *table.View) string {
	s := &v.Match
	switch {
	case len(v.Plays()) == 0:
		return fmt.Sprintf("You rolled %v and cannot move.", s.Roll)
	case len(s.Games[len(s.Games)-1].Events) > 0:
		return fmt.Sprintf("You rolled %v.", s.Roll)
	case s.Cube > 1:
		return fmt.Sprintf("You won the opening roll with %v, after ties that doubled the cube to %d.", s.Roll, s.Cube)
	}
	return fmt.Sprintf("You won the opening roll with %v.", s.Roll)
}

func waiting(v *table.View) string {
	them, s := v.Opponent.Called(), &v.Match.State
	switch {
	case v.Imagined() && s.Phase == match.Over:
		return "The match would end here."
	case v.Imagined():
		return "You can play no further ahead."
	case v.Queued > 0:
		return fmt.Sprintf("Waiting for %s, with %s played ahead.", them, render.Count(v.Queued, "turn"))
	case v.Gap:
		return "Some mail is missing; " + them + " has been asked to send it again."
	case v.MayClaim(v.At):
		return fmt.Sprintf("%s has been silent for %s. You can claim the match.", them, render.Age(v.At.Sub(v.Changed)))
	case v.Visitor.Silenced:
		return them + " has asked for no more mail, and has not left the match." + claimDate(v)
	case v.GaveUp:
		return fmt.Sprintf("%s has been silent for %s, and ldb has stopped resending.",
			them, render.Age(v.At.Sub(v.Changed))) + claimDate(v)
	case len(v.Log) == 0 && v.Relayed():
		return "The club has paired you with " + them + ", whose side opens the match."
	case !v.Begun():
		return "Waiting for " + them + " to accept."
	case len(v.Log) > 0 && v.Log[len(v.Log)-1].Kind == packet.Roll,
		s.Phase == match.Rolling && s.Turn == v.Viewpoint.Seat && v.Against == table.Remote:
		return "Waiting for your dice, which " + them + "'s ldb sends by itself."
	}
	return "Waiting for " + them + "."
}

func claimDate(v *table.View) string {
	if v.Claimable.IsZero() {
		return ""
	}
	return " You can claim it from " + v.Claimable.Local().Format("2 January") + "."
}

func lastResult(view render.Viewpoint, m *match.Match) string {
	return view.Result(&m.Games[len(m.Games)-1])
}

func ending(v *table.View) string {
	if v.Deleted {
		return "The match is deleted." + Forfeit(v.Record())
	}
	if v.Ruling != nil && v.Ruling.Verdict != packet.Played {
		return plain.Line(v.Ruling.Comment)
	}
	if v.Match.Phase == match.Over {
		return lastResult(v.Viewpoint, &v.Match)
	}
	if v.Quit == nil {
		return "The match is over, and its last mail is missing."
	}
	who, byUs := v.Opponent.Called(), v.Quit.Key == v.MyKey
	if byUs {
		who = "You"
	}
	if v.Claimed {
		return fmt.Sprintf(
			"%s claimed the match, after %d days without a move.",
			who,
			exchange.ClaimDays,
		) + Forfeit(
			v.Record(),
		)
	}
	invitedUs := v.Viewpoint.Seat == 1 || len(v.Log) == 0
	if v.Withdrew != "" {
		return who + " withdrew the invitation, after it was accepted."
	}
	if !v.Begun() && byUs == invitedUs {
		return who + " declined the invitation."
	}
	return who + " abandoned the match." + Forfeit(v.Record())
}

// Recorded tells how a match from a file ends.
func Recorded(v *table.Record) string {
	switch {
	case v.Match.Phase == match.Over:
		return lastResult(v.Viewpoint, &v.Match)
	case v.Abandoned:
		return "The match was abandoned unfinished." + Forfeit(v)
	}
	return "The match is unfinished: the record stops here."
}

// Warning tells what the player should know before acting, or returns "".
func Warning(v *table.View) string {
	switch {
	case v.Gap && v.State != table.Waiting:
		return "Some mail is missing, and has been asked for. This turn may have been played already."
	case v.Behind:
		return render.Sentence(table.ErrBehind.Error()) + " " + fault.HintOf(table.ErrBehind) + "."
	case v.Held != nil:
		return HeldReply(v)
	}
	return strings.TrimSpace(caution(v) + withdrawals(v))
}

func withdrawals(v *table.View) string {
	if v.Withdrawals == 0 {
		return ""
	}
	return fmt.Sprintf(" %s has withdrawn %s after you accepted. "+
		"That can be chance, or a way to skip a bad opening roll.",
		v.Proposal.From, render.Count(v.Withdrawals, "invitation"))
}

func caution(v *table.View) string {
	switch v.Caution {
	case table.NewKey:
		return fmt.Sprintf("WARNING: %s has a new key. It may be an impostor: ask before you accept.", v.Proposal.From)
	case table.LookAlike:
		return fmt.Sprintf("WARNING: %+q only looks like an address that you know. It may be an impostor: "+
			"ask before you accept.", v.Proposal.From)
	case table.OtherKey:
		return "This is meant for another key than yours."
	case table.OtherAddress:
		return fmt.Sprintf("This is addressed to %s, which is not your address.", v.Proposal.To)
	}
	return ""
}

// HeldReply tells of a guest's reply that came from another address, or returns "".
func HeldReply(v *table.View) string {
	held := v.Held
	if held == nil {
		return ""
	}
	return fmt.Sprintf("A reply came from %s, not from %s: %q. Say allow or ignore.",
		cmp.Or(held.From, "an unknown address"), v.Opponent.Address, plain.Clip(strings.Join(held.Lines, " "), 40))
}

// Position tells what is to be decided in a file of one position.
func Position(v *table.Record) string {
	s, who := &v.Match.State, v.Viewpoint.Subject(v.Match.Actor())
	switch s.Phase {
	case match.Moving:
		return fmt.Sprintf("%s has %v to play.", who, s.Roll)
	case match.Doubled:
		return who + " is doubled."
	default:
		return who + " is on roll."
	}
}

// FileWarning sums up the warnings about a file, or returns "".
func FileWarning(r *table.Record) string {
	if len(r.Warnings) > 1 {
		return fmt.Sprintf("%s (and %d more)", r.Warnings[0], len(r.Warnings)-1)
	}
	return cmp.Or(r.Warnings...)
}
