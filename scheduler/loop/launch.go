package loop

import "github.com/evtui/evtui/model"

// Launch is what a server's program is started with. Nothing else of the real process reaches it.
type Launch struct {
	Args []string
	Env  []string // each NAME=VALUE
	// Stdin gives all of the standard input, and the same each time. It is called only if the program
	// reads that, and may wait. It is nil if nothing is piped in.
	Stdin func() ([]byte, error)
}

// ReadStdin gives the standard input, or ends the run if that is past a limit.
func (l Launch) ReadStdin(at model.Span) []byte {
	data, err := l.Stdin()
	if err != nil {
		halt(model.End{Reason: model.OverLimit, Code: model.ExitNeverEnds, At: at, Message: model.FactOf(err)})
	}
	return data
}
