package unattended

import (
	"errors"
	"slices"
	"testing"
	"time"

	"ldb/internal/base/fault"
)

func TestAFailureIsToldOnceItHasLasted(t *testing.T) {
	var minute int
	var told []int
	n := &Notices{Show: func(string) error {
		told = append(told, minute)
		return nil
	}}
	for minute = range 200 {
		if minute < 10 || minute >= 40 && minute < 100 || minute >= 150 {
			n.Trouble(fault.Later(errors.New("sendcmd failed")), time.Unix(int64(60*minute), 0))
		}
	}
	if !slices.Equal(told, []int{70, 180}) {
		t.Errorf("it is told at the minutes %v", told)
	}
}
