//go:build !windows

package words

// systemLanguages has nothing to add to the locale variables, which a terminal on macOS sets too.
func systemLanguages() []string { return nil }
