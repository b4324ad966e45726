package film

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"strconv"
	"strings"

	"github.com/evtui/evtui/tui/canvas"
)

const (
	cellWidth, cellHeight, margin = 8, 18, 12
	beat                          = 0.08 // seconds
)

// svg writes one step as a picture, or several as an animation. It has no script, so it plays inside an <img>.
func (f *film) svg(w io.Writer) error {
	const flightFrames, step, pause = 6, 16, 50 // the last two in beats
	s, a := f.sizes()[0], animation{times: map[string][]int{}}
	difference, _ := f.stage.Difference()
	for n, at := range f.positions {
		f.stage.Stand(at)
		rows, layout := f.draw(s)
		for frame := 1; n > 0 && frame < flightFrames && layout.Moves(); frame++ {
			f.state.Flight = float64(frame) / flightFrames
			flying, _ := f.draw(s)
			a.add(flying, 1)
		}
		f.state.Flight = 0
		if a.add(rows, step); n == 0 || n == len(f.positions)-1 || difference != nil && at == difference.Parts {
			a.add(rows, pause)
		}
	}
	out := bufio.NewWriter(w)
	width, height := s.columns*cellWidth+2*margin, a.rows*cellHeight+2*margin
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-size="13" font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace">`+"\n"+
		`<title>%s</title><style>path{fill:none;stroke:currentColor}text,rect{fill:currentColor}%s</style>`+"\n"+
		`<rect width="100%%" height="100%%" rx="8" class="paper"/>`+"\n", width, height, escape(f.title()), colors(".%s{color:%s}"))
	a.write(out)
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

// escape makes text safe in XML, which has no way to write the last two characters of the first plane.
func escape(text string) string { return nonCharacters.Replace(html.EscapeString(text)) }

var nonCharacters = strings.NewReplacer("\ufffe", "\ufffd", "\uffff", "\ufffd")

// animation draws each distinct shape once, with the times when it shows.
type animation struct {
	rows, beats int
	shapes      []string
	times       map[string][]int // the beats at which a shape appears and goes, by turns
}

func (a *animation) add(rows [][]stretch, beats int) {
	for y, row := range rows {
		x := 0
		for _, s := range row {
			a.show(s.shape(margin+x*cellWidth, margin+y*cellHeight), beats)
			x += s.cells
		}
	}
	a.rows, a.beats = max(a.rows, len(rows)), a.beats+beats
}

func (a *animation) show(shape string, beats int) {
	times := a.times[shape]
	switch {
	case shape == "":
	case times == nil:
		a.shapes = append(a.shapes, shape)
		fallthrough
	case times[len(times)-1] != a.beats:
		a.times[shape] = append(times, a.beats, a.beats+beats)
	default:
		times[len(times)-1] += beats
	}
}

// write groups the shapes that show at the same times. Where nothing can move, it is the first frame.
func (a *animation) write(w io.Writer) {
	var order []string
	groups := map[string][]string{}
	for _, shape := range a.shapes {
		values, keys := []string{"hidden"}, []string{"0"}
		for n, time := range a.times[shape] {
			if value := []string{"visible", "hidden"}[n%2]; time == 0 {
				values[0] = value
			} else if time < a.beats {
				values, keys = append(values, value), append(keys, fmt.Sprintf("%.5f", float64(time)/float64(a.beats)))
			}
		}
		opening := "<g>"
		if len(values) > 1 {
			opening = fmt.Sprintf(`<g visibility="%s"><animate attributeName="visibility" values="%s" keyTimes="%s" dur="%.2fs" `+
				`calcMode="discrete" repeatCount="indefinite"/>`, values[0], strings.Join(values, ";"), strings.Join(keys, ";"), float64(a.beats)*beat)
		}
		if groups[opening] == nil {
			order = append(order, opening)
		}
		groups[opening] = append(groups[opening], shape)
	}
	for _, opening := range order {
		fmt.Fprintln(w, opening+strings.Join(groups[opening], "")+"</g>")
	}
}

// shape places every character by itself, so the picture is the same in any monospace font.
func (s stretch) shape(left, top int) (svg string) {
	const baseline = 13
	fore, back := classes(s.style)
	if back != "" {
		svg = fmt.Sprintf(`<rect x="%d" y="%d" width="%d" height="%d" class="%s"/>`, left, top, s.cells*cellWidth, cellHeight, back)
	}
	if path := lines[s.other]; path != "" {
		times := s.cells
		if s.other == "─" || s.other == "━" {
			path, times = strings.NewReplacer("h8", "h"+strconv.Itoa(times*cellWidth), "h-8", "h-"+strconv.Itoa(times*cellWidth)).Replace(path), 1
		}
		for n := range times {
			svg += fmt.Sprintf(`<path d="M%d %d%s" class="%s"/>`, left+n*cellWidth, top, path, fore)
		}
		return svg
	}
	text, places, attributes := s.other, []string{strconv.Itoa(left + s.cells*cellWidth/2)}, ` text-anchor="middle"`
	if s.other == "" {
		text, places, attributes = strings.ReplaceAll(s.text, " ", ""), nil, ""
		for n, symbol := range s.text {
			if symbol != ' ' {
				places = append(places, strconv.Itoa(left+n*cellWidth))
			}
		}
	}
	if text == "" {
		return svg
	}
	if s.style.Attr&canvas.Bold != 0 {
		attributes += ` font-weight="bold"`
	}
	return svg + fmt.Sprintf(`<text x="%s" y="%d" class="%s"%s>%s</text>`, strings.Join(places, " "), top+baseline, fore, attributes, escape(text))
}
