package preview

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func TestFollowsEvents(t *testing.T)    { followChanges(newDesk(t).watch()) }
func TestFollowsByPolling(t *testing.T) { followChanges(newDesk(t).watch(polling)) }

func followChanges(d *desk) {
	for _, words := range []string{"saved once", "saved twice"} {
		d.saveAside(oneFile, words)
		d.awaitFile("bases/one/index.html", words)
	}
	d.write("content/fr/a/b/c/deep.md", "in new folders")
	d.awaitFile("a/b/c/deep/index.html", "in new folders")
	d.rename("content/fr/a", "content/fr/z")
	d.awaitFile("a/b/c/deep/index.html", "")
	d.write("content/fr/z/b/c/deep.md", "after a rename")
	d.awaitFile("z/b/c/deep/index.html", "after a rename")
	d.remove("content/fr/z")
	for _, words := range []string{"made again", "and edited"} {
		d.write("content/fr/z/b/c/deep.md", words)
		d.awaitFile("z/b/c/deep/index.html", words)
	}
	d.write("static/new.txt", "static")
	d.awaitFile("new.txt", "static")
	d.write("templates/layouts/partials/head.html", "<!-- -->own head")
	d.awaitFile("index.html", "own head")
	d.saveAside("config.toml", strings.Replace(settings, "Course", "Renamed", 1))
	d.awaitFile("index.html", "Renamed")
	for i := range 300 {
		d.write(fmt.Sprintf("content/fr/many/m%d/l%d.md", i/10, i), "one of many")
	}
	d.await("300 more lessons", func() bool { return len(d.builder.latest().result.Inventory.Lessons) == 303 })
	d.remove("content/fr/many")
	d.awaitFile("many/index.html", "")
}

func TestScanIgnoresScratchFiles(t *testing.T) {
	d := newDesk(t)
	before, _ := scan(os.DirFS(d.dir), nil, listing{})
	for _, name := range []string{".one.md.swp", ".one.md.swx", "one.md~", "4913", ".#one.md", "#one.md#", "one.md___jb_tmp___", ".DS_Store"} {
		d.write("content/fr/bases/"+name, "scratch")
		if concernsSite("content/fr/bases/" + name) {
			t.Errorf("an event on %s starts a run", name)
		}
	}
	d.write("dist/index.html", "output")
	if _, changed := scan(os.DirFS(d.dir), nil, before); changed {
		t.Error("scratch files count as a change")
	}
}

// disguise saves a file so that neither its size nor its time shows it.
func (d *desk) disguise(name, text string, modified time.Time) {
	d.write(name, text)
	d.must(os.Chtimes(d.path(name), modified, modified))
}

func TestTwoSavesInOneTickOfTheClock(t *testing.T) {
	d := newDesk(t).watch(polling)
	tick := time.Now().Add(time.Hour) // stays recent, however slow the test
	for _, words := range []string{"save 1", "save 2"} {
		d.disguise(oneFile, words, tick)
		d.expect(oneURL, 200, words)
	}
}

func TestEventsOutweighSizesAndTimes(t *testing.T) {
	d := newDesk(t)
	old := time.Now().Add(-time.Hour)
	d.disguise(oneFile, "save 1", old)
	d.watch(polling)
	events, failures, wake := make(chan fsnotify.Event), make(chan error), make(chan struct{}, 1)
	defer close(events)
	go d.watcher.relay(events, failures, wake)
	for i, tell := range []func(){
		func() { events <- fsnotify.Event{Name: d.path(oneFile), Op: fsnotify.Write} },
		func() { events <- fsnotify.Event{Name: d.path("content/fr"), Op: fsnotify.Create} },
		func() { failures <- fsnotify.ErrEventOverflow },
	} {
		words := fmt.Sprint("save ", i+2)
		d.disguise(oneFile, words, old)
		tell()
		<-wake
		d.expect(oneURL, 200, words)
	}
}

func TestReadsOnlyChangedPages(t *testing.T) {
	d := newDesk(t)
	old := time.Now().Add(-time.Hour)
	d.disguise(twoFile, "as read", old)
	d.watch(func(p *Preview) {
		polling(p)
		d.disguise(twoFile, "unknown", old)
	})
	d.write(oneFile, "edited")
	d.expect(oneURL, 200, "edited")
	d.expect(twoURL, 200, "as read")
}

func TestSweepsForWhatGivesNoEvent(t *testing.T) {
	d := newDesk(t)
	d.write("config.toml", "timezone = \"Europe/Paris\"\n"+settings)
	d.write(oneFile, "+++\ndate = 2200-01-02\n+++\n")
	d.write("shared/linked.md", "before")
	if err := os.Symlink("../../../shared/linked.md", d.path("content/fr/bases/linked.md")); err != nil {
		t.Skip(err)
	}
	var minutes atomic.Int64
	d.watch(func(p *Preview) {
		p.watcher.sweep = 10 * time.Millisecond
		p.builder.now = func() time.Time { return time.Date(2200, 1, 1, 22, 59+int(minutes.Load()), 0, 0, time.UTC) }
	})
	d.write("shared/linked.md", "behind a link")
	d.awaitFile("bases/linked/index.html", "behind a link")
	d.expect(oneURL, 200, `class="held"`)
	minutes.Add(1) // midnight in Paris
	d.awaitFile("sitemap.xml", "bases/one/")
}

func TestANewAssetIsServedBeforeAnyPage(t *testing.T) {
	d := newDesk(t).watch(polling)
	d.write("templates/assets/css/own.css", ".my-own-rule{}")
	base, files := d.coldBuild()
	for name := range files {
		if strings.HasSuffix(name, "site.css") {
			d.expect(base.Href(name), 200, "my-own-rule")
			return
		}
	}
	t.Fatal("the site has no style sheet")
}

func TestAFileMovedOverItsLookalike(t *testing.T) {
	d, yesterday := newDesk(t), time.Now().AddDate(0, 0, -1)
	d.disguise(oneFile, "save 1", yesterday)
	d.disguise("content/fr/bases/one.new", "save 2", yesterday)
	d.watch(polling).rename("content/fr/bases/one.new", oneFile)
	d.expect(oneURL, 200, "save 2")
}
