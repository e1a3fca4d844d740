package cli

import (
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A flag is declared once, for parsing, -help, the man page and the completions.
type flag struct {
	name, args, help string
	// set takes each argument in turn; a switch gets "true" or "false".
	set func(string) error
}

type flagGroup struct {
	title string
	flags []flag
}

func (o *options) groups() []flagGroup {
	return []flagGroup{
		{"Playing", []flag{
			{name: "read", help: "take in mail and send replies, without the screen", set: toggle(&o.read)},
			{name: "play", help: "show the matches that wait for you, without reading mail", set: toggle(&o.play)},
			{name: "watch", help: "stay, and take in mail as it arrives; with -read, without the screen", set: toggle(&o.watch)},
			{name: "listen", args: "[HOST:]PORT", help: "stay, and play live with whoever connects", set: parsed(&o.listen, parseEndpoint)},
			{name: "connect", args: "HOST:PORT", help: "stay, and play live with someone who listens", set: parsed(&o.dial, parseEndpoint)},
			{name: "control", help: "invert, resend or delete matches, on the screen"},
		}},
		{"Starting a match", []flag{
			{name: "start", args: "WHO", help: "invite an address or an alias, or play the computer: -start computer",
				set: text(&o.who)},
			{name: "remotestart", args: "USER1 USER2", help: "tell USER1's ldb to invite USER2",
				set: appended(&o.users)},
			{name: "match", args: "N", help: "play to N points, from 1 to 99, not one money game", set: between(&o.terms.Length, 1, match.MaxLength)},
			{name: "crawford", help: "the Crawford rule; on unless -crawford=false", set: toggle(&o.terms.Crawford)},
			{name: "jacoby", help: "gammons count only once the cube has been turned", set: toggle(&o.terms.Jacoby)},
			{name: "european", help: "a backgammon counts as a gammon", set: toggle(&o.terms.European)},
			{name: "variant", args: "nackgammon|hypergammon",
				help: "four checkers back, or only three each; also for a position",
				set:  parsed(&o.terms.Variant, board.ParseVariant)},
			{name: "beavers", help: "in a money game, whoever is doubled may redouble at once and keep the cube; " +
				"also for a position", set: toggle(&o.terms.Beavers)},
			{name: "permanent", help: "start a new match whenever one ends", set: toggle(&o.terms.Permanent)},
			{name: "dice", args: "quick|strict", help: "strict hides a roll until the cube is decided, for more mail", set: parsed(&o.terms.Dice, packet.ParseDiceMode)},
			{name: "color", args: "XY", help: "your checkers, then your opponent's, like rw", set: parsed(&o.colors, packet.ParseColors)},
			{name: "direction", args: "up|down", help: "whether you move to higher or lower numbers", set: func(s string) error {
				o.direction = new(board.Direction)
				return o.direction.UnmarshalText([]byte(strings.ToLower(s)))
			}},
			{name: "myaddr", args: "ADDR", help: "the address that the opponent replies to",
				set: parsed(&o.myAddress, plain.ParseAddress)},
		}},
		{"Without the screen", []flag{
			{name: "list", help: "list current matches"},
			{name: "score", help: "print totals against each opponent"},
			{name: "game", args: "G", help: "select a match by id, start of an id or opponent, or a .mat, .txt, " +
				".sgf, .xg, .xgp or .ldb file", set: text(&o.game)},
			{name: "show", help: "print the selected match"},
			{name: "do", args: "ACTION", set: func(s string) error { o.doing = s; return nil },
				help: "a play like '8/5 6/5', or: accept, decline, take, drop, beaver, roll, double, pass, " +
					"concede [single|gammon|backgammon], say, " +
					"order roll|take|pass|greedy|concede|race, cancel [ORDER], " +
					"claim, allow, ignore, resend, getresend, " +
					"invert, delete, stop, resume, repair"},
			{name: "ahead", help: "against a guest: show or act after their guessed reply; what you play there is final", set: toggle(&o.ahead)},
			{name: "decline", args: "WHO", help: "decline all waiting invitations from an opponent, " +
				"or from strangers: -decline strangers", set: text(&o.who)},
			{name: "comment", args: "TEXT", help: "words to go with -start or -do", set: func(s string) error { o.comment = s; return nil }},
			{name: "json", help: "print JSON", set: toggle(&o.json)},
		}},
		{"Studying", []flag{
			{name: "import", help: "take the files and folders named into your library, and analyse it"},
			{name: "as", args: "NAME", help: "a name that is yours in such files; it is remembered", set: appended(&o.names)},
			{name: "find", args: "'WORDS'", help: "search, like 'against Bob from 2026' or 'cube blunders'; " +
				"with -drill, practise what it finds",
				set: parsed(&o.query, coach.ParseQuery)},
			{
				name: "history", args: "[WHO]", help: "list finished and imported matches",
				set: text(&o.who),
			},
			{name: "replay", help: "step through the selected match"},
			{name: "export", args: "FILE", help: "write it as .mat or .sgf for other programs, as .html to read, " +
				"its position as .png, or as .ldb, the signed log", set: text(&o.exportTo)},
			{name: "verify", help: "check its every signature, play and die"},
			{name: "analyze", help: "rate how both sides played"},
			{name: "hint", args: "'POSITION DICE'", help: "rank the plays of a Position ID, " +
				"with or without a Match ID, an XGID, a clipboard or an .xgp file; - reads one a line", set: text(&o.problem)},
			{name: "board", args: "['POSITION']", help: "set a position up, and study it", set: text(&o.problem)},
			{name: "bookmark", args: "NOTE", help: "keep the position of the selected match, or of an ID", set: parsed(&o.remark, checkNote)},
			{name: "bookmarks", help: "list those; with -drill, practise them"},
			{name: "rollout", args: "N", help: "play each of the best choices out N times, such as 1296", set: between(&o.trials, 2, maxTrials)},
			{name: "progress", help: "chart your error rate and luck over time"},
			{name: "drill", help: "practise your past mistakes, or those of the selected match or of the files named"},
			{name: "level", args: "0|1|2|3|4",
				help: "how hard the computer looks; 2 unless given. 0 also plays like a casual player, " +
					"and 4 settles close decisions by short rollouts", set: between(&o.level, 0, int(bot.WorldClass))},
		}},
		{"Clubs", []flag{
			{name: "club", args: "ADDRESS", help: "open a club's page; with -do, send it a command like join or " +
				"help; with -show, print its last answer", set: parsed(&o.club, plain.ParseAddress)},
			{name: "host", help: "run a club for one round, or with -watch for good; also with -setup, " +
				"-play, -do COMMAND, -show, -export DIR or -game ID", set: toggle(&o.host)},
		}},
		{"Other", []flag{
			{name: "setup", help: "set up and test a mail account"},
			{name: "clone", args: "DIR", help: "copy your store to DIR, to play on a second machine too",
				set: text(&o.exportTo)},
			{name: "boardpage", args: "FILE",
				help: "write the page on which guests tap their plays, for you to publish",
				set:  text(&o.exportTo)},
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

const maxTrials = 1_000_000
