package preview

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"cursus/internal/config"
)

const (
	// A save is several events, and a checkout thousands: a run waits for a lull, but not for ever.
	lull    = 15 * time.Millisecond
	maxWait = 500 * time.Millisecond

	pollEvery = 300 * time.Millisecond
	// Even with events, some changes give none: midnight, a link's target, the published sitemap.
	sweepEvery = 2 * time.Second
)

// watcher decides when the builder should look at the disk, without waiting for a request.
type watcher struct {
	dir     string
	builder *builder
	poll    bool
	sweep   time.Duration
}

// run lasts until ctx ends.
func (w *watcher) run(ctx context.Context) {
	if !w.poll {
		if err := w.follow(ctx); err != nil {
			w.builder.terminal.say("The system cannot report changes (%v), so the preview looks for them, as with --poll.", err)
		}
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollEvery):
			w.builder.refresh()
		}
	}
}

// follow acts on the system's events until ctx ends, or the system will watch no more.
func (w *watcher) follow(ctx context.Context) error {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer notifier.Close()
	wake := make(chan struct{}, 1)
	go w.relay(notifier.Events, notifier.Errors, wake)
	for {
		w.builder.refresh()
		grown, err := w.watchFolders(notifier)
		if err != nil {
			return err
		}
		if grown { // a file may have landed in a new folder before its watch
			nudge(wake)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(w.sweep):
		case <-wake:
			awaitLull(wake)
		}
	}
}

// relay keeps the system's queue empty while a run is under way. It ends when the notifier closes.
func (w *watcher) relay(events <-chan fsnotify.Event, failures <-chan error, wake chan<- struct{}) {
	for {
		select {
		case event, open := <-events:
			if !open {
				return
			}
			name, _ := filepath.Rel(w.dir, event.Name) // every watch is below dir
			if name = filepath.ToSlash(name); !concernsSite(name) {
				continue
			}
			if event.Op != fsnotify.Chmod { // which indexers and virus scanners cause all the time
				w.builder.touched.add(name)
			}
		case _, open := <-failures:
			if !open {
				return
			}
			w.builder.touched.add(".") // after an overflow, anything may have changed
		}
		nudge(wake)
	}
}

func nudge(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default: // one is waiting already
	}
}

func awaitLull(wake <-chan struct{}) {
	for limit := time.After(maxWait); ; {
		select {
		case <-wake:
		case <-time.After(lull):
			return
		case <-limit:
			return
		}
	}
}

func concernsSite(name string) bool {
	if path.Dir(name) == "." {
		return name == config.FileName || slices.Contains(sourceFolders, name)
	}
	return !scratchName.MatchString(path.Base(name))
}

// watchFolders watches each folder that the builder has seen, and reports whether one is new.
// A watch is not recursive, and that of a file would be lost at its first rename-save.
func (w *watcher) watchFolders(notifier *fsnotify.Watcher) (grown bool, err error) {
	watched := map[string]bool{w.dir: false}
	for _, folder := range w.builder.folders() {
		watched[filepath.Join(w.dir, folder)] = false
	}
	// Stale names go first: a renamed folder keeps its watch, which the new name would otherwise share.
	for _, dir := range notifier.WatchList() {
		if _, wanted := watched[dir]; wanted {
			watched[dir] = true
		} else {
			_ = notifier.Remove(dir) // it may have gone by itself
		}
	}
	for dir := range watched {
		// Also if the name is watched already, as it may be another folder's by now.
		err := notifier.Add(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR) {
			return false, err
		}
	}
	// Not every Add shows here: two links to one folder share a watch.
	return slices.ContainsFunc(notifier.WatchList(), func(dir string) bool { return !watched[dir] }), nil
}
