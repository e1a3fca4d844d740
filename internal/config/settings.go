package config

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/boardpage"
	"ldb/internal/game/match"
	"ldb/internal/mail/account"
	"ldb/internal/protocol/packet"
)

// syntax says how much of a line belongs to the value.
type syntax uint8

const (
	word    syntax = iota // without quotes or a trailing comment
	command               // all of it, for the shell
)

// A Setting is one key of .ldbrc.
type Setting struct {
	Name    string
	Example string // the default, if there is one
	Help    string
	syntax  syntax
	repeats bool
	set     func(c *Config, value string) error
}

func (s Setting) apply(c *Config, value string) error {
	if s.syntax != command {
		value = plain.Unquote(plain.Uncomment(value))
	} else if _, err := os.Stat(plain.Unquote(value)); err != nil && strings.Contains(value, " ") {
		value = plain.Unquote(value) // a whole command in quotes, not a program's name
	}
	if value == "" {
		return nil // as if the line were not there
	}
	return s.set(c, value)
}

// Settings declares every key.
func Settings() []Setting {
	return slices.Concat(personalSettings(), accountSettings(), mailSettings(), playSettings(), clubSettings())
}

func personalSettings() []Setting {
	return []Setting{
		{"myname", "Alice Example", "The name that opponents see.", word, false, func(c *Config, v string) error {
			c.MyName = packet.CleanName(v)
			return nil
		}},
		{"myaddr", "alice@example.org", "The address that opponents reply to.",
			word, false, func(c *Config, v string) (err error) {
				c.MyAddress, err = plain.PastedAddress(v)
				return err
			}},
		{"datadir", "~/.local/share/ldb", "The folder of your identity and matches.", word, false,
			path(func(c *Config) *string { return &c.DataDir })},
		{"peoplefile", "~/.local/share/ldb/people", "The file of your opponents.", word, false,
			path(func(c *Config) *string { return &c.PeopleFile })},
	}
}

func accountSettings() []Setting {
	return []Setting{
		{"smtp", "smtps://alice@example.org@smtp.example.org:465", "The server to send through; ldb -setup finds it.",
			word, false, func(c *Config, v string) error {
				server, err := account.ParseServer(account.SMTP, v)
				c.SMTP = &server
				return err
			}},
		{"imap", "imaps://alice@example.org@imap.example.org:993/INBOX", "A folder to fetch from. May repeat.",
			word, true, func(c *Config, v string) error {
				server, err := account.ParseServer(account.IMAP, v)
				c.IMAP = append(c.IMAP, server)
				return err
			}},
		{"keyring", "no", "The system's keyring has the password; ldb -setup puts it there.", word, false,
			flag(func(c *Config) *bool { return &c.Keyring })},
		{"passwordfile", "~/.ldbrc.password", "A file that has it, where there is no keyring.", word, false,
			path(func(c *Config) *string { return &c.PasswordFile })},
		{"passwordcmd", "pass show mail", "Prints the password or token. With none of these, ldb asks.", command, false,
			verbatim(func(c *Config) *string { return &c.PasswordCmd })},
		{"auth", "password", "How to log in: password, microsoft or xoauth2.", word, false,
			func(c *Config, v string) error {
				if strings.EqualFold(v, "plain") || strings.EqualFold(v, "login") { // as other programs call a password
					v = string(ByPassword)
				}
				return choose(&c.Auth, v, ByPassword, ByMicrosoft, ByToken)
			}},
		{"msclient", "00000000-0000-0000-0000-000000000000", "The client id for Microsoft's sign-in.", word, false,
			verbatim(func(c *Config) *string { return &c.MSClient })},
		{"cafile", "~/ca.pem", "More certificates to trust.", word, false,
			path(func(c *Config) *string { return &c.CAFile })},
	}
}

