package setup

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/game/boardpage"
)

const (
	boardRepository = "ldb-board"
	ghLimit         = 30 * time.Second
	publishLimit    = 3 * time.Minute
)

// gh runs GitHub's own program, and returns what it prints.
func (s *Dialog) gh(input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(s.Ctx, ghLimit)
	defer cancel()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "gh", args...)
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = strings.NewReader(input), &complaint, time.Second
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("gh %s failed (%w) %s", args[0], err, plain.Clip(plain.Line(complaint.String()), 200))
	}
	return strings.TrimSpace(string(out)), nil
}

// offerBoard offers to publish the board page, if there is none and gh is signed in. A failure costs only that.
func (s *Dialog) offerBoard() {
	if s.Config.BoardURL != "" {
		return
	}
	user, err := s.gh("", "api", "user", "--jq", ".login")
	if err != nil || user == "" {
		return
	}
	repository := user + "/" + boardRepository
	s.Say("Friends can move the checkers on a board, if its page is published. ldb can do that on GitHub, as " +
		repository + ". The repository and the page will be public. They hold nothing about you or your games.")
	if yes, _ := s.confirm("Publish it?", false); !yes {
		return
	}
	url, err := s.publishBoard(repository)
	if err == nil {
		err = s.EditSettings(config.Line{Name: "boardurl", Value: url})
	}
	if err == nil {
		err = s.Reload()
	}
	if err != nil {
		s.complain(err)
		s.Say("There is no board to tap yet. Each mail still has a link for each play.")
		return
	}
	s.Say("The board is at " + url)
}

// publishBoard returns the page's address once it is served. It writes only into a repository that it has just made.
func (s *Dialog) publishBoard(repository string) (url string, err error) {
	api := "repos/" + repository
	if _, err := s.gh("", "api", api); err == nil { // perhaps from an earlier try
		url, _ = s.gh("", "api", api+"/pages", "--jq", ".html_url")
		if CheckBoard(s.Ctx, s.Finder.Web, url) != nil {
			return "", fmt.Errorf("%s exists, and serves no board; ldb leaves it alone, "+
				"so delete or rename it and run ldb -setup again", repository)
		}
		return url, nil
	}
	if _, err := s.gh("", "repo", "create", repository, "--public"); err != nil {
		return "", err
	}
	page := fmt.Sprintf(`{"message":"Add the board page","content":%q}`,
		base64.StdEncoding.EncodeToString(boardpage.HTML()))
	if _, err := s.gh(page, "api", api+"/contents/index.html", "-X", "PUT", "--input", "-"); err != nil {
		return "", err
	}
	branch, err := s.gh("", "api", api, "--jq", ".default_branch")
	if err != nil {
		return "", err
	}
	source := fmt.Sprintf(`{"source":{"branch":%q,"path":"/"}}`, branch)
	url, err = s.gh(source, "api", api+"/pages", "-X", "POST", "--input", "-", "--jq", ".html_url")
	if err != nil {
		return "", err
	}
	s.Say("Waiting for GitHub to serve it, which takes about a minute.")
	return url, s.awaitBoard(url)
}

func (s *Dialog) awaitBoard(url string) error {
	ctx, cancel := context.WithTimeout(s.Ctx, publishLimit)
	defer cancel()
	for wait := (background.Backoff{Max: 5 * time.Second}); background.Sleep(ctx, wait.Delay); wait.Failed(0) {
		if CheckBoard(ctx, s.Finder.Web, url) == nil {
			return nil
		}
	}
	return fmt.Errorf("%s is not served yet: run ldb -setup again later", url)
}
