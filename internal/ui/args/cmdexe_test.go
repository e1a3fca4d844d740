package args

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestSingleQuotesJoinWords(t *testing.T) {
	got := joinQuoted(strings.Fields(`-do '8/5 6/5' -as 'Al' -comment 'tis`))
	if want := []string{"-do", "8/5 6/5", "-as", "Al", "-comment", "'tis"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestAPatternStandsForItsFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.mat", "b.mat", "[a].mat"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got := expandPatterns([]string{"?.mat", "[a].mat", "*.sgf", "-"})
	if want := []string{"a.mat", "b.mat", "[a].mat", "*.sgf", "-"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}
