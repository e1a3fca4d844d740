// Package basetest has what the tests of any package may need.
package basetest

import "testing"

// Long marks a test that takes seconds, which "go test -short" leaves out.
func Long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("a long simulation")
	}
}
