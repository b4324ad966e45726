package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/view"
	"github.com/evtui/evtui/tui/work"
)

// app is the Bubble Tea model. It routes each message to the part that it concerns.
type app struct {
	options Options
	cancel  context.CancelFunc
	pool    work.Pool

	stage     *stage.Stage
	panes     *panes
	screens   dialog.Stack
	player    *player
	shelf     *shelf
	questions *questions
	keys      keyTable
	footer    footer
	waiting   []tea.Msg // input that waits for the job
	mouse     bool

	width, height int
	theme         view.Theme
	palette       canvas.Palette
	canvas        canvas.Canvas
	frame         tea.View // the last one
}

func newApp(ctx context.Context, options Options) (a *app, err error) {
	ctx, cancel := context.WithCancel(ctx)
	a = &app{options: options, cancel: cancel, mouse: !options.NoMouse}
	program := stage.NewProgram(options.Input.Program)
	if preset, found := presets.Find(options.Preset); found {
		program.Preset = &preset
	}
	if len(options.Course) > 0 {
		program = stage.NewLesson(options.Input.Program, options.Course[0])
	}
	if options.Trace != nil {
		a.stage = stage.FromTrace(ctx, &a.pool, program, options.Trace, options.Recorded.Like)
	} else if a.stage, err = stage.New(ctx, &a.pool, program, options.Input, options.Runtimes); err != nil {
		return nil, err
	}
	a.stage.Because = options.Because
	a.panes = &panes{stage: a.stage, screens: &a.screens}
	a.player = &player{life: ctx, pool: &a.pool, stage: a.stage, panes: a.panes, screens: &a.screens, speed: defaultSpeed, still: options.NoMotion}
	a.shelf = &shelf{life: ctx, pool: &a.pool, stage: a.stage, panes: a.panes, screens: &a.screens, course: options.Course}
	a.questions = &questions{a.stage, a.panes, &a.screens, a.shelf}
	a.stage.OnMove = func() { a.panes.forgetChoice(); a.player.moved() }
	a.stage.OnRerun = func() { a.panes.forgetFocus(); a.player.pause() }
	a.keys, a.palette = newKeyTable(a), a.theme.Palette()
	a.arrange()
	return a, nil
}

// close ends all work in the background.
func (a *app) close() {
	a.cancel()
	a.stage.Close()
}

func (a *app) Init() tea.Cmd {
	a.shelf.adopt(a.stage.Program)
	a.pool.Command(tea.RequestBackgroundColor)
	if a.options.Quiz {
		a.questions.openQuiz()
	} else {
		a.stage.GoTo(0, a.options.Step-1)
	}
	return a.pool.Take()
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseClickMsg, tea.MouseMotionMsg, tea.MouseWheelMsg:
		a.accept(msg)
	case work.Report:
		msg()
		a.arrange()
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
		a.arrange()
	case tea.ColorProfileMsg:
		a.theme.Profile = msg.Profile
		a.palette = a.theme.Palette()
	case tea.BackgroundColorMsg:
		a.theme.Background, a.theme.Dark = msg.Color, msg.IsDark()
		a.palette = a.theme.Palette()
	case tea.ModeReportMsg:
		if msg.Mode == ansi.ModeUnicodeCore && (msg.Value.IsSet() || msg.Value == ansi.ModeReset) {
			a.canvas.Method = ansi.GraphemeWidth // as the renderer now measures
			a.arrange()
		}
	}
	a.takeInput()
	if !a.stage.Job.Running() {
		a.stage.AskAhead(a.panes.Inspector != view.NoInspector)
	}
	return a, a.pool.Take()
}

func (a *app) tooSmall() bool { return a.width < view.MinWidth || a.height < view.MinHeight }

// arrange lays everything out after a change, for the next input and the next frame.
func (a *app) arrange() {
	layout := a.panes.arrange(a.canvas.Window(max(a.width, view.MinWidth), max(a.height, view.MinHeight)))
	screens, _ := a.screens.Visible()
	for _, screen := range screens {
		screen.Fit(layout.Body, layout.Footer)
	}
	some, always := a.hints()
	a.footer.fit(a.keys, some, always, layout.Footer.Inset(1, 0))
}

func (a *app) hints() (some, always []dialog.Hint) {
	if front := a.screens.Front(); front != nil {
		return front.Hints(), nil
	}
	return a.panes.hints(), []dialog.Hint{{Action: "help", Message: "hint.help"}, {Action: "quit", Message: "hint.quit"}}
}

func (a *app) View() tea.View {
	if a.stage.Job.Running() && a.stage.Job.Ticks() == 0 && a.frame.Content != "" {
		return a.frame // a quick job shows only its result
	}
	a.frame = tea.View{AltScreen: true}
	if a.mouse {
		a.frame.MouseMode = tea.MouseModeCellMotion
	}
	if window := a.canvas.Reset(a.width, a.height); a.tooSmall() {
		window.Paragraph(0, words.Say("screen.too-small",
			words.N(a.width), words.N(a.height), words.N(view.MinWidth), words.N(view.MinHeight)), view.PlainText)
	} else {
		a.frame.Cursor = a.draw(a.panes.layout)
	}
	a.frame.Content = a.canvas.Render(&a.palette)
	return a.frame
}

func (a *app) draw(layout *view.Layout) (cursor *tea.Cursor) {
	editor := a.screens.Editor()
	layout.DrawHeader(editor != nil && editor.Changed)
	screens, panes := a.screens.Visible()
	if panes {
		layout.Draw()
	}
	if len(screens) > 0 || !layout.TakesFooter() {
		a.footer.draw(a.stage)
	}
	for _, screen := range screens {
		cursor = screen.Draw()
	}
	return cursor
}

// back closes the screen in front, or with none open, undoes one thing that was asked for.
func (a *app) back() {
	switch {
	case a.screens.Front() != nil:
		a.shelf.takeEdits()
		if a.screens.Close(); a.screens.Front() == nil {
			a.stage.RunEdits()
		}
	case a.panes.Playing > 0, a.stage.Remark != "":
		a.player.pause()
		a.stage.Remark = ""
	default:
		a.panes.back()
	}
}

func (a *app) toggleMouse() {
	if a.mouse = !a.mouse; a.mouse {
		a.stage.Notice = words.Say("notice.mouse-on")
	} else {
		a.stage.Notice = words.Say("notice.mouse-off")
	}
}

// nextLanguage changes the language, and drops or renews whatever was worded in the old one.
func (a *app) nextLanguage() {
	words.UseNext()
	a.footer, a.stage.Remark = footer{}, ""
	a.stage.Notice = words.Say("notice.language")
	for _, p := range a.shelf.programs {
		if p.Preset != nil && p.Preset.Path == "" {
			*p.Preset, _ = presets.Find(p.Preset.Name)
		}
	}
}
