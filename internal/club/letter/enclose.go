package letter

import (
	"math"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
)

// enclose adds the report for a reader's ldb, with the letter's words as far as they fit.
func (d *draft) enclose(said string) error {
	f := packet.Fields{Kind: packet.Report, ToKey: d.Key, Name: d.Settings.Name, Prev: d.Prev, Salt: d.salt}
	if m := d.Members[d.who]; m != nil && d.Key == (packet.Key{}) && d.Kind != book.MisdirectedLetter &&
		d.Kind != book.ForwardedLetter {
		f.ToKey, f.Page = m.Key, d.report(m).Encode(packet.MaxPage/2) // escapes may double it
	}
	if f.ToKey == (packet.Key{}) {
		return nil
	}
	f.Comment = said
	if d.Kind == book.AnswerLetter || d.Kind == book.RefusalLetter || d.Kind == book.KeyCheckLetter {
		f.Comment = strings.Join(strings.Fields(said), " ")
	}
	if len(f.Comment) > packet.MaxComment {
		const more = "\nThe mail has the rest."
		f.Comment = plain.Clip(f.Comment, packet.MaxComment-len(more))
		f.Comment = f.Comment[:max(0, strings.LastIndexByte(f.Comment, '\n'))] + more
	}
	p, err := d.Sign(f)
	if err == nil {
		d.page.Fixed(packet.Armor(p))
	}
	return err
}

// encloseAboutLost adds what a member's ldb needs of such a letter.
func (d *draft) encloseAboutLost() error {
	f := packet.Fields{Kind: packet.Request, Match: d.Match}
	if d.Kind == book.LostMatchLetter && d.Match != (packet.ID{}) {
		f.Kind, f.Verdict, f.Comment = packet.Ruling, packet.Annulled, book.LostWords
	} else if d.Kind != book.InquiryLetter {
		return nil
	}
	p, err := d.Sign(f)
	if err == nil {
		d.page.Fixed(packet.Armor(p))
	}
	return err
}

// report returns the club as a member's screen shows it.
func (d *draft) report(m *book.Member) report.Report {
	figure := func(who book.Who) int { return int(math.Round(d.Members[who].Value)) }
	r := report.Report{Name: m.Name, Rating: figure(m.Who), RollCall: d.CallsTheLDB(m.Who)}
	for _, seek := range d.Seeks[:min(len(d.Seeks), 2*maxReported)] {
		r.Seeks = append(r.Seeks, report.Seek{
			Name: d.Name(seek.Who), Rating: figure(seek.Who), Length: seek.Length,
			Variant: seek.Variant, Mine: seek.Who == m.Who,
		})
	}
	for _, e := range d.CurrentEvents() {
		told := report.Event{
			Name: e.Name, About: e.About(),
			Open: e.Stage == book.Open || e.TakesEntries() && e.Seed(m.Who) < 0, Entered: e.Has(m.Who),
		}
		if e.Stage != book.Open {
			told.Standings = d.leaders(e, m.Who)
		}
		r.Events = append(r.Events, told)
	}
	ranking := d.Ranking()
	for _, best := range ranking[:min(len(ranking), maxReported)] {
		r.Ratings = append(r.Ratings, report.Player{Name: best.Name, Rating: figure(best.Who)})
	}
	return r
}

// leaders returns the top of a member's own table in an event, or else of its first.
func (d *draft) leaders(e *book.Event, who book.Who) (players []report.Player) {
	sections := d.Sections(e)
	own := slices.IndexFunc(sections, func(section book.Section) bool {
		return slices.ContainsFunc(section.Lines, func(line book.Line) bool { return line.Who == who })
	})
	lines := sections[max(own, 0)].Lines
	for _, line := range lines[:min(len(lines), maxReported)] {
		players = append(players, report.Player{
			Name: d.Name(line.Who), Won: line.Won, Lost: line.Lost, Remark: line.Remark,
		})
	}
	return players
}
