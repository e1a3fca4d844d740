package packet

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

const (
	header  = "ldb 1\n"
	maxSeq  = 1 << 30
	maxTime = 253402300799 // the end of the year 9999
)

// A field ties a name in the payload to a member of Fields.
type field struct {
	name string
	get  func(*Fields) string // "" leaves the field out
	set  func(*Fields, string) error
}

// fields lists the known fields, in the order of their names.
var fields = []field{
	flagField("aided", func(f *Fields) *bool { return &f.Aided }),
	{"allowance", func(f *Fields) string {
		return unless(f.Allowance < time.Second, strconv.FormatInt(int64(f.Allowance/time.Second), 10))
	}, func(f *Fields, s string) error {
		n, err := number[int64](s, maxSeq)
		f.Allowance = time.Duration(n) * time.Second
		return err
	}},
	hexField("anchor", func(f *Fields) []byte { return f.Anchor[:] }),
	hexField("ask", func(f *Fields) []byte { return f.Ask[:] }),
	flagField("asked", func(f *Fields) *bool { return &f.Asked }),
	{"autodouble", func(f *Fields) string { return unless(f.AutoDoubles == 0, strconv.Itoa(f.AutoDoubles)) },
		func(f *Fields, s string) (err error) {
			f.AutoDoubles, err = number(s, match.MaxAutoDoubles)
			return err
		}},
	textField("colors", func(f *Fields) *Colors { return &f.Colors }, ParseColors),
	textField("comment", func(f *Fields) *string { return &f.Comment }, upTo(MaxComment)),
	timeField("deadline", func(f *Fields) *time.Time { return &f.Deadline }),
	{"direction", func(f *Fields) string { return unless(f.Direction == board.Down, f.Direction.String()) },
		func(f *Fields, s string) error {
			return f.Direction.UnmarshalText([]byte(s))
		}},
	flagField("forfeit", func(f *Fields) *bool { return &f.Forfeit }),
	textField("from", func(f *Fields) *plain.Address { return &f.From }, plain.ParseAddress),
	textField("invitee", func(f *Fields) *plain.Address { return &f.Invitee }, plain.ParseAddress),
	hexField("inviteekey", func(f *Fields) []byte { return f.InviteeKey[:] }),
	hexField("key", func(f *Fields) []byte { return f.Key[:] }),
	textField("kind", func(f *Fields) *Kind { return &f.Kind }, parseKind),
	hexField("link", func(f *Fields) []byte { return f.Link[:] }),
	hexField("match", func(f *Fields) []byte { return f.Match[:] }),
	flagField("mix", func(f *Fields) *bool { return &f.Mix }),
	textField("name", func(f *Fields) *string { return &f.Name }, upTo(MaxName)),
	textField("page", func(f *Fields) *string { return &f.Page }, upTo(MaxPage)),
	textField("play", func(f *Fields) *string { return &f.Play }, upTo(MaxName)),
	textField("players", func(f *Fields) *string { return &f.Players }, upTo(2*MaxName+1)),
	hexField("prev", func(f *Fields) []byte { return f.Prev[:] }),
	hexField("salt", func(f *Fields) []byte { return f.Salt[:] }),
	hexField("seal", func(f *Fields) []byte { return f.Seal[:] }),
	hexField("secret", func(f *Fields) []byte { return f.Secret[:] }),
	{"seq", func(f *Fields) string { return unless(!f.Kind.Chained(), strconv.Itoa(f.Seq)) },
		func(f *Fields, s string) (err error) {
			f.Seq, err = number(s, maxSeq)
			return err
		}},
	{"stake", func(f *Fields) string { return unless(f.Stake == 0, f.Stake.String()) },
		func(f *Fields, s string) error {
			f.Stake, _ = board.ParseStake(s) // an unknown word fails to encode back
			return nil
		}},
	{"terms", func(f *Fields) string { return f.Terms.String() }, func(f *Fields, s string) (err error) {
		f.Terms, err = parseTerms(s)
		return err
	}},
	timeField("time", func(f *Fields) *time.Time { return &f.Time }),
	textField("to", func(f *Fields) *plain.Address { return &f.To }, plain.ParseAddress),
	hexField("tokey", func(f *Fields) []byte { return f.ToKey[:] }),
	textField("verdict", func(f *Fields) *Verdict { return &f.Verdict }, func(s string) (Verdict, error) {
		return Verdict(s), nil
	}),
	hexField("winner", func(f *Fields) []byte { return f.Winner[:] }),
	textField("yesdate", func(f *Fields) *string { return &f.Yes.Date }, upTo(MaxHeader)),
	textField("yesid", func(f *Fields) *string { return &f.Yes.MessageID }, upTo(MaxHeader)),
}

