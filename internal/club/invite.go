package club

import (
	"fmt"
	"os"
	"strings"

	"ldb/internal/base/bounded"
	"ldb/internal/base/plain"
	"ldb/internal/club/roster"
	"ldb/internal/member/report"
)

func (o *errand) invite() error {
	people, err := readRoster(o.args)
	if err != nil {
		return err
	}
	var lines []string
	for _, p := range people {
		who, line := whoOf(p.Address), strings.TrimSpace(p.Name+" <"+string(p.Address)+">")
		_, asking := o.Pending[who]
		switch m := o.Members[who]; {
		case p.Address.Is(o.config.MyAddress):
			line += " is the club itself."
		case o.member(who) != nil:
			line += " is a member already."
		case m != nil && m.Quiet:
			line += " has asked for no more mail."
		case o.Invited[who] && asking:
			line += " has an invitation already."
		default:
			line += " is invited."
			o.add(Invited{Who: who}, Asked{Who: who, Commands: report.JoinWord + " " + p.Name},
				Wrote{Letter: Letter{Kind: invitation, To: p.Address}})
		}
		if m := o.Members[who]; p.Rating > 0 && m != nil && m.Experience > 0 {
			line += " Their rating stays, as they have played rated matches."
		} else if p.Rating > 0 && p.Rating != o.Starts[who] {
			line += fmt.Sprintf(" Their rating begins at %d.", p.Rating)
			o.add(Seeded{Who: who, Rating: p.Rating})
			o.add(o.notice(who, fmt.Sprintf("The organiser has set your rating to %d.", p.Rating))...)
		}
		lines = append(lines, line)
	}
	o.say("%s", strings.Join(lines, "\n"))
	return nil
}

// readRoster reads a file, or else the words themselves.
func readRoster(words []string) ([]roster.Person, error) {
	text := strings.Join(words, " ")
	path := plain.Unquote(text)
	if _, err := os.Stat(path); err != nil && strings.Contains(text, "@") {
		return roster.Read([]byte(text))
	} else if err != nil {
		return nil, fmt.Errorf("%q is neither a mail address nor a file that can be read", text)
	}
	data, err := bounded.ReadFile(path, roster.MaxMegabytes)
	if err != nil {
		return nil, fmt.Errorf("%w; nobody has been invited", err)
	}
	people, err := roster.Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; nobody has been invited", path, err)
	}
	return people, nil
}
