// Package render turns a Site and a theme into files, each made when it is asked for.
package render

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"cursus/internal/config"
	"cursus/internal/emit/host"
	"cursus/internal/emit/theme"
	"cursus/internal/progress"
	"cursus/internal/seo"
	"cursus/internal/site"
)

// Files is the output of a site, by path with no leading slash. It is safe for concurrent use.
type Files struct {
	makers map[string]maker
	// The names of a search index's files are only known once it is built.
	indexes map[string]index // by folder
}

type index struct {
	build func() map[string][]byte
	kept  func() map[string][]byte // for Get; a build has no use for it once it is written
}

type maker func() ([]byte, error)

func fixed(data []byte) maker { return func() ([]byte, error) { return data, nil } }

// renderer holds what the makers share. Nothing in it changes once New returns.
type renderer struct {
	*Files
	site    *site.Site
	theme   *theme.Theme
	sources fs.FS
	policy  string // the Content-Security-Policy's <meta>, where the host takes no headers

	sites   map[*site.Language]*Site
	entries map[*site.Page]*Entry
	maps    map[*site.Series]*Series
	cards   map[*site.Page]string // the site path of a series' or a language's social image, by hub
	sizes   map[*site.Asset]func() string
}

// New lists a site's files. sources is the site's folder, which static files are read from.
func New(s *site.Site, t *theme.Theme, sources fs.FS) *Files {
	r := &renderer{
		Files: &Files{makers: map[string]maker{}, indexes: map[string]index{}},
		site:  s, theme: t, sources: sources, policy: policyTag(s.Config),
		sites: map[*site.Language]*Site{}, entries: map[*site.Page]*Entry{}, maps: map[*site.Series]*Series{},
		cards: map[*site.Page]string{}, sizes: map[*site.Asset]func() string{},
	}
	r.describe()
	for name, data := range t.Assets {
		r.add(t.AssetRoot+name, fixed(data))
	}
	for _, language := range s.Languages {
		r.addLanguage(language)
	}
	r.add("/404.html", r.notFoundPage)
	r.add("/sitemap.xml", func() ([]byte, error) { return seo.Sitemap(s) })
	if s.Config.Base.Path == "/" { // crawlers look nowhere else
		r.add("/robots.txt", fixed(seo.Robots(s)))
	}
	for _, file := range s.Files {
		r.add(file.Path, func() ([]byte, error) { return fs.ReadFile(sources, file.Source) })
		r.sizes[file] = sync.OnceValue(func() string { return sizeAttributes(sources, file.Source) })
	}
	own := func(name string) []byte {
		data, _ := fs.ReadFile(sources, config.StaticDir+"/"+name) // most sites have none
		return data
	}
	for name, data := range host.Files(s.Config, seo.Redirects(s), own) {
		r.add("/"+name, fixed(data))
	}
	return r.Files
}

func (f *Files) add(sitePath string, m maker) {
	if strings.HasSuffix(sitePath, "/") {
		sitePath += "index.html"
	}
	f.makers[sitePath[1:]] = m
}

func (r *renderer) addLanguage(language *site.Language) {
	for _, p := range language.Pages {
		r.add(p.Path, func() ([]byte, error) { return r.page(p) })
		for _, alias := range p.Aliases {
			r.add(alias, func() ([]byte, error) {
				text, err := r.sites[language].T("redirect")
				return seo.RedirectPage(r.site, p, text), err
			})
		}
		if p.LabPath() != "" {
			r.add(p.LabPath(), p.Lab.Zip)
		}
	}
	r.addCard(language.Home)
	for _, series := range language.Series {
		r.addCard(series.Hub)
		r.add(series.PrintPath(), func() ([]byte, error) { return r.printPage(series) })
	}
	if len(language.Glossary) > 0 {
		r.add(language.GlossaryPath(), func() ([]byte, error) { return r.glossaryPage(language) })
	}
	r.add(language.FeedPath(), func() ([]byte, error) { return seo.Feed(r.site, language) })
	r.add(language.SearchPath(), func() ([]byte, error) { return r.searchPage(language) })
	build := func() map[string][]byte { return r.searchIndex(language) }
	r.indexes[language.SearchPath()[1:]] = index{build, sync.OnceValue(build)}
}

// Has reports whether the site has a file, the search indexes aside.
func (f *Files) Has(path string) bool { return f.makers[path] != nil }

// Get makes one file. The error is fs.ErrNotExist if the site has no such file.
func (f *Files) Get(path string) ([]byte, error) {
	if m, ok := f.makers[path]; ok {
		return m()
	}
	for folder, index := range f.indexes {
		if name, ok := strings.CutPrefix(path, folder); ok && !strings.HasSuffix(name, ".html") && index.kept()[name] != nil {
			return index.kept()[name], nil
		}
	}
	return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
}

// Each makes every file, on all cores, and hands it to put. It stops at the first error.
func (f *Files) Each(ctx context.Context, put func(path string, data []byte) error, bar *progress.Bar) error {
	// In this order the indexes, which take much memory, are seldom built at the same time.
	jobs := slices.AppendSeq(slices.Collect(maps.Keys(f.makers)), maps.Keys(f.indexes))
	slices.Sort(jobs)
	bar.Grow(len(jobs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, job := range jobs {
		group.Go(func() error {
			defer bar.Add(1)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return f.do(job, put)
		})
	}
	return group.Wait()
}

// do puts a file, or the files of an index.
func (f *Files) do(job string, put func(path string, data []byte) error) error {
	if m, isFile := f.makers[job]; isFile {
		data, err := m()
		if err != nil {
			return err
		}
		return put(job, data)
	}
	for name, data := range f.indexes[job].build() {
		if err := put(job+name, data); err != nil {
			return err
		}
	}
	return nil
}
