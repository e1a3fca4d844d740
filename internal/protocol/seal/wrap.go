package seal

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"ldb/internal/protocol/packet"
)

// Wrap returns some data as text that only a host can have written.
func Wrap(host [32]byte, data []byte) string {
	proof := mac(host[:], []byte("ldb trace"), data)
	return base64.RawStdEncoding.EncodeToString(append(proof[:], data...))
}

// Unwrap is the inverse of [Wrap], whatever spaces have been put in. It returns nil for anyone else's text.
func Unwrap(host [32]byte, text string) []byte {
	wrapped, err := base64.RawStdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil || len(wrapped) < sha256.Size {
		return nil
	}
	data := wrapped[sha256.Size:]
	if proof := mac(host[:], []byte("ldb trace"), data); !hmac.Equal(proof[:], wrapped[:sha256.Size]) {
		return nil
	}
	return data
}

// The start of a minted id follows from its cause, and the rest shows who made it.
const causeEnd = 10

// Mint returns the id of a match that a host begins for some cause, the same each time.
func Mint(host [32]byte, cause string) (id packet.ID) {
	start := mac(host[:], []byte("ldb pairing"), []byte(cause))
	copy(id[:], start[:])
	return minted(host, id)
}

func minted(host [32]byte, id packet.ID) packet.ID {
	proof := mac(host[:], []byte("ldb minted"), id[:causeEnd])
	copy(id[causeEnd:], proof[:])
	return id
}

// Minted reports whether a host made an id.
func Minted(host [32]byte, id packet.ID) bool {
	want := minted(host, id)
	return hmac.Equal(id[:], want[:])
}
