package site

import (
	"slices"
	"time"

	"ldb/internal/club/book"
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
}

type result struct{ Date, Words, Record, Replay string }

type frontView struct {
	Ratings []rated
	Events  []listedEvent
	Results []result
}

type memberView struct {
	Rating     string
	Experience int
	Chart      *chart
	Results    []result
}

func (s *site) player(who book.Who) link {
	if m := s.Members[who]; m != nil {
		return link{m.Name, memberFile(m)}
	}
	return link{}
}

// results lists the finished matches that were played or that count, the newest first.
func (s *site) results(wanted func(*book.Match) bool) (list []result) {
	for _, m := range slices.Backward(s.finished) {
		if wanted(m) && (m.Accepted() || m.Result.Winner != "" || m.Result.Void) {
			r := result{Date: m.EndedAt.Format(time.DateOnly), Words: m.Told()}
			if _, played := s.records[m.ID]; played {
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
	for i, e := range slices.Backward(s.Events) {
		v.Events = append(v.Events, listedEvent{link{e.Name, eventFile(i)}, e.About(), s.player(e.Winner())})
	}
	v.Results = s.results(func(*book.Match) bool { return true })
	v.Results = v.Results[:min(len(v.Results), recent)]
	return v
}

func (s *site) member(m *book.Member) memberView {
	played := func(played *book.Match) bool { return slices.Contains(played.Players[:], m.Who) }
	return memberView{m.Figure(), m.Experience, newChart(m.Chart), s.results(played)}
}
