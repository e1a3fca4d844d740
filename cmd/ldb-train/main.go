// Ldb-train trains and measures the computer opponent. See docs/computer.md.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/train"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/store"
)

type options struct {
	train.Plan
	from, to, problems                             string
	gnubg, mat, teacher, decisions                 string
	every, duels, theirs, perfect, length, lessons int
	reasons, exam, audits                          int
	cube                                           bool
	level                                          bot.Level
	widen                                          []int
	rolled                                         [][]train.Rolled
}

func main() {
	var o options
	flag.StringVar(&o.from, "from", "",
		"the `weights` to begin with, if not the variant's own; random ones if there is no such file")
	flag.StringVar(&o.to, "to", "weights.new", "the `file` for checkpoints, from which -from resumes")
	flag.StringVar(&o.problems, "problems", "testdata/best-plays.tsv", "the `file` of problems to measure on")
	flag.StringVar(&o.decisions, "decisions", "",
		"measure on the plays and cube decisions at match scores in this `file`")
	flag.IntVar(&o.reasons, "reasons", 0, "explain the errors among -decisions, and have gnubg check this `many`")
	flag.Func("rollouts", "measure on the rolled-out positions in this `file` too; may be repeated", o.addRolled)
	flag.StringVar(&o.teacher, "teacher", "", "learn from the play of these `weights`, not from self-play")
	flag.TextVar(&o.Kind, "kind", bot.Ordinary,
		"the `kind` of position to train or examine: ordinary, backgame, crashed or farprime")
	flag.Func("widen", "first grow the judge's hidden layers to these `widths`, such as 576,288,96", o.setWidths)
	flag.IntVar(&o.Cores, "cores", runtime.GOMAXPROCS(0), "the cores to train or duel on")
	flag.Uint64Var(&o.Seed, "seed", 1, "the seed of the dice")
	flag.IntVar(&o.Games, "games", 0, "games of self-play; with 0, only measure")
	flag.IntVar(&o.every, "every", 10000, "games between checkpoints")
	flag.Float64Var(&o.Rate, "rate", 1e-4, "the learning rate at the start")
	flag.Float64Var(&o.FinalRate, "final", 1e-5, "the learning rate at the end")
	flag.Float64Var(&o.Keep, "keep", 0, "the `share` of the first weights to mix into the last")
	flag.BoolVar(&o.Average, "average", true, "average each target over all rolls")
	flag.IntVar(&o.duels, "duel", 0,
		"play gnubg this many `times`: money games without the cube, unless -cube or -length")
	flag.IntVar(&o.lessons, "curve", 0, "learn the cube's curve from this many `positions`, and print it")
	flag.IntVar(&o.exam, "exam", 0, "roll out this many `decisions` from self-play, and print them for -rollouts")
	flag.IntVar(&o.audits, "audit", 0,
		"play itself this many `times`, as in a duel, and roll out the plays that -level would change")
	flag.BoolVar(&o.cube, "cube", false, "duel for money with the cube")
	flag.IntVar(&o.length, "length", 0, "duel in matches to so many `points`")
	flag.IntVar(&o.theirs, "against", 0, "the `plies` of gnubg in that duel")
	flag.IntVar(&o.perfect, "perfect",
		0, "with -variant hypergammon, play this many `games` against its exact solution")
	flag.TextVar(&o.Variant, "variant", board.Standard, "the `variant` to train, duel or play")
	flag.StringVar(&o.gnubg, "gnubg", "/usr/games/gnubg", "the `program` to duel with")
	flag.StringVar(&o.mat, "mat", "", "play a 7-point match against itself, and write it to this `file`")
	flag.IntVar((*int)(&o.level), "level", int(bot.Expert), "the level to measure, duel or play at")
	flag.Parse()
	if err := o.run(); err != nil {
		fmt.Fprintln(os.Stderr, "ldb-train:", err)
		os.Exit(1)
	}
}

func (o *options) setWidths(list string) error {
	for word := range strings.SplitSeq(list, ",") {
		width, err := strconv.Atoi(word)
		if err != nil {
			return err
		}
		o.widen = append(o.widen, width)
	}
	return nil
}

func (o *options) addRolled(path string) error {
	rolled, err := train.LoadRolled(path)
	o.rolled = append(o.rolled, rolled)
	return err
}

// compare prints how far the bare net is from each file of rollouts, in thousandths.
func (o *options) compare(brain bot.Brain) {
	for _, rolled := range o.rolled {
		fmt.Printf("  on %d rollouts: %v\n", len(rolled), train.Compare(bot.NewEngine(brain.Freeze()), rolled))
	}
}

func load(path string) (bot.Brain, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	brain, err := bot.ParseBrain(data)
	if err != nil {
		return brain, fmt.Errorf("%s: %w", path, err)
	}
	return brain, nil
}

