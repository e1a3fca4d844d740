package args

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"ldb/internal/coach"
)

func text(into *string) func(string) error {
	return parsed(into, func(s string) (string, error) {
		if s == "" {
			return "", errors.New("the value is empty")
		}
		return s, nil
	})
}

func appended(into *[]string) func(string) error {
	return func(s string) error {
		if strings.TrimSpace(s) == "" {
			return errors.New("the value is empty")
		}
		*into = append(*into, s)
		return nil
	}
}

func checkNote(note string) (string, error) {
	if len(note) > coach.MaxNote {
		return "", fmt.Errorf("a note has %d bytes at most", coach.MaxNote)
	}
	return note, nil
}

func toggle(into *bool) func(string) error {
	return parsed(into, func(s string) (bool, error) {
		on, err := strconv.ParseBool(s)
		if err != nil {
			return false, fmt.Errorf("%q is not true or false", s)
		}
		return on, nil
	})
}

func between(into *int, low, high int) func(string) error {
	return parsed(into, func(s string) (int, error) {
		n, err := strconv.Atoi(s)
		if err != nil || n < low || n > high {
			return 0, fmt.Errorf("%q is not a number from %d to %d", s, low, high)
		}
		return n, nil
	})
}

func parsed[T any](into *T, parse func(string) (T, error)) func(string) error {
	return func(s string) (err error) {
		*into, err = parse(s)
		return err
	}
}

// parseEndpoint reads [HOST:]PORT. Without a host it means this machine only.
func parseEndpoint(text string) (string, error) {
	address := text
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return "", fmt.Errorf("%q is not a port or HOST:PORT, like 4321 or 192.168.1.5:4321", text)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}

// A Switch is what -background is told.
type Switch string

// The switches.
const (
	On     Switch = "on"
	Off    Switch = "off"
	Status Switch = "status"
)

func parseSwitch(text string) (Switch, error) {
	if s := Switch(strings.ToLower(text)); s == On || s == Off || s == Status {
		return s, nil
	}
	return "", fmt.Errorf("%q is not on, off or status", text)
}
