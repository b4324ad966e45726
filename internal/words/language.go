package words

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
)

// Languages lists the languages by their tags, which are the names of their folders.
func Languages() (tags []string) {
	folders, _ := fs.ReadDir(files, ".") // the root of an embed.FS always exists
	for _, folder := range folders {
		tags = append(tags, folder.Name())
	}
	return tags
}

// Language is the tag of the language in use.
func Language() string { return current().folder }

// Use chooses the language, by a tag or a locale's name: zh, zh-CN or zh_CN.UTF-8. Until then it is English.
func Use(name string) error {
	tag, found := nearest(name, Languages())
	if !found {
		var tags []model.Arg
		for _, tag := range Languages() {
			tags = append(tags, S(tag))
		}
		return Error("language.unknown", Quote(name), List(tags...))
	}
	inUse.Store(newCatalogue(files, tag))
	return nil
}

// UseNext changes to the next language, and after the last to the first.
func UseNext() {
	tags := Languages()
	inUse.Store(newCatalogue(files, tags[(slices.Index(tags, Language())+1)%len(tags)]))
}

// UseLocale chooses the first of the person's languages that evtui has, or else English.
func UseLocale() {
	for _, name := range preferred(os.Getenv, systemLanguages) {
		if tag, found := nearest(name, Languages()); found {
			inUse.Store(newCatalogue(files, tag))
			return
		}
	}
}

// preferred lists the person's languages, best first, in gettext's order. The C locale has none. Nor has
// one whose terminal cannot show UTF-8, such as zh_CN.GBK.
func preferred(getenv func(string) string, system func() []string) []string {
	listed := strings.Split(getenv("LANGUAGE"), ":")
	for _, variable := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		locale, _, _ := strings.Cut(getenv(variable), "@")
		name, charset, _ := strings.Cut(locale, ".")
		switch {
		case locale == "":
		case name == "C", name == "POSIX", !slices.Contains([]string{"", "utf8", "utf-8"}, strings.ToLower(charset)):
			return nil
		default:
			return append(listed, name)
		}
	}
	return append(listed, system()...)
}

// nearest finds the tag that is the longest start of a name.
func nearest(name string, tags []string) (best string, found bool) {
	name, _, _ = strings.Cut(name, ".")
	name = strings.ToLower(strings.ReplaceAll(name, "_", "-")) + "-"
	for _, tag := range tags {
		if strings.HasPrefix(name, strings.ToLower(tag)+"-") && len(tag) > len(best) {
			best = tag
		}
	}
	return best, best != ""
}
