package autoplay_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// amateurs returns the analyses of some 5-point matches between two of one PR.
func amateurs(tb testing.TB, pr, matches int) (analyses []*bot.Analysis, played []*match.Match) {
	tb.Helper()
	r := rand.New(rand.NewPCG(uint64(pr), 7))
	e := bot.New().Erring(pr, r)
	for range matches {
		m := match.New(match.Rules{Length: 5, Crawford: true})
		for m.Phase != match.Over {
			var err error
			switch roll, s := (board.Roll{board.Die(1 + r.IntN(6)), board.Die(1 + r.IntN(6))}), &m.State; {
			case s.Phase == match.Opening && roll.Double():
			case s.Phase == match.Opening:
				err = m.Open(roll, 0)
			case s.Phase == match.Moving:
				err = m.Move(e.Play(s, bot.AmateurLevel).String())
			case s.Phase == match.Doubled:
				err = m.AnswerDouble(e.Accepts(s, bot.AmateurLevel))
			case s.CanDouble() == nil && e.Doubles(s, bot.AmateurLevel):
				err = m.Double()
			default:
				err = m.Throw(roll)
			}
			if err != nil {
				tb.Fatal(err)
			}
		}
		analyses, played = append(analyses, bot.Analyze(tb.Context(), &m, bot.Expert, nil)), append(played, &m)
	}
	return analyses, played
}

// BenchmarkAmateurs rates them, and sizes their errors of play. Use -benchtime 20x for 20 matches each.
func BenchmarkAmateurs(b *testing.B) {
	for _, pr := range []int{2, 4, 8, 12, 20, 30} {
		b.Run(fmt.Sprint(pr), func(b *testing.B) {
			var all bot.Rating
			var best, errors, inErrors, inBlunders float64
			analyses, played := amateurs(b, pr, b.N)
			for i, a := range analyses {
				all.Add(a.Ratings[0])
				all.Add(a.Ratings[1])
				for _, t := range coach.Turns(played[i], a) {
					if len(t.Plays) == 0 {
						continue
					}
					switch loss := bot.Behind(t.Plays, &t.Play.Result); {
					case loss < 0.0005:
						best++
					case loss >= bot.Blunder.Least():
						inBlunders += float64(loss)
						fallthrough
					case loss >= bot.Error.Least():
						errors, inErrors = errors+1, inErrors+float64(loss)
					}
				}
			}
			plays, lost := float64(all.Plays), float64(all.PlayLoss)
			b.ReportMetric(float64(all.Overall().PR()), "PR")
			b.ReportMetric(100*float64(all.CubeLoss/all.Overall().Loss), "%cube")
			b.ReportMetric(100*best/plays, "%best")
			b.ReportMetric(100*errors/plays, "%errors")
			b.ReportMetric(100*inErrors/lost, "%in-errors")
			b.ReportMetric(100*inBlunders/lost, "%in-blunders")
		})
	}
}

func TestAnAmateurKnowsTheOpeningsAndErrsOtherwiseEachTime(t *testing.T) {
	s := match.State{Position: board.Start(), Phase: match.Moving, Roll: board.Roll{3, 1}, Cube: 1, Owner: match.Nobody}
	later, plays := s, map[string]bool{}
	later.Position.Theirs[24], later.Position.Theirs[23], later.Roll = 1, 1, board.Roll{4, 3}
	for seed := range uint64(20) {
		e := bot.New().Erring(bot.WorstPR, rand.New(rand.NewPCG(seed, 0)))
		if got := e.Play(&s, bot.AmateurLevel).Book(); got != "8/5 6/5" {
			t.Errorf("an opening 3-1 is played %s", got)
		}
		plays[e.Play(&later, bot.AmateurLevel).Book()] = true
	}
	if len(plays) < 4 {
		t.Errorf("only %v are played", plays)
	}
}
