package film

import (
	"crypto/sha256"
	_ "embed" // for the page's parts
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/view"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed js/player.js
	player string
)

// reel is what the player shows; js/player.js describes it. Whatever repeats is a number in a table.
type reel struct {
	Texts     table   `json:"texts"`
	Stretches table   `json:"stretches"`
	Rows      table   `json:"rows"`
	Lists     table   `json:"lists"`
	Columns   []int   `json:"columns"`
	Frames    []frame `json:"frames"`
}

type frame struct {
	Name        string  `json:"name"`
	Place       int     `json:"place"`
	Explanation int     `json:"says"`
	Lists       []int   `json:"lists"`
	Pictures    [][]int `json:"pictures"`
	Parts       bool    `json:"parts,omitempty"`
}

// table numbers distinct JSON values.
type table struct {
	values []json.RawMessage
	ids    map[string]int
}

func (t table) MarshalJSON() ([]byte, error) { return json.Marshal(t.values) }

func (t *table) id(value string) int {
	id, known := t.ids[value]
	if !known {
		if t.ids == nil {
			t.ids = map[string]int{}
		}
		id, t.ids[value], t.values = len(t.values), len(t.values), append(t.values, json.RawMessage(value))
	}
	return id
}

func (t *table) numbers(all ...int) int {
	list := []byte{'['}
	for n, number := range all {
		if n > 0 {
			list = append(list, ',')
		}
		list = strconv.AppendInt(list, int64(number), 10)
	}
	return t.id(string(append(list, ']')))
}

func (r *reel) text(text string) int {
	quoted, _ := json.Marshal(text) // a string always can be, with < and > escaped
	return r.Texts.id(string(quoted))
}

// page writes one HTML file that steps the film, and needs nothing else.
func (f *film) page(w io.Writer) error {
	var r reel
	stretches, files := map[stretch]int{}, map[model.FileID]bool{}
	for _, s := range f.sizes() {
		r.Columns = append(r.Columns, s.columns)
	}
	difference, _ := f.stage.Difference()
	for _, at := range f.positions {
		f.stage.Stand(at)
		this := frame{Parts: difference != nil && at == difference.Parts, Lists: []int{}}
		for n, s := range f.sizes() {
			rows, layout := f.draw(s)
			if this.Pictures = append(this.Pictures, r.picture(rows, stretches)); n == 0 {
				outline := view.OutlineOf(layout)
				r.describe(&this, outline)
				files[outline.File] = true
			}
		}
		name, place := f.place()
		this.Name, this.Place = name, r.text(place)
		r.Frames = append(r.Frames, this)
	}
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	hash := sha256.Sum256([]byte(player))
	_, err = io.WriteString(w, fill(map[string]string{
		"language": words.Language(), "title": html.EscapeString(f.title()), "style": pageStyle(), "sources": f.sources(files),
		"reel": string(data), "player": player, "hash": base64.StdEncoding.EncodeToString(hash[:]),
	}))
	return err
}

// fill puts markup in the template's {{slots}}. Any other slot is a message.
func fill(markup map[string]string) string {
	return regexp.MustCompile(`\{\{[\w.-]+\}\}`).ReplaceAllStringFunc(pageTemplate, func(slot string) string {
		name := strings.Trim(slot, "{}")
		if given, found := markup[name]; found {
			return given
		}
		return html.EscapeString(words.Say(name))
	})
}

func (r *reel) picture(rows [][]stretch, known map[stretch]int) (picture []int) {
	for _, row := range rows {
		ids := make([]int, len(row))
		for n, s := range row {
			id, found := known[s]
			if !found {
				id = r.Stretches.numbers(r.text(s.text), r.text(s.class()), s.cells)
				known[s] = id
			}
			ids[n] = id
		}
		picture = append(picture, r.Rows.numbers(ids...))
	}
	return picture
}

func (r *reel) describe(this *frame, outline view.Outline) {
	this.Explanation = r.text(outline.Explanation)
	for _, list := range outline.Lists {
		var ids []int
		for _, text := range list {
			ids = append(ids, r.text(text))
		}
		this.Lists = append(this.Lists, r.Lists.numbers(ids...))
	}
}

// place gives the stage's position as a URL's fragment, and in words.
func (f *film) place() (name, place string) {
	var sides []model.Arg
	name = "step"
	for side, r := range f.stage.Sides {
		step := f.stage.Step(side)
		name += "-" + strconv.Itoa(step.Index+1)
		where := model.NewFact("film.place", words.S(r.Trace.Runtime.Title), words.N(step.Index+1), words.N(r.Trace.Len()), model.Duration(step.Time))
		if step.At.Line > 0 {
			where = model.NewFact("text.comma", where, r.Trace.Place(step.At))
		}
		sides = append(sides, where)
	}
	return name, words.Of(words.List(sides...))
}

// sources lists the person's own files among those that the pictures show.
func (f *film) sources(shown map[model.FileID]bool) string {
	var markup strings.Builder
	for _, id := range slices.Sorted(maps.Keys(shown)) {
		if file := f.stage.Run().Trace.File(id); !file.Library && file.Name != "" {
			fmt.Fprintf(&markup, "<details><summary>%s</summary><pre tabindex=\"0\">\n%s</pre></details>\n",
				html.EscapeString(words.Say("film.source", words.S(file.Name))), html.EscapeString(plain.Text(file.Text)))
		}
	}
	return markup.String()
}

func (s stretch) class() string {
	class, back := classes(s.style)
	if back != "" {
		class += " on-" + back
	}
	if s.style.Attr&canvas.Bold != 0 {
		class += " bold"
	}
	if lines[s.other] != "" {
		class += " line " + s.other
	} else if s.other != "" {
		class += " other"
	}
	return class
}

// pageStyle has the colours, and draws each of the lines as a mask.
func pageStyle() string {
	style := colors(".%s{color:%s}.on-%[1]s{background:%[2]s}")
	for _, symbol := range slices.Sorted(maps.Keys(lines)) {
		style += fmt.Sprintf(`.%s{--line:url("data:image/svg+xml,%%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 18' `+
			`preserveAspectRatio='none'%%3E%%3Cpath d='M0 0%s' fill='none' stroke='black'/%%3E%%3C/svg%%3E")}`, symbol, lines[symbol])
	}
	return style
}