// check refuses options that make no sense together.
func (o *options) check() error {
	switch {
	case o.level < 0 || o.level > bot.WorldClass:
		return errors.New("-level is 0 to 4")
	case o.Keep < 0 || o.Keep > 1:
		return errors.New("-keep is 0 to 1")
	case o.length < 0 || o.length > match.MaxLength:
		return fmt.Errorf("-length is 0 to %d", match.MaxLength)
	case o.from != "" && (o.level == bot.WorldClass || o.audits > 0):
		return errors.New("level 4 and -audit roll out with the built-in weights, so they do not go with -from")
	case o.audits > 0 && o.level == bot.Expert:
		return errors.New("-audit needs a -level to compare with level 2")
	case o.Kind != bot.Ordinary && o.Variant == board.Hypergammon:
		return errors.New("hypergammon has one pair of nets, so it takes no -kind")
	case o.perfect > 0 && o.Variant != board.Hypergammon:
		return errors.New("only hypergammon can be solved")
	}
	return nil
}

func (o *options) run() error {
	if err := o.check(); err != nil {
		return err
	}
	builtIn, untrained := "internal/engine/bot/weights.bin", train.NewBrain
	if o.Variant == board.Hypergammon {
		builtIn, untrained = "internal/engine/bot/hypergammon.bin", train.NewHyperBrain
	}
	brain, err := load(cmp.Or(o.from, builtIn))
	if o.Games > 0 && o.Keep == 0 && errors.Is(err, fs.ErrNotExist) {
		brain = untrained(o.Seed)
	} else if err != nil {
		return err
	}
	switch {
	case o.perfect > 0:
		o.duelPerfection(brain.Freeze())
		return nil
	case o.exam > 0:
		fmt.Print(train.Exam(bot.NewEngine(brain.Freeze()), o.Plan, o.exam))
		return nil
	case o.lessons > 0:
		o.learnCube(brain.Freeze())
		return nil
	case o.duels > 0:
		return o.duel(brain.Freeze())
	case o.audits > 0:
		return o.audit()
	case o.decisions != "":
		return o.judge(brain.Freeze())
	case o.mat != "":
		return o.exhibit(brain.Freeze())
	}
	problems, err := train.LoadProblems(o.problems)
	if err != nil {
		return err
	}
	if o.Games > 0 {
		return o.train(brain, problems)
	}
	e := bot.NewEngine(brain.Freeze())
	ours, peer := train.Loss(e, problems, min(o.level, bot.Grandmaster))
	fmt.Printf("level %d gives up %.4f a problem on %d problems; gnubg 0-ply %.4f\n",
		min(o.level, bot.Grandmaster), ours, len(problems), peer)
	o.compare(brain)
	for _, rolled := range o.rolled {
		if losses := train.Choose(e, rolled, o.level); losses.Choices > 0 {
			fmt.Printf("  at level %d: %v\n", o.level, losses)
		}
	}
	return nil
}

func (o *options) train(brain bot.Brain, problems []train.Problem) error {
	if o.teacher != "" {
		teacher, err := load(o.teacher)
		if err != nil {
			return err
		}
		o.Teacher = teacher.Freeze()
	}
	if o.widen != nil {
		pair := &brain[brain.For(o.Kind)]
		judge, err := pair.Judge.Widen(rand.New(rand.NewPCG(o.Seed, 0)), bot.Active, o.widen...)
		if err != nil {
			return err
		}
		pair.Judge = judge
	}
	t, began := train.NewTrainer(brain, o.Plan), time.Now()
	for t.Played < t.Games {
		for checkpoint := min(t.Played+max(o.every, 1), t.Games); t.Played < checkpoint; {
			t.Play()
		}
		if err := store.Replace(store.OS{}, o.to, t.Brain().Bytes()); err != nil {
			return err
		}
		fmt.Printf("%d games in %v", t.Played, time.Since(began).Round(time.Second))
		if o.Variant == board.Standard {
			loss, _ := train.Loss(bot.NewEngine(t.Brain().Freeze()), problems, 0)
			fmt.Printf(", 0-ply gives up %.4f", loss)
		}
		fmt.Println()
		o.compare(t.Brain())
	}
	return nil
}

// learnCube prints the curve as bot/cubecurve.txt has it. A quarter of the lessons first tests the fit.
func (o *options) learnCube(brain bot.Brain) {
	lessons := train.CubeLessons(bot.NewEngine(brain), o.lessons, o.Seed)
	unseen, tried := lessons[:len(lessons)/4], train.FitCube(lessons[len(lessons)/4:])
	fmt.Fprintf(os.Stderr, "error on unseen positions: %.1f thousandths, and by Janowski's formula %.1f\n",
		1000*train.CubeMiss(unseen, &tried), 1000*train.CubeMiss(unseen, &bot.CubeCurve{}))
	curve := train.FitCube(lessons)
	fmt.Print(curve.String())
}
