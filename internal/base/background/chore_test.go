package background

import "testing"

func TestAsksDuringAChoreMakeOneMoreRun(t *testing.T) {
	started, proceed, runs := make(chan bool, 9), make(chan bool), 0
	chore := Chore{Work: func() {
		runs++
		started <- true
		<-proceed
	}}
	chore.Ask()
	<-started
	for range 5 {
		chore.Ask()
	}
	close(proceed)
	chore.Wait()
	if runs != 2 {
		t.Errorf("%d runs", runs)
	}
}
