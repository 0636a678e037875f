package preview

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const settings = `title = "Course"
base_url = "https://course.example/cours/"
default_language = "fr"
host = "github"
[languages.fr]
[languages.en]
[lint.rules]
seo = "off"
translation-missing = "off"
`

const (
	oneFile, oneURL = "content/fr/bases/one.md", "/cours/bases/one/"
	twoFile, twoURL = "content/fr/bases/two.md", "/cours/bases/two/"
)

// tester is what testing.T, testing.B and rapid.T have in common.
type tester interface {
	Helper()
	Cleanup(func())
	Fatal(...any)
	Fatalf(string, ...any)
}

// desk is an editor's: a site, its preview and the terminal.
type desk struct {
	*Preview
	t        tester
	dir      string
	terminal lockedBuffer
	stop     func()
}

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// newDesk writes a site of two lessons, and opens no preview yet.
func newDesk(t tester) *desk {
	t.Helper()
	dir, err := os.MkdirTemp("", "preview")
	d := &desk{t: t, dir: dir}
	d.must(err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	d.write("config.toml", settings)
	d.write(oneFile, "# One\n\nFirst words.\n")
	d.write(twoFile, "# Two\n\nOther words.\n")
	return d
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// watch serves the site until the test ends. There is no sweep, which would hide a missed event.
func (d *desk) watch(adjust ...func(*Preview)) *desk {
	d.t.Helper()
	addr := "127.0.0.1:0"
	if d.Preview != nil { // started again
		addr = d.listener.Addr().String()
	}
	var err error
	d.Preview, err = Open(Options{Dir: d.dir, Addr: addr, Stdout: &d.terminal, Stderr: &d.terminal})
	d.must(err)
	d.watcher.sweep = time.Hour
	for _, f := range adjust {
		f(d.Preview)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- d.Serve(ctx) }()
	d.stop = sync.OnceFunc(func() {
		stop()
		d.must(<-done)
	})
	d.t.Cleanup(d.stop)
	return d
}

func polling(p *Preview) { p.watcher.poll = true }

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) write(name, text string) {
	d.t.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o666))
}

func (d *desk) rename(from, to string) {
	d.t.Helper()
	d.must(os.Rename(d.path(from), d.path(to)))
}

func (d *desk) remove(name string) {
	d.t.Helper()
	d.must(os.RemoveAll(d.path(name)))
}

// saveAside saves as JetBrains does, by way of two other names.
func (d *desk) saveAside(name, text string) {
	d.t.Helper()
	d.write(name+"___jb_tmp___", text)
	d.rename(name, name+"___jb_old___")
	d.rename(name+"___jb_tmp___", name)
	d.remove(name + "___jb_old___")
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (d *desk) get(path string, adjust ...func(*http.Request)) answer {
	d.t.Helper()
	request, err := http.NewRequest(http.MethodGet, d.address.origin+path, nil)
	d.must(err)
	for _, f := range adjust {
		f(request)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	d.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	d.must(err)
	return answer{response.StatusCode, response.Header, string(body)}
}

// expect asks once. Each of words must be in the answer or, if it starts with "!", must not.
func (d *desk) expect(path string, status int, words ...string) {
	d.t.Helper()
	got := d.get(path)
	if got.status != status {
		d.t.Fatalf("%s: status %d, want %d\n%s", path, got.status, status, got.body)
	}
	for _, word := range words {
		if text, unwanted := strings.CutPrefix(word, "!"); strings.Contains(got.body, text) == unwanted {
			d.t.Fatalf("%s: want %q in\n%s", path, word, got.body)
		}
	}
}

// await waits for a condition. The limit only ends a test that hangs.
func (d *desk) await(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s\n%s", what, &d.terminal)
		}
	}
}

// awaitFile waits, with no request to prompt it, until the output has a file with these words, or with none for "".
func (d *desk) awaitFile(name, words string) {
	d.t.Helper()
	d.await(name+" to have "+words, func() bool {
		data, _ := d.builder.latest().file(name)
		return (data == nil) == (words == "") && bytes.Contains(data, []byte(words))
	})
}
