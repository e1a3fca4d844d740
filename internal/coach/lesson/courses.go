package lesson

import "ldb/internal/game/match"

// Courses returns the one about the rules, and then the one about playing well.
// A move is written as its point and its die.
func Courses() []Course {
	return []Course{{"How to play", rules()}, {"Playing well", skills()}}
}

var start = stacks{24: 2, 13: 5, 8: 3, 6: 5}

func rules() []Exercise {
	home := stacks{6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}
	return []Exercise{{
		Title: "The race", State: toPlay(start, start, 6, 5), Plays: []string{"24-6"},
		Task: "Your checkers stand on 24, 13, 8 and 6, and race down to your home, points 1 to 6. " +
			"A die says how far one goes. Move a checker from 24 with the 6.",
		Hint:   "The checker to move is on 24, and the die is the 6. It lands on 18.",
		Praise: "You always move to lower numbers, and your opponent runs the other way.",
	}, {
		Title: "Two dice", State: toPlay(start, start, 4, 3), Plays: []string{"13-4 13-3"},
		Task:   "Each die is a move of its own. Move one checker from 13 with the 4, and another from 13 with the 3.",
		Hint:   "Both checkers start on 13, and land on 9 and 10.",
		Praise: "A turn uses both dice, in either order.",
	}, {
		Title: "One checker, both dice", State: toPlay(start, start, 6, 5), Plays: []string{"24-6 18-5"},
		Task:   "One checker may use both dice. Run one from 24 all the way to 13.",
		Hint:   "Move from 24 with the 6, and then the same checker from 18 with the 5.",
		Praise: "It touched down on 18 on the way, so that point had to be open.",
	}, {
		Title: "Blocked points", State: toPlay(start, start, 5, 2), Plays: []string{"24-2 13-5"},
		Task: "You cannot land on two or more of your opponent's checkers, so the 5 cannot be played from 24 to 19. " +
			"Play the 2 from 24, and the 5 from 13.",
		Hint:   "The 2 goes from 24 to 22, and the 5 from 13 to 8.",
		Praise: "Your own points block your opponent in the same way.",
	}, {
		Title: "Making a point", State: toPlay(start, start, 3, 1), Plays: []string{"8-3 6-1"},
		Task:   "Two of your checkers together make a point, which blocks and is safe. Bring two to point 5.",
		Hint:   "Point 5 is 3 away from 8, and 1 away from 6.",
		Praise: "That is the best start in the game.",
	}, {
		Title: "Doubles", State: toPlay(start, start, 6, 6), Plays: []string{"24-6 24-6 13-6 13-6"},
		Task:   "Two equal dice are played four times. Move both checkers from 24, and two from 13.",
		Hint:   "Play the 6 twice from 24, and twice from 13.",
		Praise: "You have made two new points, 18 and 7.",
	}, {
		Title: "Hitting", State: toPlay(start, stacks{24: 2, 13: 4, 8: 3, 7: 1, 6: 5}, 6, 5), Plays: []string{"24-6"},
		Task:   "A checker that stands alone is a blot. Land on your opponent's blot, on 18, to hit it.",
		Hint:   "Point 18 is 6 away from 24.",
		Praise: "It goes to the bar, in the middle, and must begin its race again.",
	}, {
		Title: "Coming in", State: toPlay(stacks{25: 1, 24: 2, 13: 4, 8: 3, 6: 5}, start, 6, 4), Plays: []string{"25-4"},
		Task: "Now you have been hit. Nothing else may move until that checker comes in: " +
			"on 24 with a 1, down to 19 with a 6. Bring it in.",
		Hint:   "Point 19 is blocked, so it must be the 4.",
		Praise: "If both dice are blocked, you lose that turn.",
	}, {
		Title: "Coming home", State: toPlay(stacks{10: 1, 8: 1, 6: 4, 5: 4, 4: 3, 3: 2}, home, 4, 2),
		Plays:  []string{"10-4 8-2"},
		Task:   "Before a checker can leave the board, all fifteen must be home, on points 1 to 6. Bring the last two in.",
		Hint:   "From 10 it takes the 4, and from 8 the 2.",
		Praise: "All are home, and you can begin to take them off.",
	}, {
		Title: "Bearing off", State: toPlay(home, home, 6, 3), Plays: []string{"6-6 3-3"},
		Task:   "Now a die takes a checker off the point with its number. Take two off.",
		Hint:   "The 6 takes one off point 6, and the 3 one off point 3.",
		Praise: "Whoever first has all fifteen off wins the game.",
	}, {
		Title: "A gammon", State: toPlay(stacks{9: 1, 6: 4, 5: 4, 4: 3, 3: 2, 1: 1}, stacks{1: 2}, 4, 1),
		Plays: []string{"9-4 1-1"},
		Task: "Your opponent is about to win. If you have none off by then, it is a gammon, and counts double. " +
			"Get one off now.",
		Hint:   "Bring the last checker home with the 4. Then the 1 can take one off.",
		Praise: "You lose one point, not two.",
	}, {
		Title: "Winning", State: toPlay(stacks{4: 1, 2: 1}, stacks{1: 2}, 6, 5), Plays: []string{"4-6 2-5"},
		Task:   "A die that is too high takes off the checker that is furthest back. Win the game.",
		Hint:   "Play from 4 first, and then from 2.",
		Praise: "Those are all the rules that you need. A game writes a move from 13 to 7 as 13/7, and a hit with a *.",
	}}
}

