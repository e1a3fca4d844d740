package plain

import (
	"fmt"
	"strings"
	"time"
)

// Day is the unit of long times.
const Day = 24 * time.Hour

// ParseSpan reads a time such as 2d or 36h.
func ParseSpan(v string, least time.Duration) (time.Duration, error) {
	const most = 366 * Day
	text := strings.ToLower(strings.ReplaceAll(v, " ", ""))
	count, inDays := strings.CutSuffix(text, "d")
	if inDays {
		text = count + "h"
	}
	d, err := time.ParseDuration(text)
	if inDays && d <= most {
		d *= Day / time.Hour
	}
	if err != nil || d < least || d > most {
		return 0, fmt.Errorf("%q is not a time from %v to 366d, with a unit: s, m, h or d", v, least)
	}
	return d, nil
}
