package inbox

import (
	"errors"
	"fmt"

	"ldb/internal/base/fault"
	"ldb/internal/mail/mailbox"
)

// A tokenMail may be a guest's reply. It needs no packet, though it may quote one of ours.
type tokenMail struct {
	origin
	mailbox.Message
	arrival Arrival
	damage  []error
}

func (in *intake) answer(mail tokenMail) {
	receipt, err := in.desk.Answer(mail.arrival)
	in.tell(receipt.Events)
	s := mail.source
	switch {
	case errors.Is(err, fault.ErrWait):
		s.Packets++
		if in.failed(mail.Whole, []origin{mail.origin}, err) && fault.HintOf(err) != "" { // else the desk has told
			in.report.Problems = append(in.report.Problems, err)
		}
	case err != nil:
		if in.failed(mail.Whole, []origin{mail.origin}, err) {
			in.report.Problems = append(in.report.Problems, fault.Later(fmt.Errorf("%s: %w", mail.where, err)))
		}
	case receipt.Ours:
		s.Packets++
		s.keep = true // a person's own words are not ours to delete
	default:
		s.Packets += len(mail.damage)
		s.keep = s.keep || len(mail.arrival.Packets) == 0
		in.damaged(mail.origin, mail.Message, mail.damage)
	}
}
