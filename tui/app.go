package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/internal/orders"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/canvas"
)

// app is the Bubble Tea model.
type app struct {
	ctx     context.Context
	cancel  context.CancelFunc
	options Options
	keys    []keyGroup

	// What is on show.
	program  *program
	shelf    []*program // the person's own programs and edited presets, the current one included
	because  string     // why the runtime was chosen
	dropped  string     // the runtime that last left the split view
	stage    *stage
	searches [2]later[searchKey, orders.Result] // for each side
	unwatch  context.CancelFunc                 // ends the watch on the program's file

	// How it is shown.
	screen    screen // in front of the panes, or nil
	focus     focus
	source    sourcePane
	inspector inspector
	timeline  bool
	player    player
	mouse     bool
	query     string // the last search
	notice    string // a short answer to the last key, in the footer
	remark    string // a longer one, above the explanation until the next move

	// Work in the background.
	job      *job
	typed    []tea.Msg // input that waits for the job
	commands []tea.Cmd // to be returned from Update
	working  int       // pieces of work that have not reported back

	// The terminal, and the last frame drawn on it.
	width, height  int
	theme          theme
	canvas         canvas.Canvas
	explanationCut bool
	regions        []region
	view           tea.View
}

func newApp(ctx context.Context, options Options) (*app, error) {
	ctx, cancel := context.WithCancel(ctx)
	a := &app{
		ctx: ctx, cancel: cancel, options: options, keys: keyTable(), because: options.Because,
		mouse: !options.NoMouse, player: player{speed: defaultSpeed},
	}
	a.theme.resolve()
	a.focus.reset()
	a.program = newProgram(options.Input.Program)
	if preset, found := presets.Find(options.Preset); found {
		a.program.preset = &preset
	}
	inputs := a.inputsFor(options.Runtimes)
	inputs[0].Choices, inputs[0].Clicks = options.Input.Choices, options.Input.Clicks
	var err error
	a.stage, err = newStage(ctx, inputs)
	return a, err
}

// close ends all work in the background.
func (a *app) close() {
	a.cancel()
	a.stage.close()
}

// inputsFor gives the usual run of the current program on each runtime.
func (a *app) inputsFor(runtimes []string) (inputs []scheduler.Input) {
	for _, name := range runtimes {
		in := a.options.Input
		in.Program, in.Runtime, in.Choices, in.Clicks = a.program.Program(), name, nil, nil
		in.Breakpoints = a.program.breakpoints
		inputs = append(inputs, in)
	}
	return inputs
}

func (a *app) Init() tea.Cmd {
	a.adopt(a.program)
	a.command(tea.RequestBackgroundColor)
	if a.options.Quiz {
		a.openQuiz()
	} else {
		a.travel(toStep(0, a.options.Step-1))
	}
	return a.takeCommands()
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseClickMsg, tea.MouseMotionMsg, tea.MouseWheelMsg:
		a.accept(msg)
	case report:
		msg()
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.ColorProfileMsg:
		a.theme.profile = msg.Profile
		a.theme.resolve()
	case tea.BackgroundColorMsg:
		a.theme.background, a.theme.dark = msg.Color, msg.IsDark()
		a.theme.resolve()
	case tea.ModeReportMsg:
		if msg.Mode == ansi.ModeUnicodeCore && (msg.Value.IsSet() || msg.Value == ansi.ModeReset) {
			a.canvas.Method = ansi.GraphemeWidth // as the renderer now measures
		}
	}
	a.takeInput()
	if a.job == nil {
		a.askAhead()
	}
	return a, a.takeCommands()
}

// accept puts input in line. A key that stops or quits goes ahead of the keys that wait.
func (a *app) accept(msg tea.Msg) {
	pressed := ""
	if key, isKey := msg.(tea.KeyPressMsg); isKey {
		pressed = key.String()
	}
	tooSmall := a.width > 0 && (a.width < minWidth || a.height < minHeight)
	_, typing := a.screen.(typist)
	switch {
	case pressed == "ctrl+c", pressed == "q" && tooSmall:
		a.typed = nil
		a.quitNow()
		return
	case tooSmall:
		return
	case (pressed == "esc" || pressed == "q") && a.job != nil && !typing:
		a.typed = nil
		a.job.stop()
	}
	a.typed = append(a.typed, msg)
}

// takeInput acts on input in the order it came. Each key sees the result of the one before, so it
// waits for a job, and stops one that is taking long.
func (a *app) takeInput() {
	for len(a.typed) > 0 && a.job == nil {
		msg := a.typed[0]
		a.typed = a.typed[1:]
		switch msg := msg.(type) {
		case tea.KeyPressMsg:
			a.press(msg)
		case tea.PasteMsg:
			a.paste(msg.Content)
		case tea.MouseMsg:
			a.View() // the input before this may have moved things
			a.point(msg)
		}
	}
	if len(a.typed) > 0 {
		a.job.hurry()
	}
}

// askAhead starts the background work for whatever the panes show, unless it is done or under way.
func (a *app) askAhead() {
	s := a.stage
	s.askForSteps(a)
	if !s.ready() {
		return
	}
	s.askForDifference(a)
	for side, r := range s.runs {
		r.askForNotes(a)
		if r.over() {
			a.askForOrders(side)
		}
		if a.timeline {
			r.askForLanes(a, a.timelineColumns())
		}
	}
	if a.inspector != noInspector {
		a.askForInspection()
	}
}

func (a *app) View() tea.View {
	if a.job != nil && !a.job.visible() && a.view.Content != "" {
		return a.view // a quick job shows only its result
	}
	a.view = tea.View{AltScreen: true}
	if a.mouse {
		a.view.MouseMode = tea.MouseModeCellMotion
	}
	a.regions = a.regions[:0]
	a.draw(a.canvas.Reset(a.width, a.height))
	a.view.Content = a.canvas.Render(&a.theme.palette)
	return a.view
}
