package visit

// A silence is a reader's wish for no more mail. It ends no match.
type silence struct {
	Silenced bool   `json:"silenced,omitzero"`
	StopDate string `json:"stopdate,omitzero"` // the Date of the mail that said stop
	Leaving  int    `json:"leaving,omitzero"`  // the question whose yes leaves every match; it answers no other
}

// Stop ends the mail, as a reply with some Date has asked.
func (v *Visit) Stop(date string) {
	s := v.change()
	s.Silenced, s.StopDate, s.Due = true, date, Due{}
}

// Silenced reports whether the mail has stopped. That of a seat without a visit has not.
func (v *Visit) Silenced() bool { return v != nil && v.now.Silenced }

// StopDate returns the Date of the reply that stopped it.
func (v *Visit) StopDate() string { return v.now.StopDate }

// AskAboutLeaving makes due the one mail that follows a stop, which leaves some matches unfinished.
func (v *Visit) AskAboutLeaving(matches, points int) {
	s := v.change()
	s.Leaving = s.Question.Number + 1
	s.Question.Number, s.Question.Confirming = s.Leaving+1, Loss{}
	s.Due = Due{Occasion: ForStop, Matches: matches, Points: points, Serial: s.Version}
}

// IsLeaving reports whether a question is the one about leaving.
func (v *Visit) IsLeaving(question int) bool { return v.now.Leaving > 0 && question == v.now.Leaving }

// NumberToMail returns the question that the mail which is due puts.
func (v *Visit) NumberToMail() int {
	if v.now.Due.Occasion == ForStop {
		return v.now.Leaving
	}
	return v.now.Question.Number
}

// Resume lets the mail go again.
func (v *Visit) Resume() {
	s := v.change()
	s.Silenced, s.Due = false, Due{}
}