func skills() []Exercise {
	// The opponent's last checker waits on our 1.
	waiting := stacks{24: 1, 6: 3, 5: 3, 4: 3, 3: 3, 2: 2}
	ahead := stacks{8: 2, 7: 2, 6: 3, 5: 3, 4: 3, 3: 2}
	behind := stacks{10: 1, 8: 2, 7: 2, 6: 4, 5: 3, 4: 1, 3: 2}
	farBehind := stacks{13: 2, 11: 2, 8: 2, 7: 2, 6: 3, 5: 2, 4: 2}
	return []Exercise{{
		Title: "Home points", State: toPlay(start, start, 4, 2), Plays: []string{"8-4 6-2"},
		Task:   "Each point of your home board makes it harder to come in from the bar. Make one.",
		Praise: "The high ones, 6, 5 and 4, are worth most.",
	}, {
		Title: "Points in a row", State: toPlay(start, start, 6, 1), Plays: []string{"13-6 8-1"},
		Task:   "Points in a row are a prime, and nobody can jump six. Make three in a row.",
		Praise: "Your opponent's back checkers cannot use a 6 now.",
	}, {
		Title: "An anchor", State: toPlay(stacks{24: 1, 21: 1, 13: 5, 8: 3, 6: 5}, stacks{24: 2, 13: 3, 9: 1, 8: 3, 6: 4, 3: 2}, 4, 1),
		Plays:  []string{"24-4 21-1"},
		Task:   "A point in your opponent's home is an anchor: you can always come in there. Make the best one.",
		Praise: "A high anchor also cannot be shut in by a prime.",
	}, {
		Title: "A direct shot", State: onRoll(stacks{7: 1}, waiting), Figure: shots,
		Task:   "Your opponent's checker on 1 is 6 away from your blot. How many of the 36 rolls hit it?",
		Praise: "Any 6 hits, 11 rolls, and 6 more add up to it. No distance is easier to hit.",
	}, {
		Title: "A long shot", State: onRoll(stacks{9: 1}, waiting), Figure: shots,
		Task:   "Now the blot is 8 away, which no one die reaches. How many rolls hit it?",
		Praise: "So a blot is far safer beyond 6 than within it.",
	}, {
		Title: "Playing safe", Plays: []string{"11-6 10-5", "11-5 10-6"},
		State:  toPlay(stacks{11: 1, 10: 1, 8: 2, 6: 3, 5: 3, 4: 3, 3: 2}, stacks{24: 2, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2}, 6, 5),
		Task:   "You lead the race, and a hit would lose you the game. Leave no shot.",
		Praise: "When you are ahead, clear your points from the back.",
	}, {
		Title: "Counting the race", State: onRoll(stacks{6: 2, 5: 2, 3: 1}, stacks{6: 1, 5: 2, 4: 2, 2: 1}), Figure: pips,
		Task:   "Pips are how far you have to go: each checker counts the number of its point. How many have you?",
		Praise: "An average roll is 8 pips. The screen counts them for you.",
	}, {
		Title: "Too soon to double", State: onRoll(start, start), Act: match.PlayOn,
		Task: "Before a roll you may double the stakes. Your opponent passes and loses, or takes and alone may double " +
			"next. Do you double here?",
		Praise: "A double gives the cube away, so it needs a clear lead.",
	}, {
		Title: "Doubling", State: onRoll(ahead, behind), Act: match.Double,
		Task:   "In a race, double when you lead by about a tenth of your own pips. Do you double here?",
		Praise: "Wait, and your opponent may soon be too far behind to take.",
	}, {
		Title: "Taking", State: doubled(behind, ahead), Act: match.Take,
		Task:   "The same race, from the other side. A pass costs 1 point, and a take risks 2. What do you do?",
		Praise: "Winning one game in four is enough to take: that loses no more than four passes.",
	}, {
		Title: "Passing", State: doubled(farBehind, ahead), Act: match.Drop,
		Task:   "You are further behind this time. What do you do?",
		Praise: "In a race, pass when you trail by more than about an eighth.",
	}}
}
