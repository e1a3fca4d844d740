package library

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

func TestABatchIsBoundedInBytes(t *testing.T) {
	var paths []string
	for i, size := range slices.Concat(make([]int64, batchFiles+1), []int64{batchBytes, batchBytes + 1, 1, 1}) {
		paths = append(paths, filepath.Join(t.TempDir(), strconv.Itoa(i)))
		if err := cmp.Or(os.WriteFile(paths[i], nil, 0o600), os.Truncate(paths[i], size)); err != nil {
			t.Fatal(err)
		}
	}
	var lengths []int
	for batch := range batches(paths) {
		lengths = append(lengths, len(batch))
	}
	if want := []int{batchFiles, 2, 1, 2}; !slices.Equal(lengths, want) {
		t.Errorf("batches of %v, want %v", lengths, want)
	}
}
