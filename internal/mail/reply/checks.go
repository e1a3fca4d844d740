package reply

import (
	"cmp"
	"strings"

	"github.com/emersion/go-msgauth/authres"
	"golang.org/x/net/publicsuffix"

	"ldb/internal/base/plain"
)

// comment finds those, and quoted reasons, which the library does not pass over.
var comment = plain.Pattern(`\([^()]*\)|"[^"]*"`)

// failsChecks reports whether the reader's provider doubts a mail's sender. That provider has written the topmost
// of the fields, and those that follow from the same domain. DMARC has the last word, and then any pass:
// forwarding fails SPF, and a list breaks a signature.
func failsChecks(fields []string) bool {
	var provider string
	var dmarc authres.ResultValue
	seen := map[authres.ResultValue]bool{}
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
				seen[r.Value] = true
			case *authres.DKIMResult:
				seen[r.Value] = true
			}
		}
	}
	onlyFailures := seen[authres.ResultFail] && !seen[authres.ResultPass]
	return dmarc == authres.ResultFail || dmarc != authres.ResultPass && onlyFailures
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
