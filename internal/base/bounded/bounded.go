// Package bounded reads the files that a person names, which may be endless or no file at all.
package bounded

import (
	"fmt"
	"io"
	"os"
)

// ReadFile is [os.ReadFile] that refuses more than some megabytes.
func ReadFile(path string, megabytes int) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(megabytes)<<20+1))
	if len(data) > megabytes<<20 {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, megabytes)
	}
	return data, err
}
