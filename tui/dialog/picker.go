package dialog

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/editor"
	"github.com/evtui/evtui/tui/view"
)

// Entry is a program or a file that can be opened.
type Entry struct {
	Chapter, Title, Name string
	Question, About      string // above its preview
	Source               string
	Open                 func()
}

// Picker lists programs or files by chapter, with a filter and a preview.
type Picker struct {
	field
	options
	stack       *Stack
	title       string
	entries     []Entry
	filtered    string   // the text that the options were made for
	shown       []*Entry // for each option; nil for a heading
	left, right canvas.Area
}

// OpenPicker opens a picker, on the entry with a name.
func (s *Stack) OpenPicker(title string, entries []Entry, name string) {
	p := &Picker{field: field{label: words.Say("dialog.filter"), text: editor.New("")}, stack: s, title: title, entries: entries}
	p.applyFilter()
	if n := slices.IndexFunc(p.shown, func(e *Entry) bool { return e != nil && e.Name == name }); n >= 0 {
		p.selected = n
	}
	s.Open(p)
}

// applyFilter lists the entries that have every word of the filter in their name, title or chapter.
// If none has, it looks in their questions and code too.
func (p *Picker) applyFilter() {
	p.filtered, p.shown = p.text.Text(), nil
	var all []Option
	for _, deep := range []bool{false, true} {
		chapter := ""
		for n := range p.entries {
			e := &p.entries[n]
			if !e.matches(strings.Fields(strings.ToLower(p.filtered)), deep) {
				continue
			}
			if e.Chapter != chapter {
				chapter = e.Chapter
				all, p.shown = append(all, Option{Label: words.S(e.Chapter)}), append(p.shown, nil)
			}
			all, p.shown = append(all, Option{Label: words.S(e.Title), Choose: e.Open}), append(p.shown, e)
		}
		if all != nil {
			break
		}
	}
	p.set(all, 0)
}

func (e *Entry) matches(terms []string, deep bool) bool {
	text := e.Name + " " + e.Title + " " + e.Chapter
	if deep {
		text += " " + e.Question + " " + view.Bounded(e.Source)
	}
	text = strings.ToLower(text)
	return !slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(text, term) })
}

// Scopes implements Screen.
func (p *Picker) Scopes() []Scope { return []Scope{InList, InText} }

// Hints implements Screen.
func (p *Picker) Hints() []Hint {
	return []Hint{{"list-move", "hint.move"}, {"choose", "hint.open"}, {"back", "hint.close"}}
}

// Choose implements Chooser.
func (p *Picker) Choose() {
	if o, found := p.current(); found {
		p.stack.Close()
		o.Choose()
	}
}

// Fit implements Screen.
func (p *Picker) Fit(body, _ canvas.Area) {
	if p.text.Text() != p.filtered {
		p.applyFilter()
	}
	p.left, p.right = body.CutColumns(min(max(body.W*2/5, 36), 52))
	filter, list := view.Inside(p.left).CutRows(2)
	p.row = filter.Row(0)
	p.breakRows(list, false)
	p.turnPage(list)
}

// Draw implements Screen.
func (p *Picker) Draw() *tea.Cursor {
	view.DrawFrame(p.left, p.title, view.Accent.Bold(), view.Faint.Plain())
	p.options.draw()
	if _, found := p.current(); found {
		p.shown[p.selected].drawPreview(p.right)
	} else {
		p.area.Text(0, 0, words.Say("dialog.no-match"), view.Dim.Plain())
		view.DrawFrame(p.right, "", view.PlainText, view.Faint.Plain())
	}
	return p.field.draw()
}

// Point implements Screen.
func (p *Picker) Point(m Mouse) {
	if p.point(m) {
		p.Choose()
	}
}

func (e *Entry) drawPreview(box canvas.Area) {
	view.DrawFrame(box, e.Name, view.BoldText, view.Faint.Plain())
	inside := view.Inside(box)
	y := inside.Paragraph(inside.Paragraph(0, e.Question, view.Accent.Bold()), e.About, view.Dim.Plain())
	_, listing := inside.CutRows(y + min(y, 1))
	view.NewCode(view.Bounded(e.Source), strings.HasSuffix(e.Name, ".html")).Draw(listing, 0)
}
