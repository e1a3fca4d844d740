package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ldb/internal/config"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailtest"
	"ldb/internal/ui/cli"
)

// standIns keep a script from the machine's keyring and desktop, and from the network. The keyring is the folder
// $WORK/keyring, if there is one, and notifications go to $WORK/desktop.
func standIns() cli.Outside {
	work := os.Getenv("WORK")
	keepers := config.Keepers{Keyring: func(entry string) account.Vault {
		return account.SecretFile(filepath.Join(work, "keyring", entry))
	}}
	if authority := os.Getenv("MICROSOFT"); authority != "" {
		keepers.Microsoft = account.SignIn{Authority: authority, IMAPHost: "127.0.0.1"}
	}
	return cli.Outside{Keepers: keepers, Notify: func(text string) error {
		f, err := os.OpenFile(filepath.Join(work, "desktop"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(f, text)
		return errors.Join(err, f.Close())
	}}
}

// webServer serves $WORK/web at $WEB, and a sign-in like Microsoft's under $WEB/login. That answers a request for a
// token by the next line of $WORK/signin: with that error, or after "stale" with a token that has expired.
// Each renewal is good once.
func webServer(t *testing.T, ts *testscript.TestScript) {
	script, issued := ts.MkAbs("signin"), 0
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(ts.MkAbs("web"))))
	mux.HandleFunc("POST /login/devicecode", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"device_code":"d","user_code":"ABC123","verification_uri":"https://example.org/link",`+
			`"expires_in":60,"interval":1}`)
	})
	mux.HandleFunc("POST /login/token", func(w http.ResponseWriter, r *http.Request) {
		lines, _ := os.ReadFile(script)
		answer, rest, _ := strings.Cut(string(lines), "\n")
		_ = os.WriteFile(script, []byte(rest), 0o600)
		if renewal := r.FormValue("refresh_token"); renewal != "" && renewal != fmt.Sprint("renewal", issued) {
			answer = "invalid_grant"
		}
		w.Header().Set("Content-Type", "application/json")
		reply := map[string]string{"error": answer}
		if answer == "" || answer == "stale" {
			issued++
			reply = map[string]string{"access_token": answer + mailtest.Password, "refresh_token": fmt.Sprint("renewal", issued)}
		} else {
			w.WriteHeader(http.StatusBadRequest)
		}
		_ = json.NewEncoder(w).Encode(reply)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	ts.Setenv("WEB", server.URL)
}
