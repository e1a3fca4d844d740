package book

// Progress is how far a match has got, as the ledger keeps it. Pairs are by seat.
type Progress struct {
	Packets  int     `json:"packets,omitzero"`
	Score    [2]int  `json:"score,omitzero"`
	Acted    [2]bool `json:"acted,omitzero"` // has accepted, or invited
	Moved    [2]bool `json:"moved,omitzero"`
	Owes     [2]bool `json:"owes,omitzero"` // must act next
	Held     [2]bool `json:"held,omitzero"` // has answered from another address, which the organiser must judge
	Due      [2]bool `json:"due,omitzero"`  // must be sent mail
	Quit     [2]bool `json:"quit,omitzero"`
	Finished bool    `json:"finished,omitzero"` // over the board
	Behind   bool    `json:"behind,omitzero"`   // see [table.Match.Behind]
	Damaged  bool    `json:"damaged,omitzero"`  // its file cannot be read
}

// Stuck reports whether the match waits for the organiser, and not for a player.
func (p Progress) Stuck() bool { return p.Behind || p.Damaged }

// Accepted reports whether both players have agreed to play.
func (p Progress) Accepted() bool { return p.Packets >= 2 }

// HasMove reports whether anything has been played. Ledgers of version 1 have only the packets to go by.
func (p Progress) HasMove() bool {
	const beforeAMove = 3 // the invitation, the acceptance and the opening roll
	return p.Moved != [2]bool{} || p.Packets > beforeAMove
}

// NeedsMail reports whether mail is due to either player.
func (p Progress) NeedsMail() bool { return p.Due[0] || p.Due[1] }
