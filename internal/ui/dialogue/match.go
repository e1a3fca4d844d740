package dialogue

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/table"
	"ldb/internal/words/intent"
	"ldb/internal/words/tell"
)

// A sitting is the dialogue within one match.
type sitting struct {
	*Dialogue
	view   *table.View
	left   bool
	warned table.Action // of which the tutor has spoken
}

// visit plays in a match until it waits for someone else, or the player moves on.
func (d *Dialogue) visit(id packet.ID) {
	d.visited[id] = true
	v, err := d.Runner.Client.Open(id)
	if !d.check(err) {
		return
	}
	s := &sitting{Dialogue: d}
	d.say(fmt.Sprintf("Against %s, %s.", tell.Who(v.Opponent), render.A(render.Rules(v.Terms.Rules))))
	s.show(v)
	if !v.State.MyTurn() {
		d.say("Type next to go on.")
	}
	const intro = "On your turn, type " + someMoves + ". Or type " +
		"roll, double, take, pass, accept, decline, concede, or say and a message."
	commands := append(d.questions(s.moment),
		command{"again", "tells the last turns again.", func(string) { s.recount(max(s.view.News, 2)) }},
		command{"next", "goes on to the next match.", func(string) { s.left = true }})
	d.converse(intro, commands, s.do, func() bool { return s.left })
}

func (s *sitting) moment() moment {
	m := moment{state: s.view.Match.Showing(), view: s.view.Viewpoint, unfair: s.view.Record().MayStudy()}
	if m.state.Phase == match.Opening {
		m.unfair = errors.New("the game has not begun")
	}
	return m
}

func (s *sitting) recount(events int) {
	v := s.view
	for g, told := range v.Match.Latest(events) {
		for i := range told {
			s.say(v.Viewpoint.Told(&told[i]))
			if e := &told[i]; e.Comment != "" && e.Seat() != v.Seat() {
				s.say(v.Opponent.Called() + " says: " + e.Comment)
			}
		}
		if g.Result.Points > 0 && !strings.Contains(tell.Status(v), v.Viewpoint.Result(g)) {
			s.say(v.Viewpoint.Result(g))
		}
	}
}

// show tells whatever in a view the player has not heard, and what it asks.
func (s *sitting) show(v *table.View) {
	s.view, s.warned = v, table.Action{}
	s.recount(v.News)
	if v.Match.EndedAGame(v.News) && v.Record().MayStudy() == nil {
		if sheet, err := s.Runner.Coach.SheetOf(s.ctx, v.Record()); s.check(err) {
			s.say(sheet.Lines...)
		}
	}
	for _, message := range v.Messages {
		s.say(v.Opponent.Called() + " says: " + message)
	}
	if v.Proposal != nil && v.Proposal.Comment != "" && v.State == table.Invited {
		s.say(v.Opponent.Called() + " says: " + v.Proposal.Comment)
	}
	s.say(tell.Parting(v), v.Notice, tell.Warning(v), tell.HeldReply(v))
	if v.Trouble != "" {
		s.say("Not delivered: " + v.Trouble)
	}
	if v.State.MyTurn() && v.Begun() {
		s.say(s.moment().position())
	}
	s.say(tell.Status(v)+" "+howToAnswer(v), tell.Deadline(&v.Summary, time.Local))
	s.check(s.Runner.Client.MarkSeen(v))
}

func howToAnswer(v *table.View) string {
	switch plays := v.Plays(); {
	case v.State == table.Invited || v.State == table.Conceded:
		return "Type accept or decline."
	case v.State == table.ToMove && len(plays) == 0:
		return "Type pass."
	case len(plays) == 1:
		return "Your only play is " + v.Viewpoint.Moves(v.Seat(), plays[0].Moves()) + ". Type ok to make it."
	}
	return ""
}

func (s *sitting) parse(line string) (table.Action, error) {
	if forced, isForced := autoplay.Forced(s.view); isForced && strings.EqualFold(line, "ok") {
		return forced, nil
	}
	action, err := s.view.ParseTyped(intent.InNotation(line))
	if errors.Is(err, table.ErrNoAction) {
		return action, errors.New("that is no play and no command; type help for what you can do")
	}
	return action, err
}

// do takes a line as an action.
func (s *sitting) do(line string) {
	v := s.view
	if spent := s.spent; spent != "" {
		s.spent = ""
		if line == spent {
			s.say("That is what you typed in the last match. Type it again to do it in this one.")
			return
		}
	}
	action, err := s.parse(line)
	if err == nil {
		err = v.Refusal(action.Verb)
	}
	if !s.check(err) || s.tutors(action) || !s.confirms(action) {
		return
	}
	next, err := s.Runner.Act(v, action)
	if errors.Is(err, client.ErrStale) {
		s.check(err)
		next, err = s.Runner.Client.Open(v.ID)
		action = table.Action{}
	}
	if !s.check(err) {
		return
	}
	s.Send()
	switch {
	case next.Deleted:
		s.say("The match is deleted." + tell.Forfeit(next.Record()))
		s.left = true
	case next.Same(v) && action.Verb != "":
		s.view = next
		s.say("Done.")
	default:
		s.show(next)
		s.left = !next.State.MyTurn()
	}
	if s.left {
		s.spent = line
	}
}

// confirms asks for a word before something that cannot be undone.
func (s *sitting) confirms(action table.Action) bool {
	risk, grave := tell.RiskOf(s.view, action)
	if !grave {
		return true
	}
	s.say(fmt.Sprintf("%s To go on, type yes %s.", risk.Text, risk.Word))
	if strings.EqualFold(strings.Join(strings.Fields(s.read()), " "), "yes "+risk.Word) {
		return true
	}
	s.say("Nothing is done.")
	return false
}

// tutors reports whether an action is an error, of which the player is now told.
func (s *sitting) tutors(action table.Action) bool {
	if s.view.Against != table.Computer || !s.Runner.Config.Tutor.Applies(s.view.PR) || action == s.warned {
		return false
	}
	warning, err := s.Runner.Coach.Tutor(s.ctx, s.view, action)
	if s.check(err); warning != "" {
		s.warned = action
		s.say(warning, "Type something better, or the same again to go on with it.")
	}
	return warning != ""
}
