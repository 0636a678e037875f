package include

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Module returns the files that Terraform reads together with this one, itself included.
func (l *Library) Module(code *Code) (files []*Code) {
	dir := path.Dir(code.Source.Path)
	if !isConfiguration(code.Source.Path) {
		return []*Code{code}
	}
	for _, base := range slices.Sorted(maps.Keys(l.list(dir))) {
		if isConfiguration(base) && !isClutter(base) {
			if sibling, _ := l.read(path.Join(dir, l.list(dir)[base].Name())); sibling != nil {
				files = append(files, sibling)
			}
		}
	}
	if !slices.Contains(files, code) {
		files = append(files, code)
	}
	return files
}

func isConfiguration(name string) bool {
	extension := path.Ext(strings.TrimSuffix(name, ".json"))
	return extension == ".tf" || extension == ".tofu"
}
