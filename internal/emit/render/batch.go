package render

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path"
	"sync"

	"cursus/internal/diag"
)

// putFunc receives a file of a batch. Its data lasts only for the call.
type putFunc = func(name string, data []byte) error

// batch is the files of a folder that are made together, and whose names are only known then.
type batch struct {
	write func(*run, putFunc) error
	kept  func() (map[string][]byte, error) // for Get; a build has no use for a file once it is written
}

// run is what the batches of one call to Each share.
type run struct {
	ctx       context.Context
	rehearsal bool

	mu       sync.Mutex
	findings []diag.Finding
}

func (r *run) report(finding diag.Finding) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.findings = append(r.findings, finding)
}

func (f *Files) addBatch(folder string, write func(*run, putFunc) error) {
	f.batches[folder[1:]] = batch{write, sync.OnceValues(func() (map[string][]byte, error) {
		files := map[string][]byte{}
		return files, write(&run{ctx: context.Background()}, func(name string, data []byte) error {
			files[name] = bytes.Clone(data)
			return nil
		})
	})}
}

func (f *Files) fromBatch(file string) ([]byte, error) {
	folder, name := path.Split(file)
	if b, ok := f.batches[folder]; ok {
		if files, err := b.kept(); err != nil || files[name] != nil {
			return files[name], err
		}
	}
	return nil, fmt.Errorf("%s: %w", file, fs.ErrNotExist)
}
