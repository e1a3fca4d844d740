// Package config turns ~/.ldbrc into one value.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gopkg.in/ini.v1"

	"ldb/internal/base/bounded"
	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/mail/account"
	"ldb/internal/protocol/packet"
)

// Day is the unit of timeout and keepold.
const Day = plain.Day

// A Board is one of the three boards of a match.
type Board string

// The three boards.
const (
	Before  Board = "before"
	After   Board = "after"
	Current Board = "current"
)

// AutoAccept says whose invitations need no answer.
type AutoAccept string

// The choices for autoaccept.
const (
	AcceptKnown  AutoAccept = "known"
	AcceptNever  AutoAccept = "never"
	AcceptAlways AutoAccept = "always"
)

// AutoMove says what to do with a turn that offers no choice.
type AutoMove string

// The choices for automove.
const (
	MoveNever AutoMove = "no"
	MoveShow  AutoMove = "yes"
	MoveSend  AutoMove = "send"
)

// Auth is how to log in to the mail account.
type Auth string

// The choices for auth.
const (
	ByPassword  Auth = "password"
	ByToken     Auth = "xoauth2" // which passwordcmd prints
	ByMicrosoft Auth = "microsoft"
)

// Debug is a set of subjects to report on.
type Debug uint

// The subjects for debug.
const (
	DebugMailIn Debug = 1 << iota
	DebugMailOut
	DebugPackets
)

// A Policy is the few settings that bear on what happens to a match.
type Policy struct {
	Path string // of the file of settings

	MyName     string
	MyAddress  plain.Address
	Colors     packet.Colors
	Direction  board.Direction
	Language   lang.Code // of a guest who has chosen none
	AutoAccept AutoAccept
	AutoRoll   bool
	AutoMove   AutoMove
	AutoDouble int
	CopySelf   bool // our packets are mailed to us too, for our other machines
	Timeout    time.Duration
	KeepOld    time.Duration
}

// A Tutor says when errors against the computer are pointed out before they are made.
type Tutor string

// The choices.
const (
	TutorBeginners Tutor = "auto"
	TutorAlways    Tutor = "on"
	TutorNever     Tutor = "off"
)

// Applies reports whether the tutor is on against a computer of some PR, or of 0 for its best.
func (t Tutor) Applies(pr int) bool {
	const beginners = 20
	return t == TutorAlways || t == TutorBeginners && pr >= beginners
}

// Graphics says how the terminal is to show a board as a picture.
type Graphics string

// The choices.
const (
	AutoGraphics Graphics = "auto"
	Kitty        Graphics = "kitty"
	Sixel        Graphics = "sixel"
	NoGraphics   Graphics = "off"
)

// A Config is every setting, with defaults filled in.
type Config struct {
	Policy
	Exists   bool
	Warnings []string

	DataDir    string
	PeopleFile string
	MailFiles  []string
	DelMail    bool
	SendCmd    string
	TempFile   string
	Tutor      Tutor
	Graphics   Graphics
	PlainMail  bool          // another ldb gets no picture
	Phone      plain.Address // to which -watch mails the owner's turns
	BoardURL   string        // where the board to tap is published, if anywhere

	Club Club

	SMTP         *account.Server
	IMAP         []account.Server
	PasswordCmd  string
	Keyring      bool   // holds the password, or what renews a sign-in
	PasswordFile string // or this does
	Auth         Auth
	MSClient     string // the client id for Microsoft's sign-in
	CAFile       string

	InitialBoard Board
	SuperKey     rune
	SuperCmd     string
	Debug        Debug

	home string
}

// Club is the settings of -host.
type Club struct {
	Organiser   plain.Address
	Name        string
	InvitedOnly bool
	Grace, Pool time.Duration
	SendLimit   int // mails a day
	Bulletin    time.Duration
	Site        string // the folder of its pages
	SiteURL     string // where those are published, up to a last slash
}

// Default returns the settings of a user without an .ldbrc.
// dataHome is $XDG_DATA_HOME.
func Default(home, dataHome string) *Config {
	if !filepath.IsAbs(dataHome) {
		dataHome = filepath.Join(home, ".local", "share")
	}
	return &Config{
		Policy: Policy{
			Path: filepath.Join(home, ".ldbrc"), Colors: packet.DefaultColors,
			AutoAccept: AcceptKnown, AutoRoll: true, AutoMove: MoveNever, Timeout: 7 * Day, KeepOld: 7 * Day,
		},
		DataDir: filepath.Join(dataHome, "ldb"), TempFile: filepath.Join(home, "ldb.tmp"),
		InitialBoard: Current, Tutor: TutorBeginners, Graphics: AutoGraphics, Auth: ByPassword, home: home,
		Club: Club{Grace: 2 * Day, Pool: 10 * Day, SendLimit: 400, Bulletin: 7 * Day},
	}
}

