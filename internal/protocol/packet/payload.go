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

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/plain"
)

const (
	header  = "ldb 1\n"
	maxSeq  = 1 << 30
	maxTime = 253402300799 // the end of the year 9999
)

// A field ties a name in the payload to a member of Fields.
type field struct {
	name string
	get  func() string // "" leaves the field out
	set  func(string) error
}

// fields lists the known fields, in the order of their names.
func (f *Fields) fields() []field {
	return []field{
		{"allowance", func() string {
			return unless(f.Allowance < time.Second, strconv.FormatInt(int64(f.Allowance/time.Second), 10))
		}, func(s string) error {
			n, err := number[int64](s, maxSeq)
			f.Allowance = time.Duration(n) * time.Second
			return err
		}},
		hexField("anchor", f.Anchor[:]),
		hexField("ask", f.Ask[:]),
		{"autodouble", func() string { return unless(f.AutoDoubles == 0, strconv.Itoa(f.AutoDoubles)) }, func(s string) (err error) {
			f.AutoDoubles, err = number(s, match.MaxAutoDoubles)
			return err
		}},
		textField("can", &f.Can, func(s string) (Abilities, error) { return Abilities(s), nil }),
		textField("colors", &f.Colors, ParseColors),
		textField("comment", &f.Comment, upTo(MaxComment)),
		timeField("deadline", &f.Deadline),
		{"direction", func() string { return unless(f.Direction == board.Down, f.Direction.String()) }, func(s string) error {
			return f.Direction.UnmarshalText([]byte(s))
		}},
		textField("from", &f.From, plain.ParseAddress),
		textField("invitee", &f.Invitee, plain.ParseAddress),
		hexField("inviteekey", f.InviteeKey[:]),
		hexField("key", f.Key[:]),
		textField("kind", &f.Kind, parseKind),
		hexField("link", f.Link[:]),
		hexField("match", f.Match[:]),
		textField("name", &f.Name, upTo(MaxName)),
		textField("page", &f.Page, upTo(MaxPage)),
		textField("play", &f.Play, upTo(MaxName)),
		textField("players", &f.Players, upTo(2*MaxName+1)),
		hexField("prev", f.Prev[:]),
		hexField("salt", f.Salt[:]),
		hexField("seal", f.Seal[:]),
		hexField("secret", f.Secret[:]),
		{"seq", func() string { return unless(!f.Kind.Chained(), strconv.Itoa(f.Seq)) }, func(s string) (err error) {
			f.Seq, err = number(s, maxSeq)
			return err
		}},
		{"stake", func() string { return unless(f.Stake == 0, f.Stake.String()) }, func(s string) error {
			f.Stake, _ = board.ParseStake(s) // an unknown word fails to encode back
			return nil
		}},
		{"terms", func() string { return f.Terms.String() }, func(s string) (err error) {
			f.Terms, err = parseTerms(s)
			return err
		}},
		timeField("time", &f.Time),
		textField("to", &f.To, plain.ParseAddress),
		hexField("tokey", f.ToKey[:]),
		textField("verdict", &f.Verdict, func(s string) (Verdict, error) { return Verdict(s), nil }),
		hexField("winner", f.Winner[:]),
		textField("yesdate", &f.Yes.Date, upTo(MaxHeader)),
		textField("yesid", &f.Yes.MessageID, upTo(MaxHeader)),
	}
}

// required names the fields that a kind cannot do without.
func required(k Kind) []string {
	names := []string{"kind", "key", "from", "time"}
	switch k {
	case Order:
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

func hexField(name string, b []byte) field {
	return field{name,
		func() string { return unless(slices.Max(b) == 0, hex.EncodeToString(b)) },
		func(s string) error { return unhex(b, []byte(s)) }}
}

func timeField(name string, t *time.Time) field {
	return field{name, func() string { return unless(t.IsZero(), strconv.FormatInt(t.Unix(), 10)) }, func(s string) error {
		n, err := number[int64](s, maxTime)
		*t = time.Unix(n, 0).UTC()
		return err
	}}
}

func textField[T ~string](name string, value *T, parse func(string) (T, error)) field {
	return field{name, func() string { return escape(string(*value)) }, func(s string) (err error) {
		*value, err = parse(unescape(s))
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
	for _, fl := range f.fields() {
		if value := fl.get(); value != "" {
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
	values, last := map[string]string{}, ""
	for line := range strings.Lines(body) {
		name, value, _ := strings.Cut(line[:len(line)-1], "=")
		if name <= last || value == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
			return fmt.Errorf("field %q is empty, misnamed or out of order", plain.Clip(name, 20))
		}
		values[name], last = value, name
	}
	return f.assign(values)
}

// assign takes the known fields. Unknown ones stay in the payload, signed and ignored.
func (f *Fields) assign(values map[string]string) error {
	for _, fl := range f.fields() {
		value, ok := values[fl.name]
		if !ok {
			continue
		}
		if err := fl.set(value); errors.Is(err, ErrNewer) {
			return err
		} else if err != nil {
			return fmt.Errorf("field %s: %w", fl.name, err)
		}
		if fl.get() != value {
			return fmt.Errorf("field %s is not in its one valid form", fl.name)
		}
	}
	for _, name := range required(f.Kind) {
		if values[name] == "" {
			return fmt.Errorf("field %s is missing", name)
		}
	}
	return nil
}
