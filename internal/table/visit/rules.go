package visit

// Rules are all that sets one kind of visit apart from another.
type Rules struct {
	OnlyCopy   bool // this mail is the only copy of the seat's turns, so a restore rests on it
	CarriesAll bool // invitations, messages and results too. Otherwise its reader has a screen for those
	TellsHost  bool // the mail is the other seat's own, who is shown a reply that cannot be read
	Advised    bool // the computer picks the rolls before which the cube is worth a question
	Stop       StopScope
}

// A StopScope says what the word "stop" ends.
type StopScope uint8

// The scopes.
const (
	ThisMatch  StopScope = iota // the mail about one match
	AllMatches                  // all mail from this store, and one last mail asks about leaving
	ByDealer                    // whatever the club decides
)

// The kinds of visit.
var (
	OwnersPhone = Rules{Stop: ThisMatch}
	HostsGuest  = Rules{OnlyCopy: true, CarriesAll: true, TellsHost: true, Advised: true, Stop: AllMatches}
	ClubsGuest  = Rules{OnlyCopy: true, CarriesAll: true, Advised: true, Stop: ByDealer}
)
