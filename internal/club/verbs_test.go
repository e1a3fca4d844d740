package club_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/club/command"
	"ldb/internal/runner/runnertest"
)

// A bustle is a club in which people play, and give commands of every kind at random.
type bustle struct {
	*clubtest.World
	t      *testing.T
	rng    *rand.Rand
	serial int
	given  []string // the commands that have worked
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func newBustle(t *testing.T, seed int) *bustle {
	b := &bustle{World: clubtest.New(t, byte(seed)), t: t, rng: rand.New(rand.NewPCG(32, uint64(seed)))}
	b.Config.Club.SendLimit, b.Config.Club.Bulletin = 10000, 0
	for _, name := range []string{"Ann", "Ben", "Cy", "Di", "Ed"} {
		pick(b.rng, b.Guest, b.Guest, b.Player)(name)
	}
	b.Event("Cup", pick(b.rng, "knockout", "swiss", "roundrobin", "league")+" 4 1 hypergammon", b.Members[:3]...)
	return b
}

// word returns something to write for one word of a command's usage.
func (b *bustle) word(s *book.State, verb, placeholder string) string {
	b.serial++
	if placeholder[0] == '[' && b.rng.IntN(2) == 0 {
		return ""
	}
	name, colon := strings.CutSuffix(strings.Trim(placeholder, "[]."), ":")
	text := name
	switch name := pick(b.rng, strings.Split(name, "|")...); name {
	case "WHO":
		text = string(pick(b.rng, b.Members...).Address)
	case "EVENT":
		text = pick(b.rng, s.Events...).Name
	case "NAME":
		text = fmt.Sprint("Name", b.serial)
		if verb == "start" {
			text = pick(b.rng, s.Events...).Name
		}
	case "MATCH":
		text = pick(b.rng, append(s.Recent(), &book.Match{})...).ID.Short()
	case "ADDRESS":
		text = fmt.Sprintf("new%d@example.org", b.serial)
	case "FORMAT":
		text = pick(b.rng, "knockout", "swiss", "roundrobin", "league")
	case "PLAYERS", "DAYS":
		text = fmt.Sprint(2 + b.rng.IntN(2))
	case "LENGTH":
		text = "1"
	case "VARIANT", "OPTION":
		text = "hypergammon"
	case "LOW-HIGH":
		text = "1400-1600"
	case "TEXT":
		text = fmt.Sprint("Text", b.serial)
	default:
		if name != strings.ToLower(name) {
			b.t.Fatalf("this test needs an example of %s", name)
		}
	}
	if colon {
		return text + ":"
	}
	return text
}

// draw returns a command from a table of verbs that would change something, or "".
func (b *bustle) draw(who book.Who, help [][]string) string {
	s, usage := b.State(), strings.Fields(pick(b.rng, help...)[0])
	for range 12 {
		words := usage[:1:1]
		for _, placeholder := range usage[1:] {
			words = append(words, b.word(s, usage[0], placeholder))
		}
		text := strings.Join(strings.Fields(strings.Join(words, " ")), " ")
		if facts, _ := b.TryOut(who, text); facts > 0 || usage[0] == "invite" {
			b.given = append(b.given, string(who)+": "+text)
			return text
		}
	}
	return ""
}

func (b *bustle) step() {
	b.Time = b.Time.Add(pick(b.rng, 0, time.Minute, time.Hour))
	m, text := pick(b.rng, b.Members...), ""
	switch n := b.rng.IntN(10); {
	case n < 4:
		text = b.draw("", command.OrganiserHelp())
		if text != "" {
			b.Organise(text)
		}
	case n < 7 && b.State().Member(m.Who()) != nil:
		text = b.draw(m.Who(), command.MemberHelp())
		if text != "" && strings.Contains(b.Say(m, text), "please confirm") {
			b.Say(m, "yes")
		}
	default:
		b.Move()
		b.Check(b.Try())
	}
	if words := strings.Fields(text); len(words) > 0 && words[0] == "move" {
		b.arrive(plain.Address(words[len(words)-1]))
	}
}

// arrive has a member who is moving say yes from their new address.
func (b *bustle) arrive(address plain.Address) {
	mover := b.State().Arriving(book.WhoOf(address))
	if mover == nil {
		return
	}
	m := b.Members[slices.IndexFunc(b.Members, func(m *clubtest.Member) bool { return m.Who() == mover.Who })]
	m.Address = address
	for _, question := range slices.Backward(b.Sent) {
		if question.To == address {
			b.Post(m, m.Reply(question, "yes"))
			break
		}
	}
	if m.LDB != nil {
		m.LDB.Config.MyAddress = address
	}
	b.Settle()
}

// inventory tells all that a club must regain, a line for each thing.
func inventory(s *book.State) []string {
	lines := []string{fmt.Sprintln("club", s.PausedUntil, s.Invited, s.Standbys, len(s.Words), s.Fresh.Words)}
	for _, seek := range s.Seeks {
		lines = append(lines, fmt.Sprintln("seek", seek))
	}
	for _, who := range slices.Sorted(maps.Keys(s.Members)) {
		m := s.Members[who]
		lines = append(lines, fmt.Sprintln(who, m.Name, m.Figure(), m.Gone, m.Barred, m.AwayDays > 0, m.Unsubscribed))
	}
	for _, e := range s.Events {
		lines = append(lines, fmt.Sprintln(s.Headline(e), s.TableLines(e)))
	}
	for _, m := range s.History {
		lines = append(lines,
			fmt.Sprintln(m.ID.Short(), m.Players, m.Rated, m.Progress.Packets, m.Result.Verdict, m.Result.Winner))
	}
	return lines
}

func lacking(these, those []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(line string) bool { return slices.Contains(those, line) })
}

func restoreAmidCommands(t *testing.T, seed int) {
	b := newBustle(t, seed)
	for range b.rng.IntN(20) {
		b.step()
	}
	restore := runnertest.Backup(t, b.Config.DataDir)
	b.given = append(b.given, "(the backup)")
	for range 1 + b.rng.IntN(40) {
		b.step()
	}
	b.Settle()
	before := inventory(b.State())

	restore()
	b.Restart(runnertest.Volatile{}, b)
	b.Time, b.Mailbox, b.Told = b.Time.Add(time.Hour), slices.Clone(b.Posted), nil
	for _, m := range b.Sent {
		raw, err := m.Bytes()
		b.Check(err)
		b.Mailbox = append(b.Mailbox, string(raw))
	}
	err := b.Try()
	after := inventory(b.State())
	if lost, gained := lacking(before, after), lacking(after, before); err != nil || len(lost)+len(gained) > 0 {
		t.Fatalf("%v\nlost:\n%sgained:\n%scommands:\n%s\ntold:\n%s", err, strings.Join(lost, ""),
			strings.Join(gained, ""), strings.Join(b.given, "\n"), strings.Join(b.Told, "\n"))
	}
	for range 3 {
		b.Move()
		b.Check(b.Try())
	}
	former := b.State().Former
	for _, m := range b.Sent {
		if former[book.WhoOf(m.To)].To != "" && m.Date.Equal(b.Time) && !strings.Contains(m.Text, "has moved") {
			t.Errorf("mail goes to the old address %s: %s", m.To, m.Subject)
		}
	}
}

func TestTheMailRegainsWhateverWasCommanded(t *testing.T) {
	basetest.Long(t)
	for seed := *firstSeed; seed < *firstSeed+*restores; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			restoreAmidCommands(t, seed)
		})
	}
}
