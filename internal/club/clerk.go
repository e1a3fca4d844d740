package club

import "time"

// looksPerGrace bounds how many looks the ledger records. One left out only favours the players.
const looksPerGrace = 200

// lookEvery is how often a look at the mailbox is worth a line of the ledger, by the shortest clock that runs.
func (c *Club) lookEvery() time.Duration {
	shortest := c.config.Club.Grace
	for _, running := range c.runningClocks() {
		shortest = min(shortest, running.Grace)
	}
	return max(shortest/looksPerGrace, time.Second)
}
