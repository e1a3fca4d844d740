package args

import (
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A Flag is declared once, for parsing, -help, the man page and the completions.
type Flag struct {
	Name, Args, Help string
	// set takes each argument in turn; a switch gets "true" or "false".
	set func(string) error
}

// A Group is some flags under a heading of -help.
type Group struct {
	Title string
	Flags []Flag
}

// Groups declares every flag, each of which sets a part of o.
func (o *Options) Groups() []Group {
	return []Group{
		{
			"Playing",
			[]Flag{
				{Name: "read", Help: "take in mail and send replies, without the screen", set: toggle(&o.Read)},
				{Name: "play", Help: "show the matches that wait for you, without reading mail", set: toggle(&o.Play)},
				{
					Name: "watch",
					Help: "stay, and take in mail as it arrives; with -read, without the screen",
					set:  toggle(&o.Watch),
				},
				{
					Name: "listen",
					Args: "[HOST:]PORT",
					Help: "stay, and play live with whoever connects",
					set:  parsed(&o.Listen, parseEndpoint),
				},
				{
					Name: "connect",
					Args: "HOST:PORT",
					Help: "stay, and play live with someone who listens",
					set:  parsed(&o.Dial, parseEndpoint),
				},
				{Name: "control", Help: "invert, resend or delete matches, on the screen"},
			},
		},
		{
			"Starting a match",
			[]Flag{
				{
					Name: "start",
					Args: "WHO",
					Help: "invite an address or an alias, or play the computer: -start computer",
					set:  text(&o.Who),
				},
				{Name: "remotestart", Args: "USER1 USER2", Help: "tell USER1's ldb to invite USER2",
					set: appended(&o.Users)},
				{
					Name: "match",
					Args: "N",
					Help: "play to N points, from 1 to 99, not one money game",
					set:  between(&o.Terms.Length, 1, match.MaxLength),
				},
				{
					Name: "crawford",
					Help: "the Crawford rule; on unless -crawford=false",
					set:  toggle(&o.Terms.Crawford),
				},
				{
					Name: "jacoby",
					Help: "gammons count only once the cube has been turned",
					set:  toggle(&o.Terms.Jacoby),
				},
				{Name: "european", Help: "a backgammon counts as a gammon", set: toggle(&o.Terms.European)},
				{Name: "variant", Args: "nackgammon|hypergammon",
					Help: "four checkers back, or only three each; also for a position",
					set:  parsed(&o.Terms.Variant, board.ParseVariant)},
				{Name: "beavers", Help: "in a money game, whoever is doubled may redouble at once and keep the cube; " +
					"also for a position", set: toggle(&o.Terms.Beavers)},
				{Name: "permanent", Help: "start a new match whenever one ends", set: toggle(&o.Terms.Permanent)},
				{
					Name: "dice",
					Args: "quick|strict",
					Help: "strict hides a roll until the cube is decided, for more mail",
					set:  parsed(&o.Terms.Dice, packet.ParseDiceMode),
				},
				{
					Name: "color",
					Args: "XY",
					Help: "your checkers, then your opponent's, like wr",
					set:  parsed(&o.Colors, packet.ParseColors),
				},
				{
					Name: "direction",
					Args: "up|down",
					Help: "whether you move to higher or lower numbers",
					set: func(s string) error {
						o.Direction = new(board.Direction)
						return o.Direction.UnmarshalText([]byte(strings.ToLower(s)))
					},
				},
				{
					Name: "lang",
					Args: "CODE",
					Help: "the language of the mail to a guest, such as de; it is remembered",
					set: func(s string) (err error) {
						o.Language, err = lang.Parse(s)
						return err
					},
				},
				{Name: "myaddr", Args: "ADDR", Help: "the address that the opponent replies to",
					set: parsed(&o.MyAddress, plain.PastedAddress)},
			},
		},
		{
			"Without the screen",
			[]Flag{
				{Name: "list", Help: "list current matches"},
				{Name: "score", Help: "print totals against each opponent"},
				{Name: "game", Args: "G", Help: "select a match by id, start of an id or opponent, or a .mat, .txt, " +
					".sgf, .xg, .xgp or .ldb file", set: text(&o.Game)},
				{Name: "show", Help: "print the selected match"},
				{Name: "do", Args: "ACTION", set: func(s string) error { o.Doing = s; return nil },
					Help: "a play like '8/5 6/5', or: accept, decline, take, drop, beaver, roll, double, pass, " +
						"concede [single|gammon|backgammon], say, " +
						"order roll|take|pass|greedy|concede|race, cancel [ORDER], " +
						"claim, allow, ignore, resend, getresend, " +
						"invert, delete, stop, resume, repair"},
				{
					Name: "ahead",
					Help: "against a guest: show or act after their guessed reply; what you play there is final",
					set:  toggle(&o.Ahead),
				},
				{Name: "decline", Args: "WHO", Help: "decline all waiting invitations from an opponent, " +
					"or from strangers: -decline strangers", set: text(&o.Who)},
				{
					Name: "comment",
					Args: "TEXT",
					Help: "words to go with -start or -do",
					set:  func(s string) error { o.Comment = s; return nil },
				},
				{Name: "json", Help: "print JSON", set: toggle(&o.JSON)},
			},
		},
		{
			"Studying",
			[]Flag{
				{Name: "import", Help: "take the files and folders named into your library, and analyse it"},
				{
					Name: "as",
					Args: "NAME",
					Help: "a name that is yours in such files; it is remembered",
					set:  appended(&o.Names),
				},
				{Name: "find", Args: "'WORDS'", Help: "search, like 'against Bob from 2026' or 'cube blunders'; " +
					"with -drill, practise what it finds",
					set: parsed(&o.Query, coach.ParseQuery)},
				{
					Name: "history", Args: "[WHO]", Help: "list finished and imported matches",
					set: text(&o.Who),
				},
				{Name: "replay", Help: "step through the selected match"},
				{Name: "export", Args: "FILE", Help: "write it as .mat or .sgf for other programs, as .html to read, " +
					"its position as .png, or as .ldb, the signed log", set: text(&o.ExportTo)},
				{Name: "verify", Help: "check its every signature, play and die"},
				{Name: "analyze", Help: "rate how both sides played"},
				{Name: "hint", Args: "'POSITION DICE'", Help: "rank the plays of a Position ID, " +
					"with or without a Match ID, an XGID, a clipboard or an .xgp file; - reads one a line",
					set: text(&o.Problem)},
				{Name: "board", Args: "['POSITION']", Help: "set a position up, and study it", set: text(&o.Problem)},
				{
					Name: "bookmark",
					Args: "NOTE",
					Help: "keep the position of the selected match, or of an ID",
					set:  parsed(&o.Remark, checkNote),
				},
				{Name: "bookmarks", Help: "list those; with -drill, practise them"},
				{
					Name: "rollout",
					Args: "N",
					Help: "play each of the best choices out N times, such as 1296",
					set:  between(&o.Trials, 2, maxTrials),
				},
				{Name: "scores", Args: "N", Help: "with -hint: at every score of a match to N, and with the cube in each place",
					set: between(&o.Scores, 1, coach.MostScores)},
				{Name: "replies", Args: "['PLAY']", Help: "with -hint: the 36 replies to a play, or to the best",
					set: text(&o.Answered)},
				{Name: "learn", Help: "learn the game, and then how to play it well"},
				{Name: "progress", Help: "chart your PR and luck over time; with -find, in those matches"},
				{
					Name: "drill",
					Help: "practise your past mistakes, or those of the selected match or of the files named",
				},
				{Name: "level", Args: "0|1|2|3|4",
					Help: "how hard the computer looks; 2 unless given. 0 plays at PR 13, " +
						"and 4 settles close decisions by short rollouts",
					set: between(&o.Level, 0, int(bot.WorldClass))},
				{Name: "pr", Args: "N", Help: "have the computer play like a person of that PR, from 2 to 30; lower is better",
					set: between(&o.PR, bot.BestPR, bot.WorstPR)},
			},
		},
		{"Clubs", []Flag{
			{Name: "club", Args: "ADDRESS", Help: "open a club's page; with -do, send it a command like join or " +
				"help; with -show, print its last answer", set: parsed(&o.Club, plain.PastedAddress)},
			{Name: "host", Help: "run a club for one round, or with -watch for good; also with -setup, " +
				"-play, -do COMMAND, -show, -export DIR or -game ID", set: toggle(&o.host)},
		}},
		{"Other", []Flag{
			{Name: "setup", Help: "set up and test a mail account"},
			{Name: "background", Args: "on|off|status",
				Help: "keep -read -watch running from login; with -host, a club",
				set:  parsed(&o.Background, parseSwitch)},
			{Name: "unattended", Help: "with -watch: write a log, and notify the desktop, as the background does",
				set: toggle(&o.Unattended)},
			{Name: "check", Help: "try all that is set up, and say what needs doing"},
			{Name: "clone", Args: "DIR", Help: "copy your store to DIR, to play on a second machine too",
				set: text(&o.ExportTo)},
			{Name: "boardpage", Args: "FILE",
				Help: "write the page on which guests tap their plays, for you to publish",
				set:  text(&o.ExportTo)},
			{Name: "plain", Help: "play by a dialogue in lines, for a screen reader; draw no board", set: toggle(&o.Plain)},
			{Name: "rc", Args: "FILE", Help: "read settings from FILE, not ~/.ldbrc", set: text(&o.RC)},
			{Name: "help", Help: "print this summary"},
			{Name: "version", Help: "print the version"},
		}},
	}
}

// Flags returns those of all groups.
func (o *Options) Flags() (all []Flag) {
	for _, g := range o.Groups() {
		all = append(all, g.Flags...)
	}
	return all
}

const maxTrials = 1_000_000
