package email

import "testing"

func TestOnlyAPlainRefusalBlamesTheRecipient(t *testing.T) {
	for reply, want := range map[string]bool{
		"550 5.1.1 <bob@example.org>: Recipient address rejected": true,
		"550 no such user": true, "552 5.2.2 full": true,
		"550 5.1.10 RESOLVER.ADR.RecipientNotFound": true, "550 5.0.0 User unknown": true,
		"550 relay not permitted": false, "553 5.1.8 domain does not exist": false, "553 5.1.7 bad": false,
		"550 5.1.0 Sender address rejected: User unknown": false, "550 5.4.5 Daily limit": false, "550 no": false,
		"554 5.7.1 no such user may send": false, "554 5.2.0 STOREDRV.Submission.Exception": false,
		"450 4.1.1 later": false,
	} {
		if BlamesRecipient(reply) != want {
			t.Errorf("%q: want %v", reply, want)
		}
	}
}
