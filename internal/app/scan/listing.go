package scan

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"

	"cursus/internal/parallel"
)

// ReadDir implements fs.ReadDirFS.
func (f *FS) ReadDir(dir string) (entries []fs.DirEntry, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.note(dir, nil, nil)
	entries, listed := f.listings[dir]
	if !listed {
		if entries, err = onDisk(f.dir, dir, fs.ReadDir); err != nil {
			return entries, err
		}
		f.noteListing(dir, entries, nil)
	}
	return slices.Clone(entries), nil
}

// listAgain reads the folders all at once, since most of a scan is the system's look at each file.
func (f *FS) listAgain(before map[string]state) {
	dirs := slices.Collect(maps.Keys(f.listings))
	entries, errs := make([][]fs.DirEntry, len(dirs)), make([]error, len(dirs))
	_ = parallel.Each(context.Background(), dirs, func(i int, dir string) error {
		entries[i], errs[i] = onDisk(f.dir, dir, fs.ReadDir)
		return nil // the pipeline meets the same errors, and reports them
	})
	clear(f.listings)
	for i, dir := range dirs {
		if errs[i] == nil {
			f.noteListing(dir, entries[i], before)
		}
	}
}

// scratchName matches what vim, Emacs, JetBrains, Kate, GNOME and Finder leave beside a file.
var scratchName = regexp.MustCompile(`^(\..*\.sw[a-px]|.*~|4913|\.#.*|#.*#|.*___jb_\w+___|.*\.(kate-swp|crswap)|\.goutputstream-.*|\.DS_Store)$`)

func (f *FS) noteListing(dir string, entries []fs.DirEntry, before map[string]state) {
	f.listings[dir] = entries
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if _, known := before[name]; known || !scratchName.MatchString(entry.Name()) { // the pattern is slow
			info, _ := entry.Info()
			f.note(name, info, before)
		}
	}
}
