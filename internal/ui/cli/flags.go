package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// options is the command line.
type options struct {
	given []string // the names of the flags that were used
	files []string

	read, play, json  bool
	rc, game, who     string
	users             []string
	myAddress         plain.Address
	action            table.Action
	comment           string
	exportTo, problem string
	level, trials     int
	query             coach.Query
	names             []string // that are the player's, in files
	remark            string   // for a bookmark
	ahead             bool
	watch             bool
	listen, dial      string
	host              bool
	club              plain.Address
	doing             string // -do as given: for a club it is not an action

	terms     packet.Terms
	colors    packet.Colors
	direction *board.Direction
}

func (o *options) has(name string) bool { return slices.Contains(o.given, name) }

// A flag is declared once, for parsing, -help, the man page and the completions.
type flag struct {
	name, args, help string
	// set takes each argument in turn; a switch gets "true" or "false".
	set func(string) error
	// run makes the flag a command, of which a run has one.
	run func(*session) error
	// with names the commands that the flag goes with; none means any, and "" no command.
	with []string
	// serves names the commands beside which this one is only an option.
	serves []string
	// repeats marks a command that may be given several times.
	repeats bool
	// many marks a command that takes any number of files.
	many bool
	// reads marks a command that takes a file in place of -game.
	reads bool
	// standalone marks a command that needs neither settings nor a store.
	standalone bool
}

type flagGroup struct {
	title string
	flags []flag
}

func (o *options) groups() []flagGroup {
	starting, staying := []string{"start", "remotestart"}, []string{"", "start"}
	gaming := []string{"start", "remotestart", "hint", "board", "export", "bookmark"}
	return []flagGroup{
		{"Playing", []flag{
			{name: "read", help: "take in mail and send replies, without the screen", set: toggle(&o.read)},
			{name: "play", help: "show the matches that wait for you, without reading mail", set: toggle(&o.play)},
			{name: "watch", help: "stay, and take in mail as it arrives; with -read, without the screen",
				with: staying, set: toggle(&o.watch)},
			{name: "listen", args: "[HOST:]PORT", help: "stay, and play live with whoever connects",
				with: staying, set: parsed(&o.listen, parseEndpoint)},
			{name: "connect", args: "HOST:PORT", help: "stay, and play live with someone who listens",
				with: staying, set: parsed(&o.dial, parseEndpoint)},
			{name: "control", help: "invert, resend or delete matches, on the screen", run: (*session).control},
		}},
		{"Starting a match", []flag{
			{name: "start", args: "WHO", help: "invite an address or an alias, or play the computer: -start computer",
				set: text(&o.who), run: (*session).start},
			{name: "remotestart", args: "USER1 USER2", help: "tell USER1's ldb to invite USER2",
				run: (*session).remoteStart,
				set: appended(&o.users)},
			{name: "match", args: "N", help: "play to N points, from 1 to 99, not one money game",
				with: starting, set: between(&o.terms.Length, 1, match.MaxLength)},
			{name: "crawford", help: "the Crawford rule; on unless -crawford=false",
				with: starting, set: toggle(&o.terms.Crawford)},
			{name: "jacoby", help: "gammons count only once the cube has been turned",
				with: starting, set: toggle(&o.terms.Jacoby)},
			{name: "european", help: "a backgammon counts as a gammon", with: starting, set: toggle(&o.terms.European)},
			{name: "variant", args: "nackgammon|hypergammon",
				help: "four checkers back, or only three each; also for a position",
				with: gaming,
				set:  parsed(&o.terms.Variant, board.ParseVariant)},
			{name: "beavers", help: "in a money game, whoever is doubled may redouble at once and keep the cube; " +
				"also for a position", with: gaming, set: toggle(&o.terms.Beavers)},
			{name: "permanent", help: "start a new match whenever one ends",
				with: starting, set: toggle(&o.terms.Permanent)},
			{name: "dice", args: "quick|strict", help: "strict hides a roll until the cube is decided, for more mail",
				with: starting, set: parsed(&o.terms.Dice, packet.ParseDiceMode)},
			{name: "color", args: "XY", help: "your checkers, then your opponent's, like rw",
				with: starting, set: parsed(&o.colors, packet.ParseColors)},
			{name: "direction", args: "up|down", help: "whether you move to higher or lower numbers",
				with: starting, set: func(s string) error {
					o.direction = new(board.Direction)
					return o.direction.UnmarshalText([]byte(strings.ToLower(s)))
				}},
			{name: "myaddr", args: "ADDR", help: "the address that the opponent replies to",
				set: parsed(&o.myAddress, plain.ParseAddress)},
		}},
		{"Without the screen", []flag{
			{name: "list", help: "list current matches", run: (*session).list},
			{name: "score", help: "print totals against each opponent", run: (*session).score},
			{name: "game", args: "G", help: "select a match by id, start of an id or opponent, or a .mat, .txt, " +
				".sgf, .xg, .xgp or .ldb file", set: text(&o.game)},
			{name: "show", help: "print the selected match", run: (*session).show, reads: true},
			{name: "do", args: "ACTION", set: func(s string) error { o.doing = s; return nil }, run: (*session).do,
				help: "a play like '8/5 6/5', or: accept, decline, take, drop, beaver, roll, double, pass, " +
					"concede [single|gammon|backgammon], say, " +
					"order roll|take|pass|greedy|concede|race, cancel [ORDER], " +
					"claim, allow, ignore, resend, getresend, " +
					"invert, delete, stop, resume, repair"},
			{name: "ahead", help: "against a guest: show or act after their guessed reply; what you play there is final",
				with: []string{"show", "do"}, set: toggle(&o.ahead)},
			{name: "decline", args: "WHO", help: "decline all waiting invitations from an opponent, " +
				"or from strangers: -decline strangers", set: text(&o.who), run: (*session).decline},
			{name: "comment", args: "TEXT", help: "words to go with -start or -do",
				with: []string{"start", "remotestart", "do"}, set: func(s string) error { o.comment = s; return nil }},
			{name: "json", help: "print JSON", set: toggle(&o.json)},
		}},
		{"Studying", []flag{
			{name: "import", help: "take the files and folders named into your library, and analyse it",
				run: (*session).importFiles, many: true},
			{name: "as", args: "NAME", help: "a name that is yours in such files; it is remembered",
				run: (*session).beKnownAs, serves: []string{"import"}, repeats: true, set: appended(&o.names)},
			{name: "find", args: "'WORDS'", help: "search, like 'against Bob from 2026' or 'cube blunders'; " +
				"with -drill, practise what it finds", run: (*session).find, serves: []string{"drill"},
				set: parsed(&o.query, coach.ParseQuery)},
			{
				name: "history", args: "[WHO]", help: "list finished and imported matches",
				set: text(&o.who), run: (*session).history,
			},
			{name: "replay", help: "step through the selected match", run: (*session).replay, reads: true},
			{name: "export", args: "FILE", help: "write it as .mat or .sgf for other programs, as .html to read, " +
				"its position as .png, or as .ldb, the signed log", set: text(&o.exportTo),
				run: (*session).export, reads: true},
			{name: "verify", help: "check its every signature, play and die", run: (*session).verify, reads: true},
			{name: "analyze", help: "rate how both sides played", run: (*session).analyze, reads: true},
			{name: "hint", args: "'POSITION DICE'", help: "rank the plays of a Position ID, " +
				"with or without a Match ID, an XGID, a clipboard or an .xgp file; - reads one a line",
				run: (*session).hint, set: text(&o.problem)},
			{name: "board", args: "['POSITION']", help: "set a position up, and study it",
				run: (*session).board, set: text(&o.problem)},
			{name: "bookmark", args: "NOTE", help: "keep the position of the selected match, or of an ID",
				run: (*session).bookmark, reads: true, set: parsed(&o.remark, checkNote)},
			{name: "bookmarks", help: "list those; with -drill, practise them",
				run: (*session).listBookmarks, serves: []string{"drill"}},
			{name: "rollout", args: "N", help: "play each of the best choices out N times, such as 1296",
				with: []string{"hint"}, set: between(&o.trials, 2, maxTrials)},
			{name: "progress", help: "chart your error rate and luck over time", run: (*session).progress},
			{name: "drill", help: "practise your past mistakes, or those of the selected match or of the files named",
				run: (*session).drill, reads: true, many: true},
			{name: "level", args: "0|1|2|3|4",
				help: "how hard the computer looks; 2 unless given. 0 also plays like a casual player, " +
					"and 4 settles close decisions by short rollouts",
				with: []string{"start", "hint", "analyze", "export"}, set: between(&o.level, 0, int(bot.WorldClass))},
		}},
		{"Clubs", []flag{
			{name: "club", args: "ADDRESS", help: "open a club's page; with -do, send it a command like join or " +
				"help; with -show, print its last answer", set: parsed(&o.club, plain.ParseAddress)},
			{name: "host", help: "run a club for one round, or with -watch for good; also with -setup, " +
				"-play, -do COMMAND, -show, -export DIR or -game ID", set: toggle(&o.host)},
		}},
		{"Other", []flag{
			{name: "setup", help: "set up and test a mail account", run: (*session).setup},
			{name: "clone", args: "DIR", help: "copy your store to DIR, to play on a second machine too",
				set: text(&o.exportTo), run: (*session).clone},
			{name: "boardpage", args: "FILE",
				help: "write the page on which guests tap their plays, for you to publish",
				set:  text(&o.exportTo), run: (*session).writeBoardPage, standalone: true},
			{name: "rc", args: "FILE", help: "read settings from FILE, not ~/.ldbrc", set: text(&o.rc)},
			{name: "help", help: "print this summary"},
			{name: "version", help: "print the version"},
		}},
	}
}

