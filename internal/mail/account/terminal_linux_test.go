package account

import (
	"fmt"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestALockedKeyIsToldTheTerminal(t *testing.T) {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip(err)
	}
	defer master.Close()
	n, _ := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN) // opening fails in its turn
	_ = unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", n), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer terminal.Close()
	defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
	os.Stdin = terminal
	t.Setenv("GPG_TTY", "")
	if got, err := run(t.Context(), "echo $GPG_TTY"); got != terminal.Name() {
		t.Errorf("GPG_TTY is %q, %v", got, err)
	}
}
