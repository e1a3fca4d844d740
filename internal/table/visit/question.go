package visit

import (
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
)

// A State names what the match wants from the seat. A visit only compares it, but for these.
type State string

// The states that a visit knows.
const (
	untold  State = "" // its reader has not heard of the match
	Invited State = "invited"
	Waiting State = "waiting"
	Over    State = "over"
)

// A Question is the decision that the reader was last asked for. The invitation is number 0.
type Question struct {
	Number     int        `json:"number"`
	First      int        `json:"first"` // its number before any confirmation was asked for
	Packets    int        `json:"packets"`
	State      State      `json:"state"`
	Board      seal.Board `json:"board,omitzero"`
	Confirming Loss       `json:"peril,omitzero"`    // what a yes to Number does
	Starting   string     `json:"starting,omitzero"` // the first move, if only the plays that begin so are to be listed
	Misses     int        `json:"misses,omitzero"`   // unreadable replies
	Proposal   Proposal   `json:"proposal,omitzero"`
}

// A Proposal is an answer that was found among other words, and so is asked about.
type Proposal struct {
	Number int    `json:"number"` // of the question that asks
	Answer string `json:"answer"` // as a link would send it
}

// A Loss is an answer that would lose a game or a match, and so waits for a yes.
type Loss struct {
	Way   Way         `json:"verb"`
	Stake board.Stake `json:"stake,omitzero"`
}

// A Way is how a loss comes about.
type Way string

// The ways.
const (
	Decline Way = "decline" // a double, or a club's pairing
	Concede Way = "concede"
)

// Question returns the last one.
func (v *Visit) Question() Question { return v.now.Question }

// Asks reports whether the question that is out is about some moment of the match.
func (v *Visit) Asks(packets int, state State) bool {
	return v.now.Question.Packets == packets && v.now.Question.State == state
}

// Pose puts the next question, about a log of some length.
func (v *Visit) Pose(packets int, state State, b seal.Board) {
	n := v.now.Question.Number + 1
	v.change().Question = Question{Number: n, First: n, Packets: packets, State: state, Board: b}
	v.Owe(ForTurn, "")
}

// Confirm asks whether a loss is meant. With none, it puts the first question again.
func (v *Visit) Confirm(loss Loss) {
	q := &v.change().Question
	q.Number, q.Confirming = q.Number+1, loss
}

// Propose asks whether an answer is meant.
func (v *Visit) Propose(answer string) {
	v.Confirm(Loss{})
	v.now.Question.Proposal = Proposal{v.now.Question.Number, answer}
}

// Proposed returns the answer that the open question asks about, or "".
func (q Question) Proposed() string {
	if q.Proposal.Number != q.Number {
		return ""
	}
	return q.Proposal.Answer
}

// Narrow has only the plays listed that begin with a move, or all if that is empty.
func (v *Visit) Narrow(move string) { v.change().Question.Starting = move }

// Missed notes a reply that could not be read.
func (v *Visit) Missed() { v.change().Question.Misses++ }

// Answered notes that the reader has decided, when the log held some packets.
func (v *Visit) Answered(packets int) {
	s := v.change()
	s.Since = packets
	if s.Due.Occasion != ForHelp {
		s.Due = Due{} // the next question says it all
	}
}

// Since returns how many packets came before the reader's last decision.
func (v *Visit) Since() int { return v.now.Since }

// SawOnScreen notes that the reader has seen some packets and messages elsewhere.
func (v *Visit) SawOnScreen(packets, chats int) {
	s := v.change()
	s.Since, s.Chats = max(s.Since, packets), max(s.Chats, chats)
}

// Agree notes the mail by which the reader has accepted the invitation.
func (v *Visit) Agree(yes packet.Yes) { v.change().Agreed = &yes }

// Agreed returns that mail, if there is one.
func (v *Visit) Agreed() (yes packet.Yes, agreed bool) {
	if v == nil || v.now.Agreed == nil {
		return yes, false
	}
	return *v.now.Agreed, true
}

// Asking says before which of its rolls a seat is asked whether it doubles.
type Asking string

// The choices.
const (
	AskIfNear Asking = ""       // when a double is anywhere near, and now and then when it is not
	AskAlways Asking = "manual" // whenever it may double
	AskNever  Asking = "auto"
)

// Asking returns the reader's choice.
func (v *Visit) Asking() Asking { return v.now.Asking }

// Choose notes a new one, which replaces a wish to be asked once.
func (v *Visit) Choose(asking Asking) {
	s := v.change()
	s.Asking, s.AskNext = asking, false
}

// AskNext notes whether the reader wishes to be asked before the next roll, whatever their choice.
func (v *Visit) AskNext(wished bool) { v.change().AskNext = wished }

// AsksNext reports whether they do.
func (v *Visit) AsksNext() bool { return v.now.AskNext }

// RollsAtOnce reports whether the reader is to be spared the next question about the cube.
func (v *Visit) RollsAtOnce() bool { return v.now.Asking == AskNever && !v.now.AskNext }