func (o *options) flags() (all []flag) {
	for _, g := range o.groups() {
		all = append(all, g.flags...)
	}
	return all
}

func text(into *string) func(string) error {
	return parsed(into, func(s string) (string, error) {
		if s == "" {
			return "", errors.New("the value is empty")
		}
		return s, nil
	})
}

func appended(into *[]string) func(string) error {
	return func(s string) error {
		if strings.TrimSpace(s) == "" {
			return errors.New("the value is empty")
		}
		*into = append(*into, s)
		return nil
	}
}

func checkNote(note string) (string, error) {
	if len(note) > coach.MaxNote {
		return "", fmt.Errorf("a note has %d bytes at most", coach.MaxNote)
	}
	return note, nil
}

func toggle(into *bool) func(string) error {
	return parsed(into, func(s string) (bool, error) {
		on, err := strconv.ParseBool(s)
		if err != nil {
			return false, fmt.Errorf("%q is not true or false", s)
		}
		return on, nil
	})
}

func between(into *int, low, high int) func(string) error {
	return parsed(into, func(s string) (int, error) {
		n, err := strconv.Atoi(s)
		if err != nil || n < low || n > high {
			return 0, fmt.Errorf("%q is not a number from %d to %d", s, low, high)
		}
		return n, nil
	})
}

func parsed[T any](into *T, parse func(string) (T, error)) func(string) error {
	return func(s string) (err error) {
		*into, err = parse(s)
		return err
	}
}
