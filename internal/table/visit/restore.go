package visit

import "slices"

// A store that is restored finds replies to questions that it has not put. These methods bring a visit back in step.

const (
	maxKept       = 1000 // more replies than a long match has
	tracedReplies = 8    // more than come between two mails
	leap          = 50   // numbers that are left out after a restore: more than can have been mailed, and not answered
)

// Behind reports whether the mail is known to have gone further than this store holds it.
func (v *Visit) Behind() bool {
	return v != nil && (len(v.now.Kept) > 0 || v.now.Furthest > v.now.Question.Number)
}

// WasMailed notes that a question has gone out which this store cannot yet put.
func (v *Visit) WasMailed(question int) { v.change().Furthest = max(v.now.Furthest, question) }

// WasAnswered notes that a question is past, though this store had forgotten it.
func (v *Visit) WasAnswered(question int) {
	v.change().Question.Number = max(v.now.Question.Number, question)
}

// TakeUp returns the number by which a reply to the present board counts. mayConfirm says that
// it could as well be the answer to "Do you pass?", had this store forgotten asking that.
func (v *Visit) TakeUp(question int, mayConfirm bool) int {
	if question <= v.now.Question.Number {
		return max(question, v.now.Question.First)
	}
	q := &v.change().Question
	q.Number, q.Confirming = question, Loss{}
	if mayConfirm {
		q.Number++
		return NeverOpen
	}
	return question
}

// NeverOpen is the number for a reply that must count as late.
const NeverOpen = 0

// Keep saves a reply to a board that this store has not reached.
func (v *Visit) Keep(r Reply) {
	if s := v.change(); len(s.Kept) < maxKept {
		s.Kept = append(slices.Clip(s.Kept), r)
	}
}

// TakeKept removes the first kept reply whose board has been reached.
func (v *Visit) TakeKept(reached func(Reply) bool) (r Reply, found bool) {
	if v == nil {
		return r, false
	}
	i := slices.IndexFunc(v.now.Kept, reached)
	if i < 0 {
		return r, false
	}
	s := v.change()
	r, s.Kept = s.Kept[i], slices.Concat(s.Kept[:i], s.Kept[i+1:])
	return r, true
}

// startOver has every earlier mail count as an old one, and tells the reader how things stand.
func (v *Visit) startOver() {
	for _, r := range v.now.Kept {
		v.WasMailed(r.Question)
	}
	q := &v.change().Question
	q.Number = max(q.Number, v.now.Furthest) + leap
	q.First, q.Confirming = q.Number, Loss{}
	v.Owe(ForRestore, "")
}

// GoOn gives up what is missing, and returns the replies that were kept.
func (v *Visit) GoOn() (kept []Reply) {
	v.startOver()
	kept, v.now.Kept = v.now.Kept, nil
	return kept
}

// Forked notes that the log has taken another branch, so that the question which is out is void.
func (v *Visit) Forked(rules Rules) {
	v.change().Question.Packets = -1
	if rules.OnlyCopy {
		v.startOver()
	}
}

// Rewind has all replies read again, since the log has lost its end.
func (v *Visit) Rewind(begun bool) {
	s := v.change()
	s.Furthest, s.Question = s.Question.Number, Question{State: Invited}
	s.Replies, s.Due, s.Closed = nil, Due{}, false
	if !begun {
		s.Agreed = nil
	}
}

// Traced returns what a mail's header carries of the visit: no more than a rebuilt match can use.
func (v *Visit) Traced() Visit {
	s := v.now
	s.Replies, s.Kept, s.Held, s.Due = last(s.Replies, tracedReplies), nil, nil, Due{}
	s.Addresses, s.Prints, s.Habitual = nil, [2][]byte{}, nil
	return Visit{s}
}

// Retrace goes on from the visit of a later mail, when the match has some messages.
func (v *Visit) Retrace(traced Visit, chats int) {
	old := v.now
	v.now = traced.now
	v.now.Version = max(v.now.Version, old.Version)
	s := v.change()
	s.Replies, s.Chats = slices.Concat(old.Replies, s.Replies), chats
	s.Kept, s.Furthest, s.Held, s.Addresses = old.Kept, old.Furthest, old.Held, old.Addresses
	if old.Silenced {
		s.silence = old.silence
	}
	if n := old.Question.Number; n > s.Question.Number { // numbers have been left out since
		s.Question.Number, s.Question.First, s.Question.Confirming = n, n, Loss{}
		v.Owe(ForRestore, "") // a later mail has shown another board
	}
}

// Rebuilt returns a visit that keeps, of one that may be damaged, only what can do no harm if it is wrong.
// The open question is put again. The match has some packets and messages.
func (v *Visit) Rebuilt(packets, chats int) *Visit {
	old := v.now
	fresh := Visit{stored{
		Version: old.Version, Replies: old.Replies, silence: silence{Silenced: old.Silenced},
		Question: Question{State: Invited}, Chats: chats, Since: min(old.Since, packets),
	}}
	if begun := packets >= 2; begun {
		fresh.now.Question = Question{Number: old.Question.Number, First: old.Question.Number, State: Waiting}
	}
	fresh.change()
	return &fresh
}

// Told notes that the invitation has gone out, for a format that did not say so.
func (v *Visit) Told() {
	if v.now.Question.State == untold {
		v.now.Question.State = Invited
	}
}