// required names the fields that a kind cannot do without.
func required(k Kind) []string {
	names := []string{"kind", "key", "from", "time"}
	switch k {
	case RemoteStart:
		return append(names, "to", "invitee", "terms", "salt")
	case Command:
		return append(names, "to", "comment", "salt")
	case Report:
		return append(names, "tokey")
	case Pairing:
		return append(names, "match", "to", "tokey", "invitee", "inviteekey", "terms")
	case Ruling:
		return append(names, "match", "verdict")
	case Request, Quit, Clock:
		return append(names, "match")
	case Claim:
		return append(names, "match", "prev")
	case Chat:
		return append(names, "match", "comment", "salt")
	case Invite:
		return append(names, "match", "seq", "to", "terms", "anchor", "salt")
	case Accept:
		names = append(names, "anchor", "salt")
	case Concede:
		names = append(names, "stake")
	}
	return append(names, "match", "seq", "prev")
}

func unless(absent bool, value string) string {
	if absent {
		return ""
	}
	return value
}

func hexField(name string, of func(*Fields) []byte) field {
	get := func(f *Fields) string { return unless(slices.Max(of(f)) == 0, hex.EncodeToString(of(f))) }
	return field{name, get, func(f *Fields, s string) error { return unhex(of(f), []byte(s)) }}
}

func flagField(name string, of func(*Fields) *bool) field {
	return field{name, func(f *Fields) string { return unless(!*of(f), "yes") }, func(f *Fields, _ string) error {
		*of(f) = true // another word fails to encode back
		return nil
	}}
}

func timeField(name string, of func(*Fields) *time.Time) field {
	get := func(f *Fields) string { return unless(of(f).IsZero(), strconv.FormatInt(of(f).Unix(), 10)) }
	return field{name, get, func(f *Fields, s string) error {
		n, err := number[int64](s, maxTime)
		*of(f) = time.Unix(n, 0).UTC()
		return err
	}}
}

func textField[T ~string](name string, of func(*Fields) *T, parse func(string) (T, error)) field {
	get := func(f *Fields) string { return escape(string(*of(f))) }
	return field{name, get, func(f *Fields, s string) (err error) {
		*of(f), err = parse(unescape(s))
		return err
	}}
}

func escape(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), "\n", `\n`)
}

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	return strings.NewReplacer(`\\`, `\`, `\n`, "\n").Replace(s)
}

func upTo(limit int) func(string) (string, error) {
	return func(s string) (string, error) {
		if len(s) > limit {
			return "", fmt.Errorf("longer than %d bytes", limit)
		}
		return s, nil
	}
}

func number[T int | int64](s string, limit T) (T, error) {
	n, err := strconv.ParseInt(s, 10, 64)
	if err != nil || n < 0 || n > int64(limit) {
		return 0, fmt.Errorf("want a number from 0 to %d", limit)
	}
	return T(n), nil
}

func parseKind(s string) (Kind, error) {
	if !slices.Contains(Kinds(), Kind(s)) {
		return "", fmt.Errorf("%w: its kind is %q", ErrNewer, s)
	}
	return Kind(s), nil
}

func (f *Fields) encode() string {
	var b strings.Builder
	b.WriteString(header)
	for _, fl := range fields {
		if value := fl.get(f); value != "" {
			b.WriteString(fl.name + "=" + value + "\n")
		}
	}
	return b.String()
}

func (f *Fields) decode(payload string) error {
	body, ok := strings.CutPrefix(payload, header)
	if !ok {
		first, _, _ := strings.Cut(payload, "\n")
		if version, err := number(strings.TrimPrefix(first, "ldb "), maxSeq); err == nil && version > 1 {
			return fmt.Errorf("%w: its format is version %d", ErrNewer, version)
		}
		return errors.New("it does not begin with a version")
	}
	if !utf8.ValidString(body) || !strings.HasSuffix(body, "\n") ||
		strings.ContainsFunc(body, func(r rune) bool { return r < ' ' && r != '\n' || r == 0x7f }) {
		return errors.New("it is not lines of plain text")
	}
	lines, last := make([]entry, 0, 16), ""
	for line := range strings.Lines(body) {
		name, value, _ := strings.Cut(line[:len(line)-1], "=")
		if name <= last || value == "" || strings.ContainsFunc(name, foreignToNames) {
			return fmt.Errorf("field %q is empty, misnamed or out of order", plain.Clip(name, 20))
		}
		lines, last = append(lines, entry{name, value}), name
	}
	return f.assign(lines)
}

func foreignToNames(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' }

// An entry is one line of a payload.
type entry struct{ name, value string }

// assign takes the known fields. Unknown ones stay in the payload, signed and ignored.
func (f *Fields) assign(lines []entry) error {
	for _, line := range lines {
		i, known := slices.BinarySearchFunc(fields, line.name, func(fl field, name string) int {
			return strings.Compare(fl.name, name)
		})
		if !known {
			continue
		}
		if err := fields[i].set(f, line.value); errors.Is(err, ErrNewer) {
			return err
		} else if err != nil {
			return fmt.Errorf("field %s: %w", line.name, err)
		}
		if fields[i].get(f) != line.value {
			return fmt.Errorf("field %s is not in its one valid form", line.name)
		}
	}
	for _, name := range required(f.Kind) {
		if !slices.ContainsFunc(lines, func(line entry) bool { return line.name == name }) {
			return fmt.Errorf("field %s is missing", name)
		}
	}
	return nil
}
