package lab

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"slices"
	"time"

	"cursus/internal/engine"
)

// Finished returns the last version of each file. Where the engines' versions differ, it is Terraform's.
func (l *Lab) Finished() []Write {
	return lastVersions(l.Start, l.On(engine.OpenTofu.Name), l.On(engine.Terraform.Name))
}

// Beginning returns the files from which a reader can follow the text: lab_files, or else those
// written before the first command. It is nil if there are none, or if they are the finished ones.
func (l *Lab) Beginning() []Write {
	files := lastVersions(l.Start)
	if files == nil {
		steps := l.On(engine.Terraform.Name)
		files = lastVersions(nil, steps[:max(slices.IndexFunc(steps, func(s Step) bool { return s.Command != nil }), 0)])
	}
	if slices.Equal(files, l.Finished()) {
		return nil
	}
	return files
}

func lastVersions(start []Write, runs ...[]Step) (files []Write) {
	last := map[string]Write{}
	for _, file := range start {
		last[file.Path] = file
	}
	for _, step := range slices.Concat(runs...) {
		if w := step.Write; w != nil {
			last[w.Path] = Write{w.Path, w.Text, last[w.Path].Executable}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(last)) {
		files = append(files, last[path])
	}
	return files
}

// A fixed date keeps the bytes the same from build to build. The format starts in 1980.
var zipDate = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Zip returns an archive of files.
func Zip(files []Write) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range files {
		// The files are small, and a compressor's output may change with the Go release.
		header := &zip.FileHeader{Name: file.Path, Method: zip.Store, Modified: zipDate}
		header.SetMode(file.Mode())
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(w, file.Text); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
