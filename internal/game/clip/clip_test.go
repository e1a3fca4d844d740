package clip

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const (
	xgid   = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:1:0:0:11:12"
	fromXG = xgid + `

X:Ann   O:Bob
Score is X:1 O:0 11 pt.(s) match.
 +13-14-15-16-17-18------19-20-21-22-23-24-+
 | X           O    |   | O              X |
 +12-11-10--9--8--7-------6--5--4--3--2--1-+
Pip count  X: 167  O: 167 X-O: 1-0/11
Cube: 1
X to play 31

    1. Book¹       8/5 6/5                      eq:+0.168
      Player:   55.20% (G:17.03% B:0.81%)

eXtreme Gammon Version: 2.19, MET: Kazaross XG2
`
	fromGNU = `The score (after 0 games) is: Bob 0, Ann 1 (match to 11 points)

Move number 1:  Ann to play 31

 GNU Backgammon  Position ID: 4HPwATDgc/ABMA
                 Match ID   : cIllAQAACAAE
 +13-14-15-16-17-18------19-20-21-22-23-24-+     O: Bob
 | X           O    |   | O              X |     0 points
v|                  |BAR|                  |     11 point match (Cube: 1)
 +12-11-10--9--8--7-------6--5--4--3--2--1-+     X: Ann
Pip counts: O 167, X 167
`
)

func TestAClipboardReadsLikeItsID(t *testing.T) {
	for _, clean := range []string{fromXG, fromGNU, xgid} {
		flat := strings.Join(strings.Fields(clean[max(strings.Index(clean, "GNU B"), 0):]), " ")
		for _, text := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), flat} {
			if p, err := (Terms{}).ParseOne(text); err != nil || p.XGID(p.Turn) != xgid {
				t.Errorf("%s, %v from:\n%s", p.XGID(p.Turn), err, text)
			}
		}
	}
}

func TestABadLineIsKeptBesideClipboards(t *testing.T) {
	var got []bool
	for _, text := range Texts(strings.NewReader(fromXG+fromGNU+xgid+"\nnonsense\n"+fromXG+"XGID=bad"), new(error)) {
		got = append(got, isPosition(text))
	}
	if want := []bool{true, true, true, false, true, false}; !slices.Equal(got, want) {
		t.Error(got)
	}
	if _, err := (Terms{}).ParseOne(fromXG + fromGNU); err == nil || !strings.Contains(err.Error(), "2 positions") {
		t.Error(err)
	}
}

func TestAClipboardHasOnePositionWhateverElseItSays(t *testing.T) {
	for name, roll := range map[string]string{"clipboard.txt": "3-1", "note-with-id.txt": "6-1"} {
		data, err := os.ReadFile("../../../testdata/dialects/" + name)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, text := range Texts(strings.NewReader(string(data)+string(data)), new(error)) {
			p, err := Terms{}.Parse(text)
			got = append(got, fmt.Sprint(p.Roll, " ", err))
		}
		if want := roll + " <nil>"; !slices.Equal(got, []string{want, want}) {
			t.Errorf("%s twice gives %q", name, got)
		}
	}
}

func TestAnXGIDMayHoldARaccoon(t *testing.T) {
	const id = "XGID=-b----E-C---eE---c-e----B-:2:-1:1:R:0:0:2:0:12"
	if p, err := (Terms{}).Parse(id); err != nil || p.XGID(0) != id || p.Actor() != 1 || p.CanBeaver() == nil {
		t.Errorf("%+v, %v", p, err)
	}
}
