package words

import "golang.org/x/sys/windows"

// systemLanguages gives the display languages of Windows, which sets no locale variable.
func systemLanguages() []string {
	names, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // with none, it is English
	return names
}
