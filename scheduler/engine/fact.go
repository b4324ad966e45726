package engine

import "github.com/evtui/evtui/model"

// Told reads what embedded JavaScript has to tell a person. An array is a fact: a message's id, and
// then its arguments. A number is a model.Number, and anything else is text.
func (v Value) Told() model.Arg {
	switch {
	case v.IsNumber():
		return model.Number(v.Float())
	case !v.IsArray():
		return model.Text(v.String())
	}
	return v.Fact()
}

// Fact is Told for an array.
func (v Value) Fact() model.Fact {
	fact := model.Fact{ID: v.Index(0).String()}
	for _, arg := range v.Items()[1:] {
		fact.Args = append(fact.Args, arg.Told())
	}
	return fact
}
