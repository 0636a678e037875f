package preview

import (
	"hash/maphash"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"time"

	"cursus/internal/parse/content"
)

// sourceFolders are those that a site is built from.
var sourceFolders = []string{"content", "static", "templates"}

// scratchName matches what vim, Emacs, JetBrains, Kate, GNOME and Finder leave beside a file.
var scratchName = regexp.MustCompile(`^(\..*\.sw[a-px]|.*~|4913|\.#.*|#.*#|.*___jb_\w+___|.*\.(kate-swp|crswap)|\.goutputstream-.*|\.DS_Store)$`)

// clockGrain is the coarsest step of a file's time, FAT's. Within it, a second save may leave the time as it was.
const clockGrain = 2 * time.Second

// listing is how the sources stood at one moment.
type listing struct {
	files   map[string]stamp
	folders []string
}

type stamp struct {
	fs.FileInfo
	recent bool   // too much so for its time to be trusted
	sum    uint64 // of its bytes, if it is recent or was in the listing before
}

// matches reports whether a later stamp shows the same bytes.
func (s stamp) matches(later stamp) bool {
	// SameFile tells a file from one of the same size and time that was moved over it.
	return os.SameFile(s.FileInfo, later.FileInfo) && s.Size() == later.Size() && s.ModTime().Equal(later.ModTime()) &&
		s.Mode() == later.Mode() && (!s.recent || s.sum == later.sum)
}

var seed = maphash.MakeSeed()

// scan lists the source folders and the single files, and reports whether they differ from before.
func scan(sources fs.FS, singles []string, before listing) (after listing, changed bool) {
	began := time.Now()
	s := &scanner{FS: sources, infos: make(map[string]fs.FileInfo, len(before.files))}
	// The pipeline meets the same errors, and reports them.
	for _, folder := range sourceFolders {
		_, _, _ = content.Walk(s, folder)
	}
	for _, name := range singles {
		_, _ = s.Stat(name)
	}
	after = listing{make(map[string]stamp, len(s.infos)), s.folders}
	for name, info := range s.infos {
		old, known := before.files[name]
		if info.IsDir() || !known && scratchName.MatchString(path.Base(name)) { // the pattern is slow, so only new names meet it
			continue
		}
		file := stamp{FileInfo: info}
		if info.Mode().IsRegular() && info.Size() <= content.MaxPageSize {
			if file.recent = began.Sub(info.ModTime()) < clockGrain; file.recent || old.recent {
				raw, _ := fs.ReadFile(sources, name)
				file.sum = maphash.Bytes(seed, raw)
			}
		}
		after.files[name] = file
	}
	return after, !maps.EqualFunc(before.files, after.files, stamp.matches)
}

// scanner notes what a walk sees, so that the preview follows just the links that a build does.
type scanner struct {
	fs.FS
	infos   map[string]fs.FileInfo
	folders []string
}

func (s *scanner) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(s.FS, name)
	if err == nil {
		s.infos[name] = info
	}
	return info, err
}

func (s *scanner) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(s.FS, dir)
	s.folders = append(s.folders, dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			s.infos[dir+"/"+entry.Name()] = info
		}
	}
	return entries, err
}
