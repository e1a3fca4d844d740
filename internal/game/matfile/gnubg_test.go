package matfile

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// gnubg runs groups of commands in GNU Backgammon, and returns each one's output.
func gnubg(t *testing.T, groups []string) []string {
	t.Helper()
	path, err := exec.LookPath("gnubg")
	if err != nil {
		path, err = exec.LookPath("/usr/games/gnubg")
	}
	if err != nil && os.Getenv("LDB_NEED_GNUBG") == "" {
		t.Skip("GNU Backgammon is not installed")
	}
	home := t.TempDir()
	script := filepath.Join(home, "script")
	if err := os.WriteFile(script, []byte("set confirm new off\nset automatic game off\nset player 0 human\nshow prompt\n"+strings.Join(groups, "\nshow prompt\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), path, "-t", "-q", "-r", "-c", script)
	cmd.Env = []string{"HOME=" + home}
	out, err := cmd.CombinedOutput()
	outputs := regexp.MustCompile(`The prompt is set to.*\n`).Split(string(out), -1)[1:]
	if err != nil || len(outputs) != len(groups) {
		t.Fatalf("%v: %s", err, out)
	}
	return outputs
}

func TestGNUBackgammonAgreesOnFilesBothWays(t *testing.T) {
	dir := t.TempDir()
	type trial struct {
		file       *File
		path, back string
	}
	var groups []string
	var trials []trial
	add := func(f *File, name, command string, data []byte) {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		trials = append(trials, trial{f, path, path + ".back"})
		groups = append(groups, "set beavers 3\n"+command+" "+path+"\nsave match "+path+".back\nshow score")
	}
	for seed := range uint64(96) {
		f := &File{Names: [2]string{"Zoë A", "Bob"}, Match: randomMatch(t, seed)}
		add(f, fmt.Sprint(seed, ".mat"), "set jacoby "+map[bool]string{true: "on", false: "off"}[f.Caveat() == ""]+"\nimport mat", f.Bytes())
		add(f, fmt.Sprint(seed, ".sgf"), "load match", f.SGF())
	}
	add(doubledByTies(t), "ties.sgf", "load match", doubledByTies(t).SGF())
	complaint := regexp.MustCompile(`(?i)warning|invalid|illegal|unrecogni[sz]ed|error`)
	for i, out := range gnubg(t, groups) {
		ours := &trials[i].file.Match
		want := fmt.Sprintf(" A %d, Bob %d ", ours.Score[0], ours.Score[1])
		text, _ := os.ReadFile(trials[i].path)
		if last := out[max(0, strings.LastIndex(out, "The score")):]; !strings.Contains(last, want) || complaint.MatchString(out) {
			t.Errorf("%s: want%s, got %s%s\n%s", trials[i].path, want, complaint.FindString(out), last, text)
			continue
		}
		saved, _ := os.ReadFile(trials[i].back)
		if back, err := Read(saved); err != nil || back.Match.Score != ours.Score || back.Match.Variant != ours.Variant || back.Warnings != nil {
			t.Errorf("%s as GNU Backgammon saves it: %v, want%s\n%s", trials[i].path, err, want, saved)
		}
	}
}

func TestIDsAgreeWithGNUBackgammon(t *testing.T) {
	var groups, wants []string
	for seed := range uint64(16) {
		for _, g := range randomMatch(t, seed).Games {
			for i := 1; i < len(g.Events); i += 9 {
				s := g.Events[i].Before
				if s.Variant == board.Hypergammon || s.Phase != match.Moving && s.Phase != match.Rolling {
					continue
				}
				s.Jacoby = s.Jacoby && s.Length == 0
				id := s.GNUID(s.Turn)
				groups, wants = append(groups, "set xgid "+s.XGID(s.Turn)+"\nshow board"), append(wants, id)
				position, matchID, _ := strings.Cut(id, ":")
				gnu, err := match.ParseGNUID(position, matchID)
				xg, xgErr := match.ParseXGID(s.XGID(s.Turn.Other()))
				if err != nil || xgErr != nil || gnu.GNUID(gnu.Turn) != id || xg.GNUID(xg.Turn) != id {
					t.Fatalf("%s does not read back: %v, %v", id, err, xgErr)
				}
			}
		}
	}
	ids := regexp.MustCompile(`(?s).*Position ID: (\S+)\s+Match ID   : (\S+)`)
	for i, out := range gnubg(t, groups) {
		if m := ids.FindStringSubmatch(out); m == nil || m[1]+":"+m[2] != wants[i] {
			t.Errorf("%s: want %s, got %v", groups[i], wants[i], m[min(1, len(m)):])
		}
	}
}

func TestGNUBackgammonShowsAnAnalysisAsItWasMeant(t *testing.T) {
	f := &File{Names: [2]string{"Ann", "Bob"}, Match: match.New(match.Rules{})}
	m := &f.Match
	if err := errors.Join(m.Open(board.Roll{3, 1}, 0), m.Move("8/5 6/5"),
		m.Double(), m.AnswerDouble(false)); err != nil {
		t.Fatal(err)
	}
	figures, events := Figures{Chances: [5]float32{0.6, 0.2, 0.01, 0.1, 0.01}, Plies: 2}, m.Events()
	cube := &Verdict{Cube: &CubeFigures{Figures: figures, NoDouble: 0.812, Take: 1.234}}
	f.Verdicts = map[*match.Event]*Verdict{
		events[0]: {Luck: 0.345, LuckMark: 1, Plays: []Alternative{{figures, events[0].Play, 0.219}}},
		events[1]: cube, events[2]: cube,
	}
	path := filepath.Join(t.TempDir(), "a.sgf")
	if err := os.WriteFile(path, f.SGF(), 0o600); err != nil {
		t.Fatal(err)
	}
	gnubg(t, []string{"load match " + path + "\nexport game text " + path + ".txt"})
	shown, _ := os.ReadFile(path + ".txt")
	for _, want := range []string{
		`8/5 6/5 +Eq.: +\+0.219`, `No double +\+0.812`, `Double, take +\+1.234`, `Rolls marked lucky +1 +0`,
	} {
		if !regexp.MustCompile(want).Match(shown) {
			t.Errorf("no %q in\n%s", want, shown)
		}
	}
}
