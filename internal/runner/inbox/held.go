package inbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/mail/mailbox"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// Mail that cannot be applied yet, for want of room, because its match is damaged or because its desk says so,
// is held in the store. Its mailbox's place moves on, and every reading tries it again.

// How many invitations are held: in all, and from one address.
const (
	maxHeld        = 2000
	maxHeldFromOne = 20
)

// A holding is what one reading leaves held.
type holding struct {
	source  *Source           // of what was held before
	before  map[string]string // its files, by name
	mail    map[string][]byte // by name
	origins map[string][]origin
	senders map[plain.Address]int
}

// readHeld takes in what earlier readings have held.
func (in *intake) readHeld() {
	in.held = holding{
		source: &Source{Once: true}, mail: map[string][]byte{}, origins: map[string][]origin{},
		senders: map[plain.Address]int{}, before: map[string]string{},
	}
	entries, _ := os.ReadDir(in.store.HeldDir()) // mostly there is none
	for _, e := range entries {
		path := filepath.Join(in.store.HeldDir(), e.Name())
		if data, err := os.ReadFile(path); err == nil && !strings.HasPrefix(e.Name(), ".") {
			in.held.before[nameOf(data)] = e.Name()
			in.reader(in.held.source, nil).Message(path, data)
		}
	}
}

func nameOf(mail []byte) string { return fmt.Sprintf("%016x", mailbox.DigestOf(mail)) }

// hold keeps mail that came from a mailbox, or always, and reports whether it is news. Otherwise whoever
// named a file or piped a mail is told, and can offer it again.
func (in *intake) hold(mail []byte, from []origin, always bool) (news bool) {
	name := nameOf(mail)
	for _, o := range from {
		o.source.keep = true
		news = news || o.source != in.held.source
		if o.source.Once || always {
			in.held.mail[name], in.held.origins[name] = mail, append(in.held.origins[name], o)
		} else {
			o.source.unsaved = true
		}
	}
	return news
}

// holdCrowded keeps a packet that found no room, unless too many are held, and says so.
func (in *intake) holdCrowded(p *packet.Packet, why error) error {
	from, origins := plain.Address(strings.ToLower(string(p.From))), in.origins[p.Hash]
	if origins[0].source != in.held.source &&
		(in.held.senders[from] >= maxHeldFromOne || len(in.held.mail) >= maxHeld) {
		return why
	}
	in.held.senders[from]++
	in.hold([]byte(packet.Armor(p)), origins, false)
	if !origins[0].source.Once {
		return why
	}
	return fmt.Errorf("%w; it is kept until there is room", why)
}

// saveHeld must come before any place moves on.
func (in *intake) saveHeld() {
	for name, mail := range in.held.mail {
		if in.held.before[name] != "" {
			continue
		}
		inOrder := fmt.Sprintf("%016x-%06x-%s", in.now().UnixNano(), in.held.origins[name][0].nth, name)
		if err := in.store.Hold(inOrder, mail); err != nil {
			in.report.Problems = append(in.report.Problems, fault.Later(err))
			for _, o := range in.held.origins[name] {
				o.source.unsaved = true
			}
			in.held.source.unsaved = true
		}
	}
	for name, file := range in.held.before {
		if in.held.mail[name] == nil && !in.held.source.unsaved {
			_ = os.Remove(filepath.Join(in.store.HeldDir(), file)) // if it stays, it is a duplicate next time
		}
	}
}

// failed deals with mail that could not be saved.
func (in *intake) failed(mail []byte, from []origin, why error) (news bool) {
	if waits := errors.Is(why, fault.ErrWait); waits || store.IsMatchDamage(why) {
		return in.hold(mail, from, waits)
	}
	for _, o := range from {
		o.source.unsaved = true
	}
	return true
}
