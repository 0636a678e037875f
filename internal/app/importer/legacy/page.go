package legacy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"cursus/internal/parse/content"
	"cursus/internal/source"
)

// Page is a page of the old site.
type Page struct {
	Origin string // its file in the Tree. A link that starts with / may name that or, if it has none, NewFile
	Lang   string
	Path   string   // of the new file, below its language's folder
	URLs   []string // the site paths that led to it, its own first, not escaped
	Body   string
	Hold   string // why it was not public

	Keys   Value          // what is left of its old front matter, which goes under params
	Front  map[string]any // its new front matter, by Cursus's keys
	Params map[string]any // more that goes under params
	Notes  []Note

	Added bool // a hub that had no file, made to carry a folder's title and place
}

// AddPage adds an empty page.
func (s *Site) AddPage(lang, name string) *Page {
	p := &Page{Lang: lang, Path: name, Front: map[string]any{}}
	s.Pages = append(s.Pages, p)
	return p
}

// NewFile is the page's path from the new site's folder.
func (p *Page) NewFile() string { return path.Join("content", p.Lang, p.Path) }

// Note records something in the page that needs a person.
func (p *Page) Note(cause Cause, detail string) { p.Notes = append(p.Notes, Note{cause, detail}) }

// HoldFor holds the page. The first reason given stays.
func (p *Page) HoldFor(reason string) { p.Hold = cmp.Or(p.Hold, reason) }

// Set gives a key of the new front matter its value, unless it has one or the value is "".
func (p *Page) Set(key string, value any) {
	if p.Front[key] == nil && value != "" {
		p.Front[key] = value
	}
}

// Text returns a key of the new front matter as text.
func (p *Page) Text(key string) string {
	if p.Front[key] == nil {
		return ""
	}
	return fmt.Sprint(p.Front[key])
}

// IsPublic reports whether the page is neither held nor scheduled.
func (s *Site) IsPublic(p *Page) bool { return p.Hold == "" && p.Text("date") <= s.Today }

// IsMarkdown reports whether a file's name is that of a page in Markdown or MDX.
func IsMarkdown(name string) bool {
	return content.IsPageName(name) || strings.EqualFold(path.Ext(name), ".mdx")
}

// IsIndex reports whether a page's name makes it stand for its folder.
func IsIndex(name string) bool {
	return slices.Contains([]string{"_index", "index", "readme"}, strings.ToLower(Stem(path.Base(name))))
}

// Route is a page's path as most tools make a URL of it: with no extension, and an index as its folder.
func Route(name string) string {
	if IsIndex(name) {
		return path.Join("/", path.Dir(name))
	}
	return path.Join("/", Stem(name))
}

var unreadFront = Cause{"Front matter cannot be read, so the page is held",
	"Its old front matter is shown as code at the top of the page. Move what you need of it, then lift the hold."}

// ReadPage adds the page of a file. name is its new path below its language's folder, with any extension.
func (s *Site) ReadPage(origin, lang, name string) (*Page, error) {
	file, err := s.Tree.Read(origin)
	if err != nil {
		return nil, err
	}
	p := s.AddPage(lang, Stem(name)+".md")
	p.Origin = origin
	if p.Keys, p.Body, err = SplitFront(file); err != nil {
		p.HoldFor("its front matter could not be read")
		p.Note(unreadFront, err.Error())
		p.Body = "~~~~text\n" + strings.TrimSpace(strings.TrimSuffix(file.Text, p.Body)) + "\n~~~~\n\n" + p.Body
	}
	return p, nil
}

var (
	frontOpening = Pattern(`\A\s*(---|\+\+\+)[ \t]*\n`)
	frontClosing = map[string]func() *regexp.Regexp{"---": Pattern(`(?m)^(?:---|\.\.\.)[ \t]*$`), "+++": Pattern(`(?m)^\+\+\+[ \t]*$`)}
	jsonOpening  = Pattern(`\A\s*\{\s*"`)
)

// SplitFront parts YAML, TOML or JSON front matter from the body. With an error, the body is what surely is one.
func SplitFront(file *source.File) (keys Value, body string, err error) {
	text := file.Text
	if jsonOpening().MatchString(text) {
		decoder := json.NewDecoder(strings.NewReader(text))
		var object json.RawMessage
		if err := decoder.Decode(&object); err != nil {
			return Value{}, "", fmt.Errorf("%s: %w", file.Path, err)
		}
		end := int(decoder.InputOffset())
		keys, err = parseTable(file, 0, end, false)
		return keys, text[end:], err
	}
	opening := frontOpening().FindStringSubmatch(text)
	if opening == nil {
		return Value{}, text, nil
	}
	start := len(opening[0])
	closing := frontClosing[opening[1]]().FindStringIndex(text[start:])
	if closing == nil {
		return Value{}, "", fmt.Errorf("%s: the front matter is never closed", file.Path)
	}
	keys, err = parseTable(file, start, start+closing[0], opening[1] == "+++")
	return keys, text[start+closing[1]:], err
}