func mailSettings() []Setting {
	return []Setting{
		{"mailfile", "~/ldb.rcv", "A file, pattern or mail folder to read. May repeat.",
			word, true, func(c *Config, v string) error {
				c.MailFiles = append(c.MailFiles, c.Expand(v))
				return nil
			}},
		{"delmail", "no", "Delete a mail file that held only packets, once they are saved.", word, false,
			flag(func(c *Config) *bool { return &c.DelMail })},
		{"sendcmd", `mail -s "$s" $a < $f`,
			"Sends mail: $a address, $s subject, $f file of the body, $m file of the message.", command, false,
			verbatim(func(c *Config) *string { return &c.SendCmd })},
		{"tempfile", "ldb.tmp", "How the names of those files begin.", word, false,
			path(func(c *Config) *string { return &c.TempFile })},
		{"mailstyle", "picture", "What another ldb's player gets: picture, or plain text.",
			word, false, func(c *Config, v string) error {
				err := choose(&v, v, "picture", "plain")
				c.PlainMail = v == "plain"
				return err
			}},
		{"boardurl", "https://example.org/board.html", "Where you have published the page that ldb -boardpage writes.",
			word, false, func(c *Config, v string) error {
				c.BoardURL = v
				return boardpage.CheckURL(v)
			}},
		{"phone", "alice@example.org", "Where -watch mails each turn that waits for you, to be played by a reply.",
			word, false, func(c *Config, v string) (err error) {
				c.Phone, err = plain.PastedAddress(v)
				return err
			}},
		{"copyself", "no", "Mail each of your turns to yourself too, for your other machines.", word, false,
			flag(func(c *Config) *bool { return &c.CopySelf })},
		{"timeout", "7", "Days of silence before ldb resends by itself; 0 for never.", word, false,
			days(func(c *Config) *time.Duration { return &c.Timeout })},
	}
}

func playSettings() []Setting {
	return []Setting{
		{"autoaccept", "known", "Whose invitations need no answer: known, never or always.",
			word, false, func(c *Config, v string) error {
				return choose(&c.AutoAccept, v, AcceptKnown, AcceptNever, AcceptAlways)
			}},
		{"direction", "down", "How your points are numbered: down from 24, or up from 1.",
			word, false, func(c *Config, v string) error {
				return c.Direction.UnmarshalText([]byte(strings.ToLower(v)))
			}},
		{"graphics", "auto", "How the board is shown as a picture: auto, kitty or sixel; or off, for characters.",
			word, false, func(c *Config, v string) error {
				return choose(&c.Graphics, v, AutoGraphics, Kitty, Sixel, NoGraphics)
			}},
		{"tutor", "auto", "Warn of your errors against the computer: on, off, or auto for when it plays at PR 20 or worse.",
			word, false, func(c *Config, v string) error {
				return choose(&c.Tutor, v, TutorBeginners, TutorAlways, TutorNever)
			}},
		{"language", "en", "The language of the mail to a guest, unless -lang or the guest has chosen another.",
			word, false, func(c *Config, v string) (err error) {
				c.Language, err = lang.Parse(v)
				return err
			}},
		{"colors", "wr", "Your checkers, then your opponent's.",
			word, false, func(c *Config, v string) (err error) {
				c.Colors, err = packet.ParseColors(v)
				return err
			}},
		{"initialboard", "current", "The board shown first: before, after or current.",
			word, false, func(c *Config, v string) error {
				return choose(&c.InitialBoard, v, Before, After, Current)
			}},
		{"autoroll", "yes", "Roll at once when you cannot double.", word, false,
			flag(func(c *Config) *bool { return &c.AutoRoll })},
		{"automove", "no", "A turn without a choice: no, yes (make the move) or send (and mail it).",
			word, false, func(c *Config, v string) error {
				return choose(&c.AutoMove, yesOrNo(v), MoveNever, MoveShow, MoveSend)
			}},
		{"autodouble", "0", "The most automatic doubles that you accept in a money game.",
			word, false, func(c *Config, v string) error {
				n, err := number(v, math.MaxInt32)
				c.AutoDouble = min(n, match.MaxAutoDoubles)
				return err
			}},
		{"keepold", "7", "Days that a finished match stays in lists.", word, false,
			days(func(c *Config) *time.Duration { return &c.KeepOld })},
		{"superkey", "96", "The ASCII code of a key that hides the game.",
			word, false, func(c *Config, v string) error {
				n, err := number(v, unicode.MaxASCII)
				c.SuperKey = rune(n)
				return err
			}},
		{"supercmd", "top", "What that key runs in place of a shell.", command, false,
			verbatim(func(c *Config) *string { return &c.SuperCmd })},
		{"checkpoint", "yes", "Has no effect: ldb always saves.", word, false,
			flag(func(*Config) *bool { return new(bool) })},
		{"debug", "0", "A sum: 1 reports mail read, 2 mail sent, 4 each packet.",
			word, false, func(c *Config, v string) error {
				n, err := number(v, math.MaxInt32)
				c.Debug = Debug(n)
				return err
			}},
	}
}

