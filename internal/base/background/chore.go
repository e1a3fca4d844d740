package background

import "sync"

// A Chore is work that runs whenever it is asked for, but one at a time, so that
// a server that hangs does not pile up waits. Asks during a run make one more.
type Chore struct {
	Work func()

	mu             sync.Mutex
	running, again bool
	done           sync.WaitGroup
}

// Ask has the work done soon, and does not wait.
func (c *Chore) Ask() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.again = true
	if c.running {
		return
	}
	c.running = true
	c.done.Go(func() {
		for c.due() {
			c.Work()
		}
	})
}

func (c *Chore) due() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running, c.again = c.again, false
	return c.running
}

// Wait returns once no work is going on or asked for.
func (c *Chore) Wait() { c.done.Wait() }
