package site

import (
	"cmp"
	"fmt"
	"slices"

	"ldb/internal/club"
	"ldb/internal/club/book"
	"ldb/internal/coach"
	"ldb/internal/game/boardpage"
	"ldb/internal/protocol/packet"
)

const recordDir = "matches"

func recordFile(id packet.ID) string { return recordDir + "/" + id.String() + ".mat" }
func replayFile(id packet.ID) string { return recordDir + "/" + id.String() + ".html" }

// A replayer writes the files of finished matches. Analysis is slow, so it does not hold the club's lock.
type replayer struct {
	club     *club.Club
	folder   *folder
	analyse  Analyst
	progress func(done, total int64)
	most     int // to write anew
}

// A replay is all that a match's page takes from the book.
type replay struct {
	id      packet.ID
	packets int
	names   [2]string
	back    boardpage.Link
}

func (r replay) source() string { return digest(fmt.Append(nil, r.packets, r.names, r.back)) }

// due returns the replays that the folder lacks, the newest first.
func (r replayer) due() (due []replay, err error) {
	err = r.club.Read(func(s *book.State) error {
		for _, m := range slices.Backward(s.Finished()) {
			one := replay{
				m.ID, m.Progress.Packets, [2]string{s.Name(m.Players[0]), s.Name(m.Players[1])},
				boardpage.Link{Text: r.club.Title(), To: "../" + Front},
			}
			if e := s.Event(m.Event); e != nil {
				one.back = boardpage.Link{Text: m.Occasion(), To: "../" + s.PageOf(e)}
			}
			kept := r.folder.keeps(recordFile(m.ID), one.source()) && r.folder.keeps(replayFile(m.ID), one.source())
			if !kept && m.Progress.HasMove() {
				due = append(due, one)
				r.folder.spares(recordFile(m.ID))
				r.folder.spares(replayFile(m.ID))
			}
		}
		return nil
	})
	return due, err
}

// writeAll reports whether none is left for later. One damaged match holds up no other.
func (r replayer) writeAll() (complete bool, err error) {
	due, err := r.due()
	written := 0
	for i, one := range due {
		if written == r.most {
			return false, err
		}
		failure := r.write(one)
		if r.folder.now.Files[replayFile(one.id)] == one.source() {
			written++
		}
		err = cmp.Or(err, failure)
		r.progress(int64(i+1), int64(len(due)))
	}
	return true, err
}

func (r replayer) write(one replay) error {
	data, err := r.club.Record(one.id)
	if err != nil || data == nil {
		return err
	}
	v, err := r.club.Look(one.id)
	if err != nil {
		return err
	}
	review := coach.Page(v, one.names, r.analyse(v))
	review.DropComments() // which the players wrote for each other
	review.Back = one.back
	page, err := review.HTML()
	if err != nil {
		return err
	}
	if err := r.folder.putFrom(recordFile(one.id), one.source(), data); err != nil {
		return err
	}
	return r.folder.putFrom(replayFile(one.id), one.source(), page)
}
