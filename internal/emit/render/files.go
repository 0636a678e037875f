// Package render turns a Site and a theme into files, each made when it is asked for.
package render

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"cursus/internal/check/schema"
	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/emit/host"
	"cursus/internal/emit/picture"
	"cursus/internal/emit/theme"
	"cursus/internal/parallel"
	"cursus/internal/parse/content"
	"cursus/internal/parse/lab"
	"cursus/internal/progress"
	"cursus/internal/seo"
	"cursus/internal/site"
)

// Files is the output of a site, by path with no leading slash. It is safe for concurrent use.
type Files struct {
	Allowances []host.Allowance // what some page needs of the Content-Security-Policy

	makers  map[string]maker
	batches map[string]batch // by folder
	sources fs.FS
	copies  map[string]string // the source of each file that is published as it is
}

type maker func(out *bytes.Buffer) error

func fixed(data []byte) func() ([]byte, error) { return func() ([]byte, error) { return data, nil } }

// renderer holds what the makers share. Only its caches change once New returns.
type renderer struct {
	*Files
	site    *site.Site
	theme   *theme.Theme
	schemas *schema.Catalog
	cache   picture.Cache
	policy  string // the Content-Security-Policy's <meta>, where the host takes no headers

	hasDiagram  map[*site.Page]bool
	diagramTags string // in place of policy

	sites    map[*site.Language]*Site
	entries  map[*site.Page]*Entry
	maps     map[*site.Series]*Series
	cards    map[*site.Page]string // the site path of a series' or a language's social image, by hub
	pictures map[*site.Asset]func() (*picture.Picture, error)

	typeLinks sync.Map // from a typeLink to its HTML
}

// New lists a site's files. sources is the site's folder, which static files are read from.
func New(s *site.Site, t *theme.Theme, schemas *schema.Catalog, sources fs.FS, cache picture.Cache) *Files {
	r := &renderer{
		Files: &Files{makers: map[string]maker{}, batches: map[string]batch{}, sources: sources, copies: map[string]string{}},
		site:  s, theme: t, schemas: schemas, cache: cache, policy: policyTag(s.Config), hasDiagram: map[*site.Page]bool{},
		sites: map[*site.Language]*Site{}, entries: map[*site.Page]*Entry{}, maps: map[*site.Series]*Series{},
		cards: map[*site.Page]string{}, pictures: map[*site.Asset]func() (*picture.Picture, error){},
	}
	r.describe()
	r.findDiagrams()
	for name, data := range t.Assets {
		r.add(t.AssetRoot+name, fixed(data))
	}
	for _, language := range s.Languages {
		r.addLanguage(language)
	}
	r.addView("/404.html", r.firstNotFoundPage)
	r.add("/sitemap.xml", func() ([]byte, error) { return seo.Sitemap(s) })
	if s.Config.Base.Path == "/" { // crawlers look nowhere else
		r.add("/robots.txt", fixed(seo.Robots(s)))
	}
	for _, file := range s.Files {
		if file.Archive != nil {
			r.add(file.Path, func() ([]byte, error) { return lab.Zip(file.Archive) })
			continue
		}
		r.add(file.Path, func() ([]byte, error) { return fs.ReadFile(sources, file.Source) })
		r.copies[file.Path[1:]] = file.Source
	}
	own := func(name string) []byte {
		data, _ := fs.ReadFile(sources, config.StaticDir+"/"+name) // most sites have none
		return data
	}
	for name, data := range host.Files(s.Config, seo.Redirects(s), own, r.Allowances...) {
		r.add("/"+name, fixed(data))
	}
	return r.Files
}

func (f *Files) add(sitePath string, content func() ([]byte, error)) {
	f.addMaker(sitePath, func(out *bytes.Buffer) error {
		data, err := content()
		out.Write(data)
		return err
	})
}

// addView adds a page, which the layout named after its kind writes.
func (r *renderer) addView(sitePath string, view func() (*View, error)) {
	r.addMaker(sitePath, func(out *bytes.Buffer) error {
		v, err := view()
		if err != nil {
			return err
		}
		return r.theme.Execute(out, v.Kind+".html", v)
	})
}

func (f *Files) addMaker(sitePath string, m maker) {
	if strings.HasSuffix(sitePath, "/") {
		sitePath += "index.html"
	}
	f.makers[sitePath[1:]] = m
	delete(f.copies, sitePath[1:])
}

