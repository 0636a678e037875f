// Package theme lays a site's templates/ over the embedded theme, file by file.
package theme

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cursus/internal/config"
	"cursus/internal/parse/content"
	"cursus/internal/source"
	"cursus/templates"
)

// Theme is layouts, assets and UI strings, ready for concurrent use.
type Theme struct {
	Assets    map[string][]byte // by path below AssetRoot
	AssetRoot string            // a site path that changes with any asset
	layouts   *template.Template
	sources   map[string]*source.File // of the layouts
	strings   map[string]Strings      // by language

	inputs [sha256.Size]byte // a hash of the site's own files
	err    error
}

// layer is the files of one templates/ folder, by path below it.
type layer map[string][]byte

// Load reads the theme of the site at the root of fsys, or returns previous if that has not changed.
// Where a file of the site's has a mistake, it returns the error and a theme that does without that file.
func Load(fsys fs.FS, previous *Theme) (*Theme, error) {
	own, err := readLayer(fsys, config.TemplatesDir)
	if err != nil {
		return nil, err
	}
	if previous != nil && previous.inputs == own.hash() {
		return previous, previous.err
	}
	return build(own)
}

// Default returns the embedded theme alone.
func Default() (*Theme, error) { return build(nil) }

func build(own layer) (*Theme, error) {
	embedded, err := readLayer(templates.FS, ".")
	if err != nil {
		return nil, err
	}
	t := &Theme{inputs: own.hash(), layouts: newTemplate(""), sources: map[string]*source.File{}, strings: map[string]Strings{}}
	t.err = errors.Join(t.addLayouts(embedded), t.addLayouts(own), t.addStrings(embedded), t.addStrings(own))
	t.addAssets(embedded, own)
	return t, t.err
}

func readLayer(fsys fs.FS, root string) (layer, error) {
	l := layer{}
	for _, part := range []string{"layouts", "assets", "i18n"} {
		dir := strings.TrimPrefix(root+"/"+part, "./")
		files, skipped, err := content.Walk(fsys, dir)
		if err != nil {
			return nil, err
		}
		if len(skipped) > 0 {
			return nil, config.Mistake{Finding: skipped[0].As("error")}
		}
		for _, file := range files {
			if strings.Contains(file.Name, "/.") || strings.HasSuffix(file.Name, "~") { // an editor's swap or backup
				continue
			}
			if l[strings.TrimPrefix(file.Name, root+"/")], err = fs.ReadFile(fsys, file.Path); err != nil {
				return nil, err
			}
		}
	}
	return l, nil
}

// names lists, in order, the files that start with prefix and end with suffix.
func (l layer) names(prefix, suffix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l)), func(name string) bool {
		return !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, suffix)
	})
}

func (l layer) hash() [sha256.Size]byte {
	h := sha256.New()
	for _, name := range l.names("", "") {
		fmt.Fprintln(h, name, len(l[name]))
		h.Write(l[name])
	}
	return [sha256.Size]byte(h.Sum(nil))
}

func (t *Theme) addLayouts(l layer) error {
	var mistakes []error
	for _, name := range l.names("layouts/", ".html") {
		file, err := config.ReadText(config.TemplatesDir+"/"+name, l[name])
		if err != nil {
			mistakes = append(mistakes, err)
			continue
		}
		// A first parse, on its own, keeps a broken file from displacing the embedded one.
		layout := strings.TrimPrefix(name, "layouts/")
		t.sources[layout] = file
		if _, err = newTemplate(layout).Parse(file.Text); err == nil {
			_, err = t.layouts.New(layout).Parse(file.Text)
		}
		mistakes = append(mistakes, t.located(err))
	}
	return errors.Join(mistakes...)
}

// Execute writes a layout, such as "lesson.html".
func (t *Theme) Execute(w io.Writer, layout string, data any) error {
	return t.located(t.layouts.ExecuteTemplate(w, layout, data))
}

var templateError = regexp.MustCompile(`(?s)^(?:html/)?template: ?([^:\s]+\.html)(?::(\d+))?(?::(\d+))?: (.*)$`)

// located turns the template package's error into one that names the file as an editor knows it.
func (t *Theme) located(err error) error {
	if err == nil {
		return nil
	}
	m := templateError.FindStringSubmatch(err.Error())
	if m == nil || t.sources[m[1]] == nil {
		return err
	}
	line, _ := strconv.Atoi(m[2]) // either may be absent
	column, _ := strconv.Atoi(m[3])
	start, _ := t.sources[m[1]].LineRange(line)
	return config.NewMistake(t.sources[m[1]], start+column, m[4], "mend the template; docs/theming.md lists the data that it gets")
}
