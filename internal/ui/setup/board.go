package setup

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"ldb/internal/base/bounded"
	"ldb/internal/game/boardpage"
	"ldb/internal/mail/account"
)

// CheckBoard says why an address does not give the board page.
func CheckBoard(ctx context.Context, web *http.Client, url string) error {
	if err := boardpage.CheckURL(url); err != nil {
		return err
	}
	page, err := fetch(ctx, cmp.Or(web, http.DefaultClient), url)
	if err == nil && !bytes.Contains(page, []byte(boardpage.Title)) {
		return errors.New("another page is there")
	}
	return err
}

func fetch(ctx context.Context, web *http.Client, url string) ([]byte, error) {
	if path, isFile := strings.CutPrefix(url, "file://"); isFile {
		return bounded.ReadFile(path, 1)
	}
	ctx, cancel := context.WithTimeout(ctx, account.StepLimit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := web.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("its server answers %s", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, 1<<20))
}
