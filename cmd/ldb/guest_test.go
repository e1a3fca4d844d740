package main

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/emersion/go-message/mail"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/rogpeppe/go-internal/testscript"

	"ldb/internal/base/plain"
	"ldb/internal/mail/email"
	"ldb/internal/runner/runnertest"
)

// A reader is a guest's mail program: a folder of mail, and a way to send.
type reader struct {
	ts     *testscript.TestScript
	gus    *runnertest.Guest
	folder string
	read   map[string]bool
}

// guestplays FOLDER: Gus answers each mail that arrives in a folder, and the
// present player each turn, until the match is over. The replies go to the host's
// ldb.rcv, or through the server at $SMTPS.
func guestPlays(ts *testscript.TestScript, _ bool, args []string) {
	r := &reader{ts: ts, gus: runnertest.NewGuest(), folder: ts.MkAbs(args[0]), read: map[string]bool{}}
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); {
		for _, m := range r.arrivals() {
			answers := runnertest.Answers(m.Subject, m.Text)
			if len(answers) == 0 {
				ts.Check(os.WriteFile(ts.MkAbs("last.txt"), []byte(m.Subject+"\n"+m.Text), 0o600))
				return
			}
			r.gus.Address = m.To
			r.send(m, r.gus.Reply(m, answers[0]))
		}
		turns(ts, false, []string{"1", filepath.Base(ts.Getenv("HOME"))})
	}
	ts.Fatalf("the match does not end")
}

// arrivals returns the new mail, and saves what is attached to it.
func (r *reader) arrivals() (arrived []*email.Message) {
	paths, _ := filepath.Glob(filepath.Join(r.folder, "*"))
	for _, path := range paths {
		if r.read[path] {
			continue
		}
		r.read[path] = true
		in, err := mail.CreateReader(strings.NewReader(r.ts.ReadFile(path)))
		r.ts.Check(err)
		from, _ := in.Header.AddressList("From")
		to, _ := in.Header.AddressList("To")
		m := &email.Message{From: plain.Address(from[0].Address), To: plain.Address(to[0].Address)}
		m.Subject, _ = in.Header.Subject()
		for part, err := in.NextPart(); err == nil; part, err = in.NextPart() {
			data, _ := io.ReadAll(part.Body)
			if attached, ok := part.Header.(*mail.AttachmentHeader); ok {
				name, _ := attached.Filename()
				r.ts.Check(os.WriteFile(r.ts.MkAbs("attached"+filepath.Ext(name)), data, 0o600))
			} else if m.Text == "" {
				m.Text = strings.ReplaceAll(string(data), "\r", "")
			}
		}
		arrived = append(arrived, m)
	}
	return arrived
}

func (r *reader) send(to *email.Message, raw string) {
	server := r.ts.Getenv("SMTPS")
	if server == "" {
		r.ts.Check(os.WriteFile(filepath.Join(r.ts.Getenv("HOME"), "ldb.rcv"), []byte(raw), 0o600))
		return
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(r.ts.ReadFile(filepath.Join(r.ts.Getenv("MAIL_DIR"), "ca.pem"))))
	c, err := smtp.DialTLS(server, &tls.Config{RootCAs: roots})
	r.ts.Check(err)
	defer c.Close()
	r.ts.Check(c.Auth(sasl.NewPlainClient("", string(to.To), "guspw")))
	r.ts.Check(c.SendMail(string(to.To), []string{string(to.From)}, strings.NewReader(raw)))
}
