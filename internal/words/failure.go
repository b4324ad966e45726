package words

import (
	"errors"

	"github.com/evtui/evtui/model"
)

// Failure gives the sentence of any error, which may be a [model.Problem].
func Failure(err error) string {
	if problem, is := errors.AsType[*model.Problem](err); is {
		return Of(problem.Fact)
	}
	return err.Error()
}
