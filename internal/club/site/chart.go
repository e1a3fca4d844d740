package site

import (
	"fmt"
	"math"
	"slices"
	"time"

	"ldb/internal/club/book"
)

// The plot's place in a picture of 400 by 200.
const (
	plotLeft, plotRight = 44.0, 392.0
	plotTop, plotBottom = 12.0, 172.0
)

// A chart is a rating after each match, evenly spaced.
type chart struct {
	Line        string
	Grid        []gridLine
	First, Last string // dates
}

type gridLine struct{ Y, Rating int }

func newChart(start float64, points []book.Point) *chart {
	if len(points) == 0 {
		return nil
	}
	values := []float64{start}
	for _, p := range points {
		values = append(values, p.Rating)
	}
	const lines, finest = 4, 10
	step := finest * math.Ceil(max(1, slices.Max(values)-slices.Min(values))/lines/finest)
	low, high := step*math.Floor(slices.Min(values)/step), step*(math.Floor(slices.Max(values)/step)+1)
	y := func(value float64) float64 { return plotBottom - (value-low)/(high-low)*(plotBottom-plotTop) }

	c := &chart{First: points[0].Time.Format(time.DateOnly), Last: points[len(points)-1].Time.Format(time.DateOnly)}
	for value := low; value <= high; value += step {
		c.Grid = append(c.Grid, gridLine{int(math.Round(y(value))), int(value)})
	}
	for i, value := range values {
		c.Line += fmt.Sprintf("%.1f,%.1f ", plotLeft+(plotRight-plotLeft)*float64(i)/float64(len(points)), y(value))
	}
	return c
}
