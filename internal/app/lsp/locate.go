package lsp

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"cursus/internal/config"
)

// document is a file or a folder of a site.
type document struct {
	*workspace        // nil if it is in no site
	name       string // from the site's root
}

// locate finds the nearest site above a path. Many tools have a config.toml, so it also asks for a content/.
func (s *server) locate(path string) document {
	for below := path; filepath.IsAbs(below) && below != filepath.Dir(below); below = filepath.Dir(below) {
		dir := filepath.Dir(below)
		if s.workspaces[dir] == nil && exists(dir, config.FileName) && exists(dir, config.ContentDir) {
			s.workspaces[dir] = newWorkspace(dir, s.Today)
		}
		if w := s.workspaces[dir]; w != nil {
			name, _ := filepath.Rel(dir, path) // dir is above it
			return document{w, filepath.ToSlash(name)}
		}
	}
	return document{}
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// pathOf returns the path of a file: URI, or "".
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	switch {
	case err != nil || u.Scheme != "file":
		return ""
	case u.Host != "" && u.Host != "localhost": // a Windows share
		return filepath.Clean("//" + u.Host + u.Path)
	case filepath.VolumeName(strings.TrimPrefix(u.Path, "/")) != "": // /C:/…
		return filepath.Clean(u.Path[1:])
	}
	return filepath.Clean(u.Path)
}

// uriOf spells an open file as the editor did, since editors differ in what they escape.
func (w *workspace) uriOf(name string) string {
	if b, open := w.buffers[name]; open {
		return b.uri
	}
	u := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(w.dir, name))}
	if share, ok := strings.CutPrefix(u.Path, "//"); ok {
		u.Host, u.Path, _ = strings.Cut(share, "/")
	}
	u.Path = "/" + strings.TrimPrefix(u.Path, "/")
	return u.String()
}
