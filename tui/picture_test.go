package tui

import (
	"fmt"
	"html"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
)

var pictureBackground, pictureForeground = color.RGBA{0x16, 0x19, 0x20, 0xff}, color.RGBA{0xdd, 0xe1, 0xe8, 0xff}

// TestPicture keeps the README's moving picture in step with the real screen. It plays a whole run.
func TestPicture(t *testing.T) {
	const flightFrames, flightFrame, step, pause = 6, 1, 16, 50 // in beats
	f := film{width: 146, height: 40}
	s := show(t, f.width, f.height, "browser,node10", "two-timers")
	shoot := func(beats int) { f.add(s.colour(colorprofile.TrueColor, pictureBackground), beats) }
	for shoot(pause); !s.app.stage.AtEnd(); {
		s.press("l")
		for n := 1; n < flightFrames && s.app.panes.layout.Moves(); n++ {
			s.app.panes.Flight = float64(n) / flightFrames
			shoot(flightFrame)
		}
		s.app.panes.Flight = 0
		if shoot(step); s.shows("go different ways") || s.app.stage.AtEnd() {
			shoot(pause)
		}
	}
	golden(t, "../docs/screen.svg", f.svg("evtui steps a browser and Node 10 through one program"))
}

const (
	cellWidth, cellHeight, pictureMargin = 8, 18, 12
	beat                                 = 0.08 // seconds
)

// film is an SVG animation. Each distinct stretch of a row is drawn once, with the times when it shows.
type film struct {
	width, height, beats int
	shapes               []string
	times                map[string][]int // the beats at which a shape appears and goes, by turns
}

func (f *film) add(frame string, beats int) {
	if f.times == nil {
		f.times = map[string][]int{}
	}
	cells := uv.NewScreenBuffer(f.width, f.height)
	uv.NewStyledString(frame).Draw(cells, cells.Bounds())
	for y := range f.height {
		for from, to := 0, 0; from < f.width; from = to {
			style := cells.CellAt(from, y).Style
			var symbols []string
			for ; to < f.width && cells.CellAt(to, y).Style.Equal(&style); to++ {
				symbols = append(symbols, cells.CellAt(to, y).Content)
			}
			f.show(shapeOf(symbols, pictureMargin+from*cellWidth, pictureMargin+y*cellHeight, style), beats)
		}
	}
	f.beats += beats
}

func (f *film) show(shape string, beats int) {
	times := f.times[shape]
	switch {
	case shape == "":
	case times == nil:
		f.shapes = append(f.shapes, shape)
		fallthrough
	case times[len(times)-1] != f.beats:
		f.times[shape] = append(times, f.beats, f.beats+beats)
	default:
		times[len(times)-1] += beats
	}
}

// svg groups the shapes that show at the same times. Where nothing moves, it is the first frame.
func (f *film) svg(title string) string {
	var order []string
	groups := map[string]string{}
	for _, shape := range f.shapes {
		times, values, keys := f.times[shape], "hidden", "0"
		for n, time := range times {
			if value := []string{"visible", "hidden"}[n%2]; time == 0 {
				values = value
			} else if time < f.beats {
				values, keys = values+";"+value, keys+fmt.Sprintf(";%.4f", float64(time)/float64(f.beats))
			}
		}
		first, _, _ := strings.Cut(values, ";")
		opening := fmt.Sprintf(`<g visibility="%s"><animate attributeName="visibility" values="%s" keyTimes="%s" dur="%.2fs" `+
			`calcMode="discrete" repeatCount="indefinite"/>`, first, values, keys, float64(f.beats)*beat)
		if !slices.Contains(order, opening) {
			order = append(order, opening)
		}
		groups[opening] += shape
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-size="13" `+
		`font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace">`+"\n"+
		`<title>%s</title><rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n",
		f.width*cellWidth+2*pictureMargin, f.height*cellHeight+2*pictureMargin, title, hex(pictureBackground, nil))
	for _, opening := range order {
		svg.WriteString(opening + groups[opening] + "</g>\n")
	}
	return svg.String() + "</svg>\n"
}

var strokes = map[string]string{
	"─": "m0 9h8", "━": "m0 8h8m0 1h-8m0 1h8", "│": "m4 0v18", "├": "m4 0v18m0-9h4", "┤": "m4 0v18m0-9h-4",
	"╭": "m4 18v-5q0-4 4-4", "╮": "m0 9q4 0 4 4v5", "╰": "m4 0v5q0 4 4 4", "╯": "m0 9q4 0 4-4v-5",
}

// shapeOf draws cells of one style. Every character is placed by itself and lines are drawn as paths,
// so the picture looks the same in any monospace font.
func shapeOf(symbols []string, left, top int, style uv.Style) (svg string) {
	fore, back := hex(style.Fg, pictureForeground), hex(style.Bg, pictureBackground)
	if style.Attrs&uv.AttrReverse != 0 {
		fore, back = back, fore
	}
	if back != hex(pictureBackground, nil) {
		svg = fmt.Sprintf(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, left, top, len(symbols)*cellWidth, cellHeight, back)
	}
	var path, text, places string
	for n, symbol := range symbols {
		switch x := left + n*cellWidth; {
		case symbol == "─" && n > 0 && symbols[n-1] == symbol:
			path += "h8"
		case strokes[symbol] != "":
			path += fmt.Sprintf("M%d %d%s", x, top, strokes[symbol])
		case symbol != " ":
			text, places = text+html.EscapeString(symbol), places+fmt.Sprint(x, " ")
		}
	}
	if path != "" {
		svg += fmt.Sprintf(`<path d="%s" fill="none" stroke="%s"/>`, path, fore)
	}
	if weight := ""; text != "" {
		if style.Attrs&uv.AttrBold != 0 {
			weight = ` font-weight="bold"`
		}
		svg += fmt.Sprintf(`<text x="%s" y="%d" fill="%s"%s>%s</text>`, strings.TrimSpace(places), top+13, fore, weight, text)
	}
	return svg
}

func hex(c, fallback color.Color) string {
	if c == nil {
		c = fallback
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
