package mailbox

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// An answer is what a server has said of one message.
type answer = imapclient.FetchMessageBuffer

// strays are the answers that the library ties to no command: one whose body
// comes before its UID, or that follows an update of the flags.
type strays struct {
	mu      sync.Mutex
	answers map[imap.UID]*answer
	caught  chan struct{}
	missed  int // waits in vain
}

func newStrays() *strays {
	return &strays{answers: map[imap.UID]*answer{}, caught: make(chan struct{}, 1)}
}

func useful(a *answer) bool {
	return a != nil && (a.RFC822Size > 0 || a.BodyStructure != nil || len(a.BodySection) > 0)
}

func (s *strays) catch(m *imapclient.FetchMessageData) {
	a, err := m.Collect()
	if err != nil || !useful(a) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers[a.UID] = a
	if len(s.caught) == 0 {
		s.caught <- struct{}{}
	}
}

func (s *strays) forget(uids []imap.UID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, uid := range uids {
		delete(s.answers, uid)
	}
}

// take returns the answer for a message, or nil. It comes on a goroutine of its
// own, so it may be a moment behind the end of its command.
func (s *strays) take(uid imap.UID) *answer {
	const moment, patience = 200 * time.Millisecond, 10
	for timeout := time.After(moment); ; {
		s.mu.Lock()
		a := s.answers[uid]
		delete(s.answers, uid)
		s.mu.Unlock()
		if a != nil || s.missed >= patience {
			return a
		}
		select {
		case <-s.caught:
		case <-timeout:
			s.missed++
			return nil
		}
	}
}

// A fetcher asks about the messages of an open folder.
type fetcher struct {
	imapSession
	strays *strays
}

// A request is a FETCH that is under way. Each is collected on a goroutine of its
// own, since the library stops at an answer that nobody takes.
type request struct {
	uids []imap.UID
	done chan struct{}
	list []*answer
	err  error
}

func (f fetcher) ask(options imap.FetchOptions, uids ...imap.UID) *request {
	options.UID = true
	f.strays.forget(uids)
	f.conn.Step()
	f.conn.Expect(2 * MaxSize)
	r, command := &request{uids: uids, done: make(chan struct{})}, f.Fetch(imap.UIDSetNum(uids...), &options)
	go func() {
		defer close(r.done)
		r.list, r.err = command.Collect()
	}()
	return r
}

// answers returns what the server has given. A refusal is no error: some messages are just missing.
func (f fetcher) answers(r *request) (map[imap.UID]*answer, error) {
	f.conn.Step()
	f.conn.Expect(2 * MaxSize)
	<-r.done
	list, err := r.list, r.err
	r.list = nil // a whole message is not kept for the rest of its batch
	_, refused := errors.AsType[*imap.Error](err)
	if err != nil && !refused {
		return nil, err
	}
	given := map[imap.UID]*answer{}
	for _, a := range list {
		if useful(a) {
			given[a.UID] = a
		}
	}
	for _, uid := range r.uids {
		if given[uid] == nil && !refused {
			given[uid] = f.strays.take(uid)
		}
	}
	return given, nil
}

// download asks for whole messages, one to a command, so that a refusal names its message.
func (f fetcher) download(uids []imap.UID) map[imap.UID]*request {
	requests := map[imap.UID]*request{}
	for _, uid := range uids {
		whole := imap.FetchOptions{InternalDate: true, BodySection: []*imap.FetchItemBodySection{{Peek: true}}}
		requests[uid] = f.ask(whole, uid)
	}
	return requests
}

// A delivery is a message, which is nil if the server withholds it, and when it got there.
type delivery struct {
	raw     []byte
	reached time.Time
}

// body returns a message that is being downloaded.
func (f fetcher) body(r *request) (delivery, error) {
	given, err := f.answers(r)
	if a := given[r.uids[0]]; a != nil {
		return delivery{a.FindBodySection(&imap.FetchItemBodySection{}), a.InternalDate}, nil
	}
	return delivery{}, err
}

// search returns the UIDs above some number that fit, in order. It does not trust
// the server's ranges, and leaves what has come since the folder was opened.
func (f fetcher) search(
	criteria *imap.SearchCriteria, above uint32, folder *imap.SelectData,
) (uids []imap.UID, err error) {
	f.conn.Step()
	f.conn.Expect(11 * maxUIDs)
	found, err := f.UIDSearch(criteria, nil).Wait()
	if err != nil {
		return nil, err
	}
	end := uint64(folder.UIDNext)
	if end == 0 {
		end = 1<<32 - 1
	}
	ranges, _ := found.All.(imap.UIDSet)
	for _, r := range ranges {
		for uid := max(uint64(r.Start), uint64(above)+1); uid <= uint64(r.Stop) && uid < end; uid++ {
			if len(uids) == maxUIDs {
				return nil, errors.New("it lists more messages than any folder holds")
			}
			uids = append(uids, imap.UID(uid))
		}
	}
	slices.Sort(uids)
	return slices.Compact(uids), nil
}
