// Package film takes pictures of the screen, for a web page or an SVG. Package view draws each frame, just as it
// does for the terminal.
package film

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/evtui/evtui/internal/saved"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/view"
)

// Format is a kind of file.
type Format struct {
	MostSteps int
	write     func(*film, io.Writer) error
}

// Formats has each format under its file's extension.
var Formats = map[string]Format{"html": {1000, (*film).page}, "svg": {200, (*film).svg}}

// Range is some steps of the first run, counted from 1. The zero Range is all of them.
type Range struct{ First, Last int }

// ParseRange reads "20-60", or one step alone.
func ParseRange(text string) (r Range, err error) {
	first, last, both := strings.Cut(strings.NewReplacer(",", "", " ", "").Replace(text), "-")
	if !both {
		last = first
	}
	r.First, _ = strconv.Atoi(first)
	if r.Last, _ = strconv.Atoi(last); r.First < 1 || r.Last < r.First {
		return r, model.NewProblem("film.bad-range", words.Quote(text))
	}
	return r, nil
}

// film is one run, or two side by side, ready to be drawn.
type film struct {
	stage     *stage.Stage
	positions []stage.Position
	state     view.State
	canvas    canvas.Canvas
}

// Write draws some steps of one or two runs that have ended. A saved trace has no input.
func (format Format) Write(ctx context.Context, w io.Writer, lesson *presets.Preset, runs []*stage.Run, steps Range) error {
	const overflow = 24 // rows
	length, most := runs[0].Trace.Len(), format.MostSteps
	if steps == (Range{}) {
		steps = Range{1, length}
	}
	if steps.First > length {
		return model.NewProblem("film.past-the-end", words.N(length))
	} else if min(steps.Last, length)-steps.First >= most {
		return model.NewProblem("film.too-long", words.N(most), words.N(length), model.Number(most))
	}
	for _, r := range runs {
		var path string
		if r.Input.Program != nil {
			path = r.Input.Program.Path
		}
		var err error
		if r.Trace, err = saved.Public(r.Trace, path); err != nil {
			return err
		}
	}
	f := &film{stage: stage.Still(ctx, lesson, runs...), state: view.State{Overflow: overflow}}
	// The second run has steps of its own, where the first waits for it.
	if f.positions = f.stage.Walk(steps.First-1, steps.Last-1, 2*most+1); len(f.positions) > 2*most {
		return model.NewProblem("film.second-too-long", words.N(most))
	}
	return format.write(f, w)
}

func (f *film) title() string {
	name := f.stage.Program.Name()
	if lesson := f.stage.Program.Lesson(); lesson != nil {
		name = lesson.Title
	}
	var runtimes []model.Arg
	for _, r := range f.stage.Sides {
		runtimes = append(runtimes, words.S(r.Trace.Runtime.Title))
	}
	return words.Say("export.title", words.S(name), words.List(runtimes...))
}

// size is that of a terminal, in cells.
type size struct{ columns, rows int }

// sizes lists what suits a desktop, a narrow window and a phone.
func (f *film) sizes() []size {
	if f.stage.Split() || len(f.stage.Run().Trace.Threads()) > 1 {
		return []size{{146, 40}, {96, 40}, {64, 40}}
	}
	return []size{{120, 36}, {84, 36}, {56, 42}}
}

// A stretch is cells of one style in a row: ASCII, or one other character some times over.
type stretch struct {
	text  string
	cells int
	style canvas.Style
	other string // that character
}

// draw gives the frame at the stage's position, without the keys at its foot or any blank rows before those.
func (f *film) draw(s size) (rows [][]stretch, layout *view.Layout) {
	layout = view.Arrange(f.stage, &f.state, f.canvas.Reset(s.columns, s.rows+f.state.Overflow))
	layout.DrawHeader(false)
	layout.Draw()
	used := 0
	for y := range layout.Window.H {
		row := f.row(y, s.columns)
		if rows = append(rows, row); len(row) > 0 {
			used = y + 1
		}
	}
	return rows[:used], layout
}

func (f *film) row(y, columns int) (row []stretch) {
	var text []byte // of the last stretch
	finish := func() {
		if len(row) > 0 {
			row[len(row)-1].text, text = string(text), text[:0]
		}
	}
	for ; columns > 0; columns-- {
		if symbol, _, style := f.canvas.Cell(columns-1, y); symbol != " " || style != view.PlainText {
			break
		}
	}
	for x := 0; x < columns; {
		symbol, cells, style := f.canvas.Cell(x, y)
		other := symbol
		if len(symbol) == 1 {
			other = ""
		}
		if last := len(row) - 1; last < 0 || row[last].style != style || row[last].other != other || other != "" && lines[other] == "" {
			finish()
			row = append(row, stretch{style: style, other: other})
		}
		text, row[len(row)-1].cells, x = append(text, symbol...), row[len(row)-1].cells+cells, x+cells
	}
	finish()
	return row
}

// lines are the characters that must join up, as paths in a cell of 8 by 18. A font would leave gaps.
var lines = map[string]string{
	"─": "m0 9h8", "━": "m0 8h8m0 1h-8m0 1h8", "│": "m4 0v18", "├": "m4 0v18m0-9h4", "┤": "m4 0v18m0-9h-4",
	"╭": "m4 18v-5q0-4 4-4", "╮": "m0 9q4 0 4 4v5", "╰": "m4 0v5q0 4 4 4", "╯": "m0 9q4 0 4-4v-5",
}

// The colours of the classes f0 and paper.
const (
	lightText, lightPaper = "#1f2328", "#ffffff"
	darkText, darkPaper   = "#dde1e8", "#161920"
)

// classes names a style's colours, of the text and behind it. The second may be empty.
func classes(s canvas.Style) (fore, back string) {
	fore = "f" + strconv.Itoa(int(s.Fore))
	if s.Back != canvas.Default {
		back = "f" + strconv.Itoa(int(s.Back))
	}
	if s.Attr&canvas.Reverse != 0 {
		fore, back = "paper", fore
	}
	return fore, back
}

// colors is the style sheet that gives each class its colour, in light and in dark.
func colors(rule string) string {
	var light, dark strings.Builder
	define := func(class, onLight, onDark string) {
		fmt.Fprintf(&light, rule, class, onLight)
		fmt.Fprintf(&dark, rule, class, onDark)
	}
	define("f0", lightText, darkText)
	define("paper", lightPaper, darkPaper)
	for c := view.Dim; c <= view.LastColor; c++ {
		onLight, onDark := view.WebColor(c)
		define("f"+strconv.Itoa(int(c)), onLight, onDark)
	}
	return light.String() + "@media(prefers-color-scheme:dark){" + dark.String() + "}"
}
