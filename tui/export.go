package tui

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/evtui/evtui/internal/safefile"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/document"
	"github.com/evtui/evtui/tui/film"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/work"
)

// exporter writes what is on the stage to a new file, as a web page or an SVG.
type exporter struct {
	stage   *stage.Stage
	screens *dialog.Stack
}

// ask asks for a name, whose extension picks the format, and for a range if the run is too long for that.
func (e exporter) ask() {
	s, own := e.stage, e.stage.Program.FileName()
	if !s.Ready() || s.SyntaxError() != nil {
		return
	}
	e.screens.OpenPrompt(words.Say("film.save-as"), strings.TrimSuffix(own, filepath.Ext(own))+"-steps.html", func(name string) {
		format, known := film.Formats[strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))]
		switch {
		case !known:
			e.fail(model.NewProblem("film.extension"))
		case s.Over() && s.Sides[0].Trace.Len() <= format.MostSteps:
			e.write(name, format, film.Range{})
		default:
			first := max(1, min(s.At[0]+1, s.Sides[0].Trace.Len()-format.MostSteps+1))
			e.screens.OpenPrompt(words.Count("film.which-steps", format.MostSteps), fmt.Sprint(first, "-", first+format.MostSteps-1), func(text string) {
				if steps, err := film.ParseRange(text); err != nil || steps.Last-steps.First >= format.MostSteps {
					e.fail(cmp.Or[error](err, model.NewProblem("film.too-many", words.N(format.MostSteps))))
				} else {
					e.write(name, format, steps)
				}
			})
		}
	})
}

func (e exporter) fail(err error) { e.stage.Notice = words.Say("film.failed", faultOf(err)) }

// write runs whatever has not ended again, under a command's limits.
func (e exporter) write(name string, format film.Format, steps film.Range) {
	s, lesson := e.stage, e.stage.Program.Lesson()
	var runs []*stage.Run
	for side, r := range s.Sides {
		if runs = append(runs, &stage.Run{Trace: r.Trace}); !s.Saved() {
			runs[side].Input = r.Input
		}
	}
	s.Start(func(ctx context.Context) work.Report {
		path, err := document.PathOf(name)
		for _, r := range runs {
			if err == nil && !r.Over() {
				r.Trace, err = scheduler.Record(ctx, r.Input)
			}
		}
		var file bytes.Buffer
		if err == nil {
			err = format.Write(ctx, &file, lesson, runs, steps)
		}
		if err = cmp.Or(ctx.Err(), err); err == nil {
			err = safefile.Create(path, file.Bytes(), 0o666)
		}
		return func() {
			if s.Notice = words.Say("film.saved", words.S(name)); err != nil {
				e.fail(err)
			}
		}
	})
}
