package site

import (
	"slices"
	"time"

	"ldb/internal/club/book"
	"ldb/internal/game/match"
)

// recent is how many results the first page lists.
const recent = 20

// A link is some text, and where it leads if anywhere.
type link struct{ Text, To string }

type rated struct {
	Rank       int
	Member     link
	Rating     string
	Experience int
}

type listedEvent struct {
	Event  link
	About  string
	Winner link
	Entry  *entry
}

type result struct{ Date, Words, Round, Record, Replay string }

type frontView struct {
	Fixtures []fixture
	Ratings  []rated
	Events   []listedEvent
	Results  []result
}

type memberView struct {
	Fixtures   []fixture
	Prospects  []prospect
	Rating     string
	Experience int
	Chart      *chart
	Results    []result
}

func (s *site) player(who book.Who) link {
	if m := s.Members[who]; m != nil {
		return link{m.Name, m.Page()}
	} else if who == book.House {
		return link{Text: s.Name(who)}
	}
	return link{}
}

// results lists the finished matches that were played or that count, the newest first.
func (s *site) results(wanted func(*book.Match) bool) (list []result) {
	for _, m := range slices.Backward(s.finished) {
		if wanted(m) && (m.Accepted() || m.Result.Winner != "" || m.Result.Void) {
			r := result{Date: m.EndedAt.Format(time.DateOnly), Words: m.Told(), Round: m.RoundName}
			if s.folder.has(replayFile(m.ID)) {
				r.Record, r.Replay = recordFile(m.ID), replayFile(m.ID)
			}
			list = append(list, r)
		}
	}
	return list
}

func (s *site) front() (v frontView) {
	for i, m := range s.Ranking() {
		v.Ratings = append(v.Ratings, rated{i + 1, s.player(m.Who), m.Figure(), m.Experience})
	}
	for _, ended := range []bool{false, true} {
		for _, e := range slices.Backward(s.Events) {
			if e.Ended() == ended {
				listed := listedEvent{link{e.Name, s.PageOf(e)}, e.About(), s.player(e.Winner()), s.entry(e)}
				v.Events = append(v.Events, listed)
			}
		}
	}
	v.Fixtures = s.fixtures(func(m *book.Match) bool { return m.Event == "" && m.SeatOf(book.House) == match.Nobody })
	v.Fixtures = v.Fixtures[:min(len(v.Fixtures), recent)]
	v.Results = s.results(func(*book.Match) bool { return true })
	v.Results = v.Results[:min(len(v.Results), recent)]
	return v
}

func (s *site) member(m *book.Member) memberView {
	played := func(played *book.Match) bool { return slices.Contains(played.Players[:], m.Who) }
	return memberView{
		Fixtures: s.fixtures(played), Prospects: s.prospects(m.Who), Rating: m.Figure(), Experience: m.Experience,
		Chart: newChart(s.StartOf(m.Who).Value, m.Chart), Results: s.results(played),
	}
}
