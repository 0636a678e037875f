package scan

import (
	"hash/maphash"
	"io/fs"
	"os"
	"time"

	"github.com/djherbis/times"

	"cursus/internal/parse/content"
)

// clockGrain is the coarsest step of a file's time, FAT's. Within it, a second save may leave the time as it was.
const clockGrain = 2 * time.Second

// state is how a name stood at one moment.
type state struct {
	fs.FileInfo           // nil if nothing is there
	written     time.Time // by the system's own record where it keeps one, which `cp -p` cannot set back
	recent      bool      // too much so for its times to be trusted
	sum         uint64    // of its bytes, if it is recent or was at the scan before
}

var seed = maphash.MakeSeed()

// note records the state of a name that has none. listed is what its folder says of it, or nil.
func (f *FS) note(name string, listed fs.FileInfo, before map[string]state) {
	if _, noted := f.states[name]; noted {
		return
	}
	s := state{FileInfo: listed}
	if listed == nil || listed.Mode()&fs.ModeSymlink != 0 {
		if target, err := onDisk(f.dir, name, fs.Stat); err == nil {
			s.FileInfo = target
		}
	}
	if s.FileInfo != nil && s.Mode().IsRegular() {
		s.written = s.ModTime()
		if system := times.Get(s.FileInfo); system.HasChangeTime() {
			s.written = system.ChangeTime()
		}
		s.recent = time.Since(s.written) < clockGrain && s.Size() <= content.MaxPageSize
		if s.recent || before[name].recent {
			raw, _ := onDisk(f.dir, name, fs.ReadFile)
			s.sum = maphash.Bytes(seed, raw)
		}
	}
	f.states[name] = s
}

func (s state) isSameKind(later state) bool {
	if s.FileInfo == nil || later.FileInfo == nil {
		return s.FileInfo == nil && later.FileInfo == nil
	}
	return s.Mode() == later.Mode()
}

// hasSameBytes compares two states of the same kind. A folder's entries have states of their own.
func (s state) hasSameBytes(later state) bool {
	// SameFile tells a file from one of the same size and time that was moved over it.
	return s.FileInfo == nil || s.IsDir() || os.SameFile(s.FileInfo, later.FileInfo) && s.Size() == later.Size() &&
		s.ModTime().Equal(later.ModTime()) && s.written.Equal(later.written) && (!s.recent || s.sum == later.sum)
}
