package report

// The words that begin the commands by which a key is bound to an address.
const (
	JoinWord    = "join"
	ConfirmWord = "confirm"
)

// RunningWord is the command by which an ldb answers a roll call that does not need its owner.
const RunningWord = "ldb-is-running"
