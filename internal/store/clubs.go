package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ldb/internal/protocol/packet"
)

// A Dealer is the club through which a member's match is played.
type Dealer struct {
	Opponent                // the club's name, address and key
	Event     string        `json:"event,omitzero"`
	Told      time.Time     `json:"told,omitzero"`      // when the club last spoke of the clocks
	Deadline  time.Time     `json:"deadline,omitzero"`  // of our turn
	Allowance time.Duration `json:"allowance,omitzero"` // of the opponent's next
}

// Deadline returns about when the player on turn runs out of time, or zero.
func (s *Summary) Deadline() time.Time {
	switch {
	case s.State.MyTurn():
		return s.Club.Deadline
	case s.State == Waiting && s.Club.Allowance > 0:
		return s.Changed.Add(s.Club.Allowance)
	}
	return time.Time{}
}

// A Membership is the owner's tie to one club.
type Membership struct {
	Club    Opponent      `json:"club"`             // without a key until the club has answered a join
	Joining []packet.Hash `json:"joining,omitzero"` // our joins that wait for the club's challenge
	Name    string        `json:"name,omitzero"`    // that we asked for
	Heard   time.Time     `json:"heard,omitzero"`   // the time of the last report
	Answer  string        `json:"answer,omitzero"`  // its words
	Page    string        `json:"page,omitzero"`    // and its state of the club
	Reports []packet.Hash `json:"reports,omitzero"` // the latest, so that each is told once
	Outbox  [][]byte      `json:"outbox,omitzero"`  // commands, as packets
}

const (
	clubsFile    = "clubs"
	clubsHeader  = "ldb clubs"
	clubsVersion = 1
)

// Clubs returns the owner's memberships.
func (s *Store) Clubs() (clubs []Membership, err error) {
	path := filepath.Join(s.dir, clubsFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	first, rest, _ := strings.Cut(string(data), "\n")
	if err := cmp.Or(CheckVersion(first, clubsHeader, clubsVersion), json.Unmarshal([]byte(rest), &clubs)); err != nil {
		return nil, &FileError{path, err}
	}
	return clubs, nil
}

// SaveClubs replaces them. The caller holds the lock.
func (s *Store) SaveClubs(clubs []Membership) error {
	data, err := json.Marshal(clubs)
	if err != nil {
		return err
	}
	return Replace(s.disk, filepath.Join(s.dir, clubsFile), fmt.Appendf(nil, "%s %d\n%s\n", clubsHeader, clubsVersion, data))
}
