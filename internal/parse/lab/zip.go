package lab

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"slices"
	"time"
)

// A fixed date keeps the bytes the same from build to build. The format starts in 1980.
var zipDate = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Zip returns an archive of the last fence of each title.
func (l *Lab) Zip() ([]byte, error) {
	last := map[string]string{}
	for _, step := range l.Steps {
		if step.Write != nil {
			last[step.Write.Path] = step.Write.Text
		}
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, path := range slices.Sorted(maps.Keys(last)) {
		// The files are small, and a compressor's output may change with the Go release.
		header := &zip.FileHeader{Name: path, Method: zip.Store, Modified: zipDate}
		header.SetMode(0o644)
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(w, last[path]); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
