package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"ldb/internal/base/plain"
	"ldb/internal/table"
	"ldb/internal/ui/format"
	"ldb/internal/words/tell"
)

func printJSON[T any](s *session, value T) error {
	encoder := json.NewEncoder(&s.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func (s *session) printView(v *table.View) error {
	if s.JSON {
		return printJSON(s, format.OfView(v))
	}
	printLines(&s.out, format.Describe(v, s.isPlain()))
	return nil
}

func (s *session) printRecord(r *table.Record) error {
	if s.JSON {
		return printJSON(s, format.OfRecord(r))
	}
	printLines(&s.out, format.DescribeRecord(r, s.isPlain()))
	return nil
}

// table prints rows in columns.
func (s *session) table(rows ...[]string) error {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = plain.Line(row[i])
		}
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	if err := w.Flush(); err != nil {
		return err
	}
	var out strings.Builder
	for line := range strings.Lines(b.String()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := io.WriteString(&s.out, out.String())
	return err
}

func (s *session) list() error {
	list, damage := s.runner.List()
	defer s.fail(damage)
	if s.JSON {
		out := make([]format.SummaryJSON, len(list))
		for i := range list {
			out[i] = format.NewSummaryJSON(&list[i])
		}
		return printJSON(s, out)
	}
	if len(list) == 0 {
		s.note("you have no current matches; ldb -start friend@example.org begins one")
		return nil
	}
	rows := [][]string{{"MATCH", "OPPONENT", "SCORE", "TURN", "WAITING", "MAIL"}}
	for i := range list {
		m := &list[i]
		rows = append(rows, []string{
			m.ID.Short(), tell.Who(m.Opponent), tell.Score(m), tell.Standing(m),
			tell.Waiting(m, s.runner.Now()), tell.MailStanding(m, s.runner.Now()),
		})
	}
	err := s.table(rows...)
	for _, m := range list {
		if m.MayClaim(s.runner.Now()) {
			s.note("hint: ldb -game %s -do claim ends that match as their forfeit", m.ID.Short())
		}
	}
	return err
}

func (s *session) score() error {
	records, damage := s.runner.Scores()
	defer s.fail(damage)
	if s.JSON {
		return printJSON(s, records)
	}
	return s.table(tell.Scores(records)...)
}
