package coach

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"ldb/internal/base/plain"
	"ldb/internal/engine/bot"
	"ldb/internal/game/render"
)

// The size of the chart, in cells.
const (
	labelWidth = 13
	plotWidth  = 40
	plotHeight = 5
)

// Bars are the characters for a cell that is from empty to full.
type Bars string

// The bars for a terminal with Unicode, for any, and for a listener.
const (
	Blocks    Bars = " ▁▂▃▄▅▆▇█"
	PlainBars Bars = " ..:::###"
	NoBars    Bars = " "
)

// Cell draws a share of one cell. Anything above nothing shows.
func (b Bars) Cell(share float64) string {
	glyphs := []rune(b)
	return string(glyphs[int(math.Ceil(min(max(share, 0), 1)*float64(len(glyphs)-1)))])
}

// A chart draws one column for each period.
type chart struct {
	Bars
	periods     []Period
	all, recent Period
}

// row draws a share of a cell for each period, between a label and some figures.
func (c *chart) row(label, figures string, share func(Period) float64) string {
	var plot strings.Builder
	width := min(plotWidth/len(c.periods), 4)
	for _, p := range c.periods {
		plot.WriteString(strings.Repeat(c.Cell(share(p)), max(width-1, 1)) + " "[:min(width-1, 1)])
	}
	pad := strings.Repeat(" ", plotWidth-width*len(c.periods))
	return strings.TrimRight(fmt.Sprintf("%*s %s%s%s", labelWidth-1, label, plot.String(), pad, figures), " ")
}

// highest returns the greatest value of any period, and never zero.
func (c *chart) highest(value func(Period) float32) float64 {
	most := 1e-6
	for _, p := range c.periods {
		most = max(most, math.Abs(float64(value(p))))
	}
	return most
}

// trend draws the PR of one kind of decision, on a scale of its own.
func (c *chart) trend(label string, cost func(Period) bot.Cost) string {
	value := func(p Period) float32 { return cost(p).PR() }
	top, figures := c.highest(value), fmt.Sprintf("%7s%7s", PR(cost(c.all)), PR(cost(c.recent)))
	return c.row(label, figures, func(p Period) float64 { return float64(value(p)) / top })
}

func (c *chart) overall() (lines []string) {
	const tick = plotHeight
	top := math.Ceil(c.highest(func(p Period) float32 { return p.Overall().PR() })/tick) * tick
	for level := plotHeight; level > 0 && c.Bars != NoBars; level-- {
		label := fmt.Sprintf("%.0f |", top*float64(level)/plotHeight)
		lines = append(lines, c.row(label, "", func(p Period) float64 {
			return float64(p.Overall().PR())/top*plotHeight - float64(level-1)
		}))
	}
	return lines
}

// luck has a row for good luck and one for bad, since a bar cannot hang.
func (c *chart) luck() []string {
	top := c.highest(Period.LuckAGame)
	figures := fmt.Sprintf("%+7.2f%+7.2f", c.all.LuckAGame(), c.recent.LuckAGame())
	return []string{
		c.row("Luck, good", figures, func(p Period) float64 { return float64(p.LuckAGame()) / top }),
		c.row("and bad", "  yours less theirs", func(p Period) float64 { return -float64(p.LuckAGame()) / top }),
	}
}

// Chart draws the progress, in 74 columns.
func (p Progress) Chart(bars Bars) []string {
	if len(p.Reports) == 0 && p.Query.picksMatches() {
		return []string{"No match of yours fits that."}
	} else if len(p.Reports) == 0 {
		return []string{"There is nothing to chart until you have finished a match."}
	}
	c := &chart{bars, p.Periods(plotWidth), p.Sum(p.Reports), p.Sum(p.Recent())}
	first := p.Reports[0].Ended.Local().Format(time.DateOnly)
	last := p.Reports[len(p.Reports)-1].Ended.Local().Format(time.DateOnly)
	matches := render.Count(len(p.Reports), "match")
	lines := slices.Concat([]string{
		fmt.Sprintf("Your PR is %s, in %s. Lower is better.", PR(c.all.Overall()), matches), p.weaknessLine(),
	}, c.overall(), []string{
		fmt.Sprintf("%*s%-*s%7s%7s", labelWidth, "", plotWidth, first+" to "+last, "In all", "Lately"),
		c.trend("Overall", Period.Overall), c.trend("Checker play", Period.Checker),
		c.trend("Cube", Period.Cube),
	})
	for phase := range bot.Phases {
		lines = append(lines, c.trend(strings.TrimSuffix(render.Sentence(phase.String()), "."),
			func(p Period) bot.Cost { return p.ByPhase[phase] }))
	}
	if c.all.Found.Decisions > 0 {
		lines[1] = fmt.Sprintf("The mistakes that the search finds make up %s of that.", PR(c.all.Found))
		lines = append(lines, c.trend("Part found", func(p Period) bot.Cost { return p.Found }))
	}
	return slices.Concat(lines, c.luck(), p.records())
}

func (p Progress) weaknessLine() string {
	if p.Weakness.Kind == "" {
		return ""
	}
	return fmt.Sprintf("%s cost you most: %.2f, in %s.", strings.TrimSuffix(render.Sentence(string(p.Weakness.Kind)), "."),
		p.Weakness.Loss, render.Count(p.Weakness.Mistakes, "mistake"))
}

func (p Progress) records() []string {
	if len(p.Opponents) == 0 {
		return nil
	}
	const format = "%s%9s%9s%9s%11s%12s"
	column := func(name string) string {
		const width = 24
		name = plain.Clip(plain.Line(name), width-1)
		return name + strings.Repeat(" ", max(width-uniseg.StringWidth(name), 0))
	}
	pair := func(n [2]int) string { return fmt.Sprintf("%d-%d", n[0], n[1]) }
	lines := []string{"", fmt.Sprintf(format, column("Against"), "Matches", "Games", "Points", "Your PR", "Their PR")}
	const most = 30
	for _, o := range p.Opponents[:min(len(p.Opponents), most)] {
		lines = append(lines, fmt.Sprintf(format, column(cmp.Or(o.Name, string(o.Opponent))),
			pair(o.Matches), pair(o.Games), pair(o.Points), PR(o.Mine.Overall()), PR(o.Theirs.Overall())))
	}
	if more := len(p.Opponents) - most; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, which -progress -json has", more))
	}
	return lines
}
