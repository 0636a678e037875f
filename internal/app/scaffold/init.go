package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The starter has no dates and no lab, which would age into warnings.
//
//go:embed all:starter
var starter embed.FS

// Init writes a starter site in dir, which may exist and have other files. It returns remarks for the user.
func Init(dir string) (remarks []string, err error) {
	b := &batch{disk: anywhere{}}
	err = fs.WalkDir(starter, "starter", func(from string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := starter.ReadFile(from)
		if err != nil {
			return err
		}
		name := filepath.Join(dir, strings.TrimPrefix(from, "starter/"))
		switch err := b.create(name, data); {
		case !errors.Is(err, fs.ErrExist):
			return err
		case entry.Name() == ".gitignore": // a fresh clone often has one
			remarks = append(remarks, fmt.Sprintf("%s was kept as it is. Have it list %s.", name, strings.Join(strings.Fields(string(data)), " and ")))
			return nil
		}
		return fmt.Errorf("%s already exists, and init never overwrites a file; name a new or empty folder", name)
	})
	if err != nil {
		return nil, b.undo(err)
	}
	return remarks, nil
}

// anywhere is the whole disk, since the site's own folder may be among those to make.
type anywhere struct{}

func (anywhere) Mkdir(name string, perm fs.FileMode) error { return os.Mkdir(name, perm) }
func (anywhere) Remove(name string) error                  { return os.Remove(name) }
func (anywhere) Stat(name string) (fs.FileInfo, error)     { return os.Stat(name) }
func (anywhere) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
