package live

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

const (
	protocolName = "ldb/1"

	// MaxFrame bounds a frame, in bytes, and maxHello one from a peer not yet let in.
	MaxFrame = 1 << 20
	maxHello = 4 << 10

	packetsPerFrame  = 64 // the largest packets still fit
	holdingsPerFrame = 2000
)

// A frame is one message. An empty one only shows that the peer is there.
type frame struct {
	Hello   *hello    `json:"hello,omitzero"`
	Refused bool      `json:"refused,omitzero"`
	Have    []Holding `json:"have,omitzero"`
	Listed  bool      `json:"listed,omitzero"` // every current match has been in a Have
	Packets [][]byte  `json:"packets,omitzero"`
}

type hello struct {
	Name    string        `json:"name"`
	Address plain.Address `json:"address"`
}

func writeFrame(w io.Writer, f frame) error {
	body, err := json.Marshal(f)
	if err != nil {
		return err
	}
	_, err = w.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...))
	return err
}

func readFrame(r io.Reader, limit uint32) (f frame, err error) {
	var size uint32
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return f, err
	}
	if size > limit {
		return f, fmt.Errorf("a frame of %d bytes is over the limit of %d", size, limit)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(r, body); err != nil {
		return f, err
	}
	if json.Unmarshal(body, &f) != nil {
		return f, errors.New("a frame is malformed")
	}
	return f, nil
}

// secure returns TLS settings that prove our identity key, for either end.
// The handshake proves the peer's; whether to trust that key is decided after.
func secure(id exchange.Identity) (*tls.Config, error) {
	template := &x509.Certificate{}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, id.Signing.Public(), id.Signing)
	if err != nil {
		return nil, err
	}
	return &tls.Config{
		MinVersion: tls.VersionTLS13, NextProtos: []string{protocolName}, SessionTicketsDisabled: true,
		Certificates: []tls.Certificate{{Certificate: [][]byte{cert}, PrivateKey: id.Signing}},
		ClientAuth:   tls.RequireAnyClientCert, InsecureSkipVerify: true, // no authority is involved
	}, nil
}

func peerKey(state tls.ConnectionState) (packet.Key, error) {
	if state.NegotiatedProtocol == protocolName && len(state.PeerCertificates) > 0 {
		if key, ok := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey); ok {
			return packet.Key(key), nil
		}
	}
	return packet.Key{}, errors.New("the other side is not ldb")
}
