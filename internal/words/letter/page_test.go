package letter

import "testing"

func TestAPagesWordsHaveNoMarksOfItsOwnAndKeepOtherPeoples(t *testing.T) {
	var p Page
	p.Heading("Spring == cup")
	p.Para("a == b")
	p.Table([][]string{{"Name", "Won"}, {": Alice", "3"}})
	const want = "Spring == cup:\na == b\n  Name     Won\n  : Alice  3"
	if got := p.Words(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
