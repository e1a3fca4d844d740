package reply

import (
	"strings"
	"testing"
)

func TestOnlyTheProvidersChecksOfTheSenderCount(t *testing.T) {
	for fields, forged := range map[string]bool{
		"mx1.messagingengine.com; x-ptr=fail smtp.helo=a|mx1.messagingengine.com; bimi=skipped (none)|" +
			"mx1.messagingengine.com; arc=pass|mx1.messagingengine.com; dkim=pass; dmarc=pass (p=none; d=none)": false,
		"mx1.messagingengine.com; x-ptr=fail; arc=fail":                                             false,
		"bimi.icloud.com; bimi=skipped|arc.icloud.com; arc=none|dmarc.icloud.com; dmarc=fail":       true,
		"bimi.icloud.com; bimi=skipped|spf.icloud.com; spf=fail (a; b) smtp.mailfrom=a@example.org": true,
		`mx.example.org; dkim=fail reason="bad; very" header.d=a; dmarc=pass`:                       false,
		"mx.example.org; dkim=pass; spf=fail; dmarc=none":                                           false,
		"mx.google.com; spf=fail; dmarc=pass":                                                       false,
		"mx.google.com; spf=fail|mx.example.org; dmarc=pass":                                        true,
		"mx.google.com; dmarc=fail|mx.google.com; dmarc=pass":                                       true,
		"mx.google.com; spf=pass|mx.example.org; dmarc=fail":                                        false,
		"spf=none (sender IP is 192.0.2.1) smtp.mailfrom=example.org; dmarc=fail action=none":       true,
		"spf=pass smtp.mailfrom=example.org|dkim=fail; dmarc=fail":                                  false,
	} {
		header := "Authentication-Results: " + strings.ReplaceAll(fields, "|", "\nAuthentication-Results: ")
		if Parse([]byte(header+"\nFrom: ann@example.org\n\njoin\n")).Forged != forged {
			t.Errorf("forged should be %v:\n%s", forged, header)
		}
	}
}
