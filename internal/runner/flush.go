package runner

import (
	"context"
	"errors"

	"ldb/internal/base/fault"
	"ldb/internal/coach"
	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
	"ldb/internal/mail/outbox"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
	"ldb/internal/words/letter"
)

// Flush sends all queued mail, and returns the messages that went.
func (r *Runner) Flush(ctx context.Context) ([]*email.Message, error) {
	r.flushing.Lock()
	defer r.flushing.Unlock()
	post := outbox.Open(r.Sender)
	defer post.Close()
	list, _ := r.Current() // damaged files are reported by List
	var errs []error
	for _, s := range list {
		if s.Unsent == 0 {
			continue
		}
		err := r.drainAlone(ctx, post, s.ID)
		errs = append(errs, err)
		if mailer.IsDown(err) {
			return post.Sent, errors.Join(errs...)
		}
	}
	errs = append(errs, r.drainAlone(ctx, post, packet.ID{}))
	return post.Sent, errors.Join(errs...)
}

// drainAlone empties the channels of a match, or of none, unless another process is doing so.
// One that found them taken has left its mail to us, so we go on until there is none.
func (r *Runner) drainAlone(ctx context.Context, post *outbox.Post, id packet.ID) error {
	for r.hasMail(id) {
		before := len(post.Sent)
		err := r.store.Sending(id, func() error {
			if err := r.store.CheckRoom(id); err != nil {
				return err
			}
			if id == (packet.ID{}) {
				return post.Drain(ctx, commandChannel{r.Clubs, r.stationery(), r.Now})
			}
			s, err := r.Client.Inspect(id)
			if store.IsMatchDamage(err) {
				return err
			} else if err != nil {
				return fault.Later(err) // the mail is saved
			}
			if r.Carried != nil && r.Carried(s.Match.Seats[s.Match.Home().Other()].Key) {
				return post.Drain(ctx, visitChannel{r, s})
			}
			return post.Drain(ctx, packetChannel{r, s}, visitChannel{r, s})
		})
		if err != nil || len(post.Sent) == before {
			return err
		}
	}
	return nil
}

// hasMail reports whether a match, or for no match the owner's clubs, may have mail to send.
func (r *Runner) hasMail(id packet.ID) bool {
	if id == (packet.ID{}) {
		commands, err := r.Clubs.Unsent()
		return err != nil || len(commands) > 0
	}
	m, err := r.store.Load(id)
	return err != nil || m.Summary(m.Home()).Unsent > 0
}

func (r *Runner) stationery() letter.Stationery {
	return letter.Stationery{
		Name: r.Config.MyName, Download: r.Download, BoardURL: r.Config.BoardURL,
		Plain: r.Config.PlainMail, TextOnly: r.TextOnly, Review: r.Review,
	}
}

// review draws on the owner's own analysis, so that a match is analysed once.
func (r *Runner) review(v *table.Record) letter.Review {
	own, err := r.Client.Look(v.ID)
	if err != nil || own.Head() != v.Head() {
		return coach.ReviewAnew(v)
	}
	analysis, _ := r.Coach.Analysis(context.Background(), own.Record(), nil) // it serves, even if it cannot be kept
	return coach.Review(v, analysis)
}
