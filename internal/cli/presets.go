package cli

import (
	"github.com/spf13/cobra"

	"github.com/evtui/evtui/presets"
)

func (a *app) presetsCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "presets [NAME]",
		Short:             "usage.presets.short",
		Example:           "  evtui presets\n  evtui presets two-timers",
		Args:              atMost(1),
		ValidArgsFunction: completePresets,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				a.listLessons(presets.All())
				return nil
			}
			preset, err := findPreset(args[0])
			if err == nil {
				a.line("%s", preset.Title)
				a.printSource(preset.Source)
				a.line("%s", preset.Question)
				a.line("%s", preset.Lesson)
			}
			return err
		},
	}
}

func (a *app) listLessons(course []presets.Preset) {
	width, chapter := 0, ""
	for _, preset := range course {
		width = max(width, len(preset.Name))
	}
	for _, preset := range course {
		if preset.Chapter != chapter {
			if chapter != "" {
				a.line("")
			}
			chapter = preset.Chapter
			a.line("%s", chapter)
		}
		a.line("  %-*s  %s", width, preset.Name, preset.Title)
	}
}

func findPreset(name string) (presets.Preset, error) {
	preset, found := presets.Find(name)
	if !found {
		return preset, unknown("cli.unknown.preset", name, presetNames())
	}
	return preset, nil
}

func presetNames() (names []string) {
	for _, preset := range presets.All() {
		names = append(names, preset.Name)
	}
	return names
}
