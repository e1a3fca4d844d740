package packet

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"testing"
	"time"
)

func TestAKeyThatAnyoneCanSignForIsRefused(t *testing.T) {
	trivial := [ed25519.SignatureSize]byte{1} // the neutral point, and zero
	for _, text := range smallOrder {
		f := Fields{Kind: Request, Match: ID{1}, From: "a@example.org", Time: time.Unix(1e9, 0)}
		if _, err := hex.Decode(f.Key[:], []byte(text)); err != nil {
			t.Fatal(err)
		}
		f.Key[31] |= 0x80
		for tries := 0; !ed25519.Verify(f.Key[:], []byte(signingDomain+f.encode()), trivial[:]); tries++ {
			if f.Time = f.Time.Add(time.Second); tries > 200 {
				t.Fatalf("%s is not of small order", text)
			}
		}
		if _, err := Parse(append([]byte(f.encode()), trivial[:]...)); !errors.Is(err, ErrForged) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
