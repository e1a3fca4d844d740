package reply

import (
	"cmp"
	"strings"

	"github.com/emersion/go-msgauth/authres"
	"golang.org/x/net/publicsuffix"

	"ldb/internal/base/plain"
)

var comment = plain.Pattern(`\([^()]*\)`) // which the library does not pass over

// failsChecks reports whether the reader's provider doubts a mail's sender. That provider has written the topmost
// of the fields, and those that follow from the same domain. DMARC has the last word, since forwarding fails SPF.
func failsChecks(fields []string) bool {
	var provider string
	var dmarc authres.ResultValue
	failed := false
	for i, field := range fields {
		domain, results := resultsIn(field)
		if i > 0 && (domain != provider || domain == "") {
			break
		}
		provider = domain
		for _, result := range results {
			switch r := result.(type) {
			case *authres.DMARCResult:
				dmarc = cmp.Or(dmarc, r.Value)
			case *authres.SPFResult:
				failed = failed || r.Value == authres.ResultFail
			case *authres.DKIMResult:
				failed = failed || r.Value == authres.ResultFail
			}
		}
	}
	return dmarc == authres.ResultFail || dmarc != authres.ResultPass && failed
}

// resultsIn returns who has written a field, and its results as far as they can be read.
func resultsIn(field string) (domain string, results []authres.Result) {
	field = comment().ReplaceAllString(field, " ")
	if server, _, _ := strings.Cut(field, ";"); strings.Contains(server, "=") { // Microsoft names no server
		field = ";" + field
	}
	server, results, _ := authres.Parse(field)
	server = strings.ToLower(server)
	domain, _ = publicsuffix.EffectiveTLDPlusOne(server)
	return cmp.Or(domain, server), results
}