func (r *renderer) addLanguage(language *site.Language) {
	r.addView(language.Root+"404.html", func() (*View, error) { return r.notFoundPage(language, r.sites[language]) })
	for _, p := range language.Pages {
		r.addView(p.Path, func() (*View, error) { return r.page(p) })
		r.addPictures(p)
		for _, alias := range p.Aliases {
			if !(host.Redirect{From: alias, To: p.Path}).NeedsPage(r.site.Config) {
				continue
			}
			r.add(alias, func() ([]byte, error) {
				text, err := r.sites[language].T("redirect")
				return seo.RedirectPage(r.site, p, text), err
			})
		}
		if p.LabPath() != "" {
			r.add(p.LabPath(), func() ([]byte, error) { return lab.Zip(p.Lab.Finished()) })
		}
		if p.LabStartPath() != "" {
			r.add(p.LabStartPath(), func() ([]byte, error) { return lab.Zip(p.Lab.Beginning()) })
		}
		if p.Kind == content.Exam && p.Bank().Own {
			r.add(p.Bank().Path, func() ([]byte, error) { return r.examBank(p) })
		}
	}
	r.addCard(language.Home)
	for _, series := range language.Series {
		r.addCard(series.Hub)
		r.addView(series.PrintPath(), func() (*View, error) { return r.printPage(series) })
		r.add(series.BankPath(), func() ([]byte, error) { return r.seriesBank(series) })
	}
	if len(language.Glossary) > 0 {
		r.addView(language.GlossaryPath(), func() (*View, error) { return r.glossaryPage(language) })
	}
	r.add(language.FeedPath(), func() ([]byte, error) { return seo.Feed(r.site, language) })
	r.addView(language.SearchPath(), func() (*View, error) { return r.searchPage(language) })
	r.addBatch(language.SearchPath(), func(_ *run, put putFunc) error { return r.searchIndex(language, put) })
}

// Has reports whether the site has a file, batches aside.
func (f *Files) Has(path string) bool { return f.makers[path] != nil }

// Source names, from the site's root, a file that is published as it is. It may be too large to Get.
func (f *Files) Source(path string) (name string, isCopy bool) {
	name, isCopy = f.copies[path]
	return name, isCopy
}

// Put receives a file of the output. Its content lasts only for the call.
type Put func(path string, content io.ReadSeeker) error

// Get makes one file. The error is fs.ErrNotExist if the site has no such file.
func (f *Files) Get(path string) ([]byte, error) {
	if m, ok := f.makers[path]; ok {
		var out bytes.Buffer
		err := m(&out)
		return out.Bytes(), err
	}
	return f.fromBatch(path)
}

// Each makes every file, on all cores, and hands it to put. It stops at the first error.
// A rehearsal scales no image, and puts each copy empty. The findings are about images.
func (f *Files) Each(ctx context.Context, put Put, rehearsal bool, bar *progress.Bar) ([]diag.Finding, error) {
	// In this order the search indexes, which take much memory, are seldom built at the same time.
	jobs := slices.AppendSeq(slices.Collect(maps.Keys(f.makers)), maps.Keys(f.batches))
	slices.Sort(jobs)
	bar.Grow(len(jobs))
	run := &run{ctx: ctx, rehearsal: rehearsal}
	err := parallel.Each(ctx, jobs, func(_ int, job string) error {
		defer bar.Add(1)
		return f.do(run, job, put)
	})
	return run.findings, err
}

// do puts a file, or the files of a batch.
func (f *Files) do(run *run, job string, put Put) error {
	if b, isBatch := f.batches[job]; isBatch {
		return b.write(run, func(name string, data []byte) error { return put(job+name, bytes.NewReader(data)) })
	}
	if source, isCopy := f.Source(job); isCopy {
		file, err := f.sources.Open(source)
		if err != nil {
			return err
		}
		defer file.Close()
		if stream, ok := file.(io.ReadSeeker); ok {
			return put(job, stream)
		}
	}
	out := borrowBuffer()
	defer buffers.Put(out)
	if err := f.makers[job](out); err != nil {
		return err
	}
	return put(job, bytes.NewReader(out.Bytes()))
}

// buffers spares the garbage collector a copy or two of every page.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func borrowBuffer() *bytes.Buffer {
	out := buffers.Get().(*bytes.Buffer)
	out.Reset()
	return out
}
