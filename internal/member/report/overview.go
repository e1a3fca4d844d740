package report

// An Overview is a club as its organiser's screen shows it: what needs them first.
type Overview struct {
	Title    string
	Sections []Section
	Powers   []Power // that need no row
}

// A Section is some rows under a title.
type Section struct {
	Title string
	Rows  []Row
}

// A Row is one thing of the club, with what can be done about it.
type Row struct {
	Text   string
	Detail []string // more to read
	Match  string   // the id of a match to look at, if any
	Powers []Power
}

// A Power is a command on a key. The organiser completes it, and sees it whole before it is given.
type Power struct {
	Key     string
	Label   string
	Command string
	Usage   string
}
