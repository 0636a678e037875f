package render

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"sync"
)

type putFunc = func(name string, data []byte) error

// batch is the files of a folder that are made together, and whose names are only known then.
type batch struct {
	write func(context.Context, putFunc) error
	kept  func() (map[string][]byte, error) // for Get; a build has no use for a file once it is written
}

func (f *Files) addBatch(folder string, write func(context.Context, putFunc) error) {
	f.batches[folder[1:]] = batch{write, sync.OnceValues(func() (map[string][]byte, error) {
		files := map[string][]byte{}
		return files, write(context.Background(), func(name string, data []byte) error {
			files[name] = data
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
