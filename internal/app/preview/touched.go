package preview

import (
	"path"
	"sync"
)

// touched collects what events have named. It may have changed though its size and time have not.
type touched struct {
	mu    sync.Mutex
	names names
}

// names is a set of files and folders, from the site's root.
type names map[string]bool

func (t *touched) add(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.names == nil {
		t.names = names{}
	}
	t.names[name] = true
}

// take returns the names so far, and starts afresh.
func (t *touched) take() (taken names) {
	t.mu.Lock()
	defer t.mu.Unlock()
	taken, t.names = t.names, nil
	return taken
}

// covers reports whether the set has a file, or a folder above it.
func (n names) covers(file string) bool {
	return n[file] || file != "." && n.covers(path.Dir(file))
}