func clubSettings() []Setting {
	return []Setting{
		{"clubname", "Riverside Backgammon", "The name of the club that ldb -host runs.",
			word, false, func(c *Config, v string) error {
				c.Club.Name = packet.CleanName(v)
				return nil
			}},
		{"organiser", "alice@example.org", "Where that club sends its members' words for you.",
			word, false, func(c *Config, v string) (err error) {
				c.Club.Organiser, err = plain.PastedAddress(v)
				return err
			}},
		{"members", "open", "Who can join that club: open, or invited.", word, false, func(c *Config, v string) error {
			err := choose(&v, v, "open", "invited")
			c.Club.InvitedOnly = v == "invited"
			return err
		}},
		{"grace", "2d", "The free time of each turn in its matches, in s, m, h or d.", word, false,
			span(time.Second, func(c *Config) *time.Duration { return &c.Club.Grace })},
		{"pool", "10d", "A player's reserve beyond that, for a whole match.", word, false,
			span(0, func(c *Config) *time.Duration { return &c.Club.Pool })},
		{"sendlimit", "400", "The most mails that the club sends in any 24 hours.",
			word, false, func(c *Config, v string) (err error) {
				c.Club.SendLimit, err = number(v, math.MaxInt32)
				return err
			}},
		{"bulletin", "7d", "The least time between its bulletins; 0 for only when you say.", word, false,
			span(0, func(c *Config) *time.Duration { return &c.Club.Bulletin })},
		{"site", "~/public_html/club", "The folder in which its rounds keep its pages up to date.", word, false,
			path(func(c *Config) *string { return &c.Club.Site })},
		{"siteurl", "https://example.org/club/", "Where that folder is published, for links in its mail.",
			word, false, func(c *Config, v string) error {
				c.Club.SiteURL = strings.TrimSuffix(strings.TrimSuffix(v, "index.html"), "/") + "/"
				return boardpage.CheckURL(v)
			}},
	}
}

func span(least time.Duration, field func(*Config) *time.Duration) setter {
	return func(c *Config, v string) (err error) {
		*field(c), err = plain.ParseSpan(v, least)
		return err
	}
}

type setter = func(*Config, string) error

func verbatim(field func(*Config) *string) setter {
	return func(c *Config, v string) error {
		*field(c) = v
		return nil
	}
}

func path(field func(*Config) *string) setter {
	return func(c *Config, v string) error { return verbatim(field)(c, c.Expand(v)) }
}

func flag(field func(*Config) *bool) setter {
	return func(c *Config, v string) error {
		err := choose(&v, yesOrNo(v), "yes", "no")
		*field(c) = v == "yes"
		return err
	}
}

func days(field func(*Config) *time.Duration) setter {
	return func(c *Config, v string) error {
		n, err := number(v, 99999)
		*field(c) = time.Duration(n) * Day
		return err
	}
}

func yesOrNo(v string) string {
	switch strings.ToLower(v) {
	case "y", "true", "on", "1":
		return "yes"
	case "n", "false", "off", "0":
		return "no"
	}
	return v
}

func choose[T ~string](into *T, v string, choices ...T) error {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
		if strings.EqualFold(v, words[i]) {
			*into = choice
			return nil
		}
	}
	last := len(words) - 1
	return fmt.Errorf("%q is not a choice: choose %s or %s", v, strings.Join(words[:last], ", "), words[last])
}

func number(v string, limit int) (int, error) {
	n, err := strconv.Atoi(v)
	if err != nil || n < 0 || n > limit {
		return 0, fmt.Errorf("%q is not a whole number from 0 to %d", v, limit)
	}
	return n, nil
}
