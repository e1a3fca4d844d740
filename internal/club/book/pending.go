package book

import (
	"hash/crc32"
	"strings"
	"time"
)

// Pending is some commands, a line each, that wait for a yes.
type Pending struct {
	Command string
	Serial  int
	Since   time.Time
	Mover   Who // the member who would move to this address; Command then only numbers the question
}

// ConfirmFlag marks the number of a token that asks for a yes. The rest of it is a digest of the commands,
// which a restore does not change.
const ConfirmFlag = 1 << 15

// NumberOf returns the number for the token that asks about some commands.
func NumberOf(commands string) int {
	return ConfirmFlag + int(crc32.ChecksumIEEE([]byte(commands))%ConfirmFlag)
}

// AskedBy returns how many of the pending commands the letter with some number asked about.
func (p Pending) AskedBy(number int) int {
	commands := strings.Split(p.Command, "\n")
	for n := range commands {
		if number == NumberOf(strings.Join(commands[:n+1], "\n")) {
			return n + 1
		}
	}
	if p.hadNumber(number) {
		return len(commands)
	}
	return 0
}
