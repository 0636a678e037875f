// Package include gives pages the code that they take from other files: `file=` fences, `lab_files`
// and links to code. It is a step of its own, so that a parsed page depends on no other file.
//
// It is tested on whole sites, in package pipeline.
package include

import (
	"bytes"
	"fmt"
	"io/fs"

	"cursus/internal/config"
	"cursus/internal/parse/content"
	"cursus/internal/parse/secret"
)

// Library is the site's folder as one run of the pipeline finds it. It is not for concurrent use.
type Library struct {
	Uses []Use

	fsys           fs.FS
	cfg            *config.Config
	holder         Holder
	namesInContent map[string]string // by real path; see inContent
	listings       map[string]map[string]fs.DirEntry
	files          map[string]*Code
	earlier        map[string]*Code // the files of the run before
	isState        map[string]bool  // many pages may link to one file
}

// Problem is why a page cannot have what it asks for.
type Problem struct{ Message, Hint string }

// About returns the message for a name as the page wrote it.
func (p Problem) About(written string) string { return fmt.Sprintf("%q %s", written, p.Message) }

// Open returns a file, by its name from the site's root, if the page may have it.
// A file with a secret comes with a problem, and only so that the secret can be reported.
func (l *Library) Open(from *content.Page, name string) (*Code, *Problem) {
	onDisk, problem := l.locate(name)
	if problem == nil {
		problem = l.refusal(from, name, onDisk)
	}
	if problem != nil {
		return nil, problem
	}
	code, problem := l.read(onDisk)
	switch {
	case problem != nil:
		return nil, problem
	case secret.IsStateText(code.Source.Text):
		return nil, stateProblem
	case code.Secrets != nil:
		return code, &Problem{"holds a secret, so it is left out", "see the finding under the rule secret"}
	}
	return code, nil
}

const maxSize = 2 << 20

func (l *Library) read(onDisk string) (*Code, *Problem) {
	if code := l.files[onDisk]; code != nil {
		return code, nil
	}
	switch info, err := fs.Stat(l.fsys, onDisk); {
	case err == nil && !info.Mode().IsRegular():
		return nil, &Problem{"is not a file", "name a file in it"}
	case err == nil && info.Size() > maxSize:
		return nil, &Problem{"is over 2 MiB", "use a smaller file"}
	}
	raw, err := fs.ReadFile(l.fsys, onDisk)
	if err != nil {
		return nil, &Problem{fmt.Sprintf("cannot be read (%v)", err), "check its permissions"}
	}
	code := l.earlier[onDisk]
	if code == nil || !bytes.Equal(code.raw, raw) {
		code = newCode(onDisk, raw)
	}
	l.files[onDisk] = code
	return code, nil
}
