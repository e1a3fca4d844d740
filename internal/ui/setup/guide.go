package setup

import (
	"errors"

	"ldb/internal/base/fault"
)

// Background is what keeps ldb running from login.
type Background interface {
	// Possible reports whether it could be turned on, and IsOn whether it is.
	Possible() bool
	IsOn() bool
	// TurnOn also restarts it, and returns what to tell.
	TurnOn() (string, error)
	TurnOff() (string, error)
}

// Guide leads a new player to their first invitation, and returns whom that is for. Each step is saved as it
// ends, so the guide can be left anywhere, and then goes on from there.
func (s *Dialog) Guide() (friend string, err error) {
	if err := s.Prepare(); err != nil {
		return "", err
	}
	err = s.askUntil("Your friend's mail address", "", func(answer string) error {
		address, err := s.Config.ParseTyped(answer)
		if err == nil && address.Is(s.Config.MyAddress) {
			return errors.New("that is your own address")
		}
		friend = answer
		return err
	})
	return friend, resumable(err)
}

// Prepare asks for what an invitation needs, as far as that is not known.
func (s *Dialog) Prepare() error {
	s.Say("ldb sends your moves through your own mail account, and your friend just replies. " +
		"Return takes the answer in brackets. Ctrl-C leaves, and keeps what is settled.")
	if s.Config.MyAddress == "" || s.Config.ByHand() {
		if _, _, err := s.askWho(); err != nil {
			return resumable(err)
		}
	}
	if s.Config.ByHand() {
		wanted, err := s.confirm("Let ldb use that account? If not, you paste each mail yourself", true)
		if wanted {
			err = s.setupAccount(s.Config.MyName, s.Config.MyAddress)
		}
		if err != nil || !wanted {
			return resumable(err)
		}
		s.offerBoard()
	}
	if !s.Background.IsOn() {
		s.OfferBackground(true)
	}
	return nil
}

func resumable(err error) error {
	if err == nil {
		return nil
	}
	return fault.Hint(err, "what is settled is saved: run ldb and press s to go on")
}

// OfferBackground asks whether ldb should keep running. If it does already, it is restarted with the new settings.
func (s *Dialog) OfferBackground(usual bool) {
	if !s.Background.Possible() {
		if s.Background.IsOn() { // it could only wait
			said, _ := s.Background.TurnOff() // after a failure, -check says so
			s.Say(said)
		}
		return
	}
	if !s.Background.IsOn() {
		const question = "Keep ldb running in the background, so that mail is answered at once?"
		if yes, _ := s.confirm(question, usual); !yes {
			s.Say("Mail then waits until you run ldb. The option -background on changes that.")
			return
		}
	}
	said, err := s.Background.TurnOn()
	if err != nil {
		s.complain(err)
		said = "Mail waits until you run ldb."
	}
	s.Say(said)
}
