package fault

import (
	"errors"
	"reflect"
)

// joinType is what [errors.Join] returns. An error that quotes two others has the same methods.
var joinType = reflect.TypeOf(errors.Join(errors.ErrUnsupported, errors.ErrUnsupported))

// Split undoes [errors.Join], however deep. An error that only quotes two others stays whole.
func Split(err error) (leaves []error) {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || reflect.TypeOf(err) != joinType {
		return []error{err}
	}
	for _, inner := range joined.Unwrap() {
		leaves = append(leaves, Split(inner)...)
	}
	return leaves
}
