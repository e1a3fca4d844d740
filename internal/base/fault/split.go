package fault

import "strings"

// Split undoes [errors.Join], however deep. An error that only quotes two others stays whole.
func Split(err error) (leaves []error) {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || !strings.Contains(err.Error(), "\n") && len(joined.Unwrap()) > 1 {
		return []error{err}
	}
	for _, inner := range joined.Unwrap() {
		leaves = append(leaves, Split(inner)...)
	}
	return leaves
}
