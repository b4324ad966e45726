package view

import (
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/syntax"
)

// The colours. No meaning rests on a colour alone: each has a symbol or a word beside it.
const (
	Dim canvas.Color = iota + 1
	Faint
	Red
	orange
	yellow
	Green
	teal
	blue
	purple
	pink
	// Backgrounds.
	leftTint     // the statement that the left or only run is at
	rightTint    // the statement that the right run is at
	SelectedTint // what the person has chosen
	arrivalTint  // what has just moved
	matchTint    // what a search has found
)

// The colours by their use.
const (
	Accent  = blue
	Warning = yellow

	LastColor = matchTint
)

// Text in the terminal's own colour.
var (
	PlainText = canvas.Style{}
	BoldText  = canvas.Default.Bold()
)

var (
	sideColors  = [2]canvas.Color{blue, orange}
	sideTints   = [2]canvas.Color{leftTint, rightTint}
	markColors  = [...]canvas.Color{teal, pink, Green, yellow, purple, orange, blue}
	tokenColors = [syntax.KindCount]canvas.Color{
		syntax.Keyword: purple, syntax.String: Green, syntax.Number: orange, syntax.Comment: Dim,
		syntax.Call: blue, syntax.Tag: teal,
	}
)

// markStyle is how a callback's number looks wherever it stands.
func markStyle(mark model.Mark) canvas.Style {
	if mark == model.MainScript {
		return PlainText
	}
	return markColors[int(mark-1)%len(markColors)].Bold()
}

// A shade is given exactly and from the 256, whose nearest match is often of another hue.
type shade struct{ exact, indexed string }

var colors = [...]struct {
	light, dark shade
	middle      string
	basic       color.Color
}{
	Dim:          {shade{"#626a75", "242"}, shade{"#9399a5", "246"}, "", nil},
	Faint:        {shade{"#b9bfc8", "250"}, shade{"#4b515c", "239"}, "", nil},
	Red:          {shade{"#c42b3a", "160"}, shade{"#f47b85", "210"}, "167", lipgloss.Red},
	orange:       {shade{"#b04e00", "130"}, shade{"#f5a76c", "215"}, "166", lipgloss.Yellow},
	yellow:       {shade{"#8a6400", "94"}, shade{"#e6c76e", "221"}, "136", lipgloss.Yellow},
	Green:        {shade{"#1f7a37", "28"}, shade{"#8fd18a", "114"}, "71", lipgloss.Green},
	teal:         {shade{"#00747f", "30"}, shade{"#63cdd1", "80"}, "37", lipgloss.Cyan},
	blue:         {shade{"#1660c8", "26"}, shade{"#79b4fa", "111"}, "33", lipgloss.BrightBlue},
	purple:       {shade{"#7a43cf", "92"}, shade{"#c3a0f7", "183"}, "134", lipgloss.Magenta},
	pink:         {shade{"#b82a80", "162"}, shade{"#f590c8", "212"}, "168", lipgloss.Magenta},
	leftTint:     {shade{"#dcebff", "189"}, shade{"#223a5c", "237"}, "", nil},
	rightTint:    {shade{"#ffe8d2", "223"}, shade{"#4a3420", "237"}, "", nil},
	arrivalTint:  {shade{"#eef1f5", "255"}, shade{"#272d38", "236"}, "", nil},
	matchTint:    {shade{"#fff0a8", "229"}, shade{"#5a4d14", "58"}, "", nil},
	SelectedTint: {shade{"#dfe2e7", "253"}, shade{"#3a404b", "238"}, "", nil},
}

// WebColor gives a colour other than the default as CSS, for a light page and a dark one.
func WebColor(c canvas.Color) (light, dark string) {
	return colors[c].light.exact, colors[c].dark.exact
}

// Theme turns the colours into what the terminal can show.
type Theme struct {
	Profile    colorprofile.Profile
	Background color.Color // nil until the terminal tells, which some never do
	Dark       bool
}

// Palette gives the colours. With an unknown background it takes middle tones, which can be read on
// white and on black. The terminal's own blue cannot.
func (t Theme) Palette() (palette canvas.Palette) {
	rich := t.Background != nil && t.Profile >= colorprofile.ANSI256
	if !rich {
		palette.SetFaint(Dim)
		palette.SetFaint(Faint)
		palette.SetReverse(SelectedTint)
		palette.SetReverse(matchTint)
		palette.SetUnderline(leftTint)
		palette.SetUnderline(rightTint)
	}
	for index := Dim; int(index) < len(colors); index++ {
		c, own := colors[index], colors[index].light
		if t.Dark {
			own = c.dark
		}
		switch {
		case rich:
			palette.Set(index, lipgloss.Complete(t.Profile)(nil, lipgloss.Color(own.indexed), lipgloss.Color(own.exact)))
		case c.middle != "" && t.Profile >= colorprofile.ANSI256:
			palette.Set(index, lipgloss.Color(c.middle))
		case c.basic != nil && t.Profile >= colorprofile.ANSI:
			palette.Set(index, c.basic)
		}
	}
	return palette
}
