package account

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/oauth2"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
)

// A SignIn is Microsoft's way to log in: once in a browser, by the device flow, and then by tokens.
type SignIn struct {
	ClientID  string // of a program that is registered with Microsoft
	Authority string // the address under which the endpoints lie
	IMAPHost  string // of the accounts that need it
}

// Microsoft returns the real one.
func Microsoft(clientID string) SignIn {
	return SignIn{clientID, "https://login.microsoftonline.com/common/oauth2/v2.0", microsoftIMAP}
}

// Serves reports whether a server is one that wants this sign-in.
func (s SignIn) Serves(imap Server) bool { return strings.EqualFold(imap.Host, s.IMAPHost) }

func (s SignIn) config() *oauth2.Config {
	return &oauth2.Config{
		ClientID: s.ClientID,
		Endpoint: oauth2.Endpoint{
			DeviceAuthURL: s.Authority + "/devicecode", TokenURL: s.Authority + "/token",
			AuthStyle: oauth2.AuthStyleInParams,
		},
		Scopes: []string{
			"offline_access",
			"https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send",
		},
	}
}

func withinAStep(ctx context.Context) context.Context {
	return context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Timeout: StepLimit})
}

// Begin has show tell a person where to enter a code, and waits until they have. It returns what renews the sign-in.
func (s SignIn) Begin(ctx context.Context, show func(page, code string)) (renewal string, err error) {
	ctx = withinAStep(ctx)
	asked, err := s.config().DeviceAuth(ctx)
	if err != nil {
		return "", signInError(err)
	}
	show(asked.VerificationURI, asked.UserCode)
	token, err := s.config().DeviceAccessToken(ctx, asked)
	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return "", errors.New("the code has expired before it was entered")
	case err != nil:
		return "", signInError(err)
	case token.RefreshToken == "":
		return "", errors.New("the sign-in would last only an hour: the client id must allow offline_access")
	}
	return token.RefreshToken, nil
}

// Tokens returns the source of tokens for a sign-in that a vault keeps.
func (s SignIn) Tokens(v Vault) Source {
	return func(ctx context.Context) (string, error) {
		renewal, err := v.Get()
		if err != nil {
			return "", err
		}
		token, err := s.config().TokenSource(withinAStep(ctx), &oauth2.Token{RefreshToken: renewal}).Token()
		if err != nil {
			return "", signInError(err)
		}
		if token.RefreshToken != renewal {
			_ = v.Set(token.RefreshToken) // the old one serves for months yet, and the next renewal tries again
		}
		return token.AccessToken, nil
	}
}

// signInError tells a refusal, which is final, from a failure on the way.
func signInError(err error) error {
	refusal, answered := errors.AsType[*oauth2.RetrieveError](err)
	if !answered || refusal.Response.StatusCode >= http.StatusTooManyRequests {
		return fault.Later(fmt.Errorf("cannot reach Microsoft's sign-in: %w", err))
	}
	why, _, _ := strings.Cut(cmp.Or(refusal.ErrorDescription, refusal.ErrorCode, refusal.Response.Status), "\n")
	return fmt.Errorf("%w by Microsoft: %s", ErrLogin, plain.Clip(plain.Line(why), 200))
}