// DefaultMailFile is read when no mailfile is set.
func (c *Config) DefaultMailFile() string { return filepath.Join(c.home, "ldb.rcv") }

// Load reads the file at c.Path, if there is one. The error lists every bad value.
func (c *Config) Load() error {
	data, err := bounded.ReadFile(c.Path, 1)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	c.Exists = true
	if err := plain.CheckText(data); err != nil {
		return fmt.Errorf("%s: %w", c.Path, err)
	}
	var errs []error
	seen := map[string]int{}
	for i, line := range plain.FileLines(data) {
		at := fmt.Sprintf("%s:%d", c.Path, i+1)
		name, value, err := parseLine(line)
		s, known := lookup(name)
		switch {
		case err != nil:
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s: %v, and is ignored", at, err))
		case name == "":
		case !known:
			c.Warnings = append(c.Warnings,
				fmt.Sprintf("%s: unknown setting %q; the settings are %s", at, name, names()))
		default:
			if earlier := seen[name]; earlier > 0 && !s.repeats {
				c.Warnings = append(c.Warnings, fmt.Sprintf("%s: %s overrides line %d", at, name, earlier))
			}
			seen[name] = i + 1
			if err := s.apply(c, value); err != nil {
				errs = append(errs, fmt.Errorf("%s: %s: %w", at, name, err))
			}
		}
	}
	return errors.Join(errs...)
}

// parseLine reads one line, since ini.v1 does not tell line numbers. A blank
// line or a comment has no name.
func parseLine(line string) (name, value string, err error) {
	line = strings.TrimSpace(line)
	// Triple quotes stop ini.v1 from interpreting a value's own quotes.
	if key, rest, ok := strings.Cut(line, "="); ok {
		line = key + `="""` + strings.TrimSpace(rest) + `"""`
	}
	file, err := ini.LoadSources(ini.LoadOptions{
		InsensitiveKeys: true, IgnoreInlineComment: true, IgnoreContinuation: true,
		PreserveSurroundedQuote: true, KeyValueDelimiters: "=",
	}, []byte(line))
	if err != nil || len(file.Sections()) > 1 {
		return "", "", errors.New("this line is not name=value")
	}
	if keys := file.Section("").Keys(); len(keys) > 0 {
		return keys[0].Name(), keys[0].Value(), nil
	}
	return "", "", nil
}

func lookup(name string) (Setting, bool) {
	all := Settings()
	if i := slices.IndexFunc(all, func(s Setting) bool { return s.Name == name }); i >= 0 {
		return all[i], true
	}
	return Setting{}, false
}

func names() string {
	var list []string
	for _, s := range Settings() {
		list = append(list, s.Name)
	}
	return strings.Join(list, ", ")
}

// Expand makes a path absolute. As in 1992, a relative one is in the home folder.
func (c *Config) Expand(path string) string {
	for _, prefix := range []string{"~", "$HOME", "${HOME}"} {
		if rest, ok := strings.CutPrefix(path, prefix); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
			return c.home + rest
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.home, path)
}

// Shorten writes the home folder as ~, which is right on any machine.
func (c *Config) Shorten(path string) string {
	if rest, ok := strings.CutPrefix(path, c.home+string(filepath.Separator)); ok {
		return filepath.Join("~", rest)
	}
	return path
}

// ByHand reports whether mail is only printed, for a person to pass on.
func (c *Config) ByHand() bool { return c.SendCmd == "" && c.SMTP == nil }

// ParseTyped checks an address that a person has just typed or pasted, perhaps
// as "Bob <bob@example.org>". Only a local mailer can deliver to a bare name.
func (c *Config) ParseTyped(text string) (plain.Address, error) {
	address, err := plain.PastedAddress(text)
	if err != nil {
		return "", err
	}
	_, domain, hasDomain := strings.Cut(string(address), "@")
	labels := strings.Split(domain, ".")
	if hasDomain && slices.Contains(labels, "") || len(labels) < 2 && !c.LocalMailer() {
		return "", fmt.Errorf("%q is not a whole mail address, like bob@example.org", plain.Clip(text, 40))
	}
	return address, nil
}

// LocalMailer reports whether mail goes through sendcmd.
func (c *Config) LocalMailer() bool { return c.SendCmd != "" && c.SMTP == nil }
