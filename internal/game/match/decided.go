package match

import "ldb/internal/game/board"

// Decided returns the winner of the game and the stake, if no dice can change either.
func (s *State) Decided() (winner Seat, stake board.Stake, decided bool) {
	moverWins, stake, decided := s.Position.Certain(s.MaxStake())
	if moverWins {
		return s.Turn, stake, decided
	}
	return s.Turn.Other(), stake, decided
}

// SettlingPlay returns a play of the roll that leaves the game decided, if no other could do better.
func (s *State) SettlingPlay() (board.Play, bool) {
	if s.Position.Contact() {
		return board.Play{}, false
	}
	var best board.Play
	most, open := -int(board.Backgammon)-1, false
	for _, play := range s.Position.Plays(nil, s.Roll) {
		worth, certain := s.worthOf(&play.Result)
		open = open || !certain
		if certain && worth > most {
			best, most = play, worth
		}
	}
	winner, stake, decided := s.Decided()
	keepsTheWin := decided && winner == s.Turn && most == int(stake)
	return best.Sorted(s.Position), !open || keepsTheWin
}

// worthOf returns the stake that Turn wins, or below zero loses, after a play, if that is certain.
func (s *State) worthOf(result *board.Position) (worth int, certain bool) {
	if result.Won() {
		return int(min(result.Theirs.Loss(), s.MaxStake())), true
	}
	theyWin, stake, certain := new(result.Flip()).Certain(s.MaxStake())
	if theyWin {
		return -int(stake), certain
	}
	return int(stake), certain
}
