// Package include gives pages the code that they take from other files: `file=` fences, `lab_files`
// and links to code. It is a step of its own, so that a parsed page depends on no other file.
package include

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/parse/content"
	"cursus/internal/parse/lab"
	"cursus/internal/parse/markdown"
	"cursus/internal/parse/secret"
	"cursus/internal/parse/tf"
	"cursus/internal/source"
)

// Code is a file that is used as code. It is the same value for as long as the file is unchanged.
type Code struct {
	Source  *source.File
	Binary  bool // not UTF-8 text, so Source only approximates it
	Secrets []secret.Secret
	// Snippet is the file read as HCL, which must parse as it stands.
	Snippet func() *tf.Snippet

	raw []byte
}

// Library is the site's folder as one run of the pipeline finds it. It is not for concurrent use.
type Library struct {
	Uses []Use

	fsys     fs.FS
	cfg      *config.Config
	holder   Holder
	listings map[string]map[string]fs.DirEntry
	files    map[string]*Code
	earlier  map[string]*Code // the files of the run before
}

// Holder returns the held page to which a file belongs, by its name, or nil if from may have the file.
type Holder func(from *content.Page, name string) *content.Page

// Use is one place where a page shows or offers a file.
type Use struct {
	*Code
	Page    *content.Page
	Span    source.Span     // in Page
	Fence   *markdown.Fence // nil for a link and for lab_files
	Index   int             // of the fence, or among the files of lab_files
	InLab   bool            // the lab writes it, or starts from it
	Excused []source.Span   // in the file: what a fence marked invalid or nolint shows
}

// Excuses reports whether a mistake in the file is one that the page shows on purpose.
func (u Use) Excuses(mistake source.Span) bool {
	return slices.ContainsFunc(u.Excused, func(shown source.Span) bool {
		return shown.Start <= mistake.Start && (mistake.Start < shown.End || shown.End == len(u.Source.Text))
	})
}

// Problem is why a page cannot have what it asks for.
type Problem struct{ Message, Hint string }

// About returns the message for a name as the page wrote it.
func (p Problem) About(written string) string { return fmt.Sprintf("%q %s", written, p.Message) }

var missing = &Problem{"does not exist", "write the path with slashes, from this page's folder or, with a leading /, from the site's"}

// explain suggests a name for one that is missing.
func (l *Library) explain(problem *Problem, name string) Problem {
	for problem == missing {
		if dir, above := l.locate(path.Dir(name)); above == nil {
			return Problem{missing.Message, diag.DidYouMean(path.Base(name), slices.Collect(maps.Keys(l.list(dir))), missing.Hint)}
		}
		name = path.Dir(name)
	}
	return *cmp.Or(problem, &Problem{})
}

// The limits on a file, and on a folder.
const (
	maxSize    = 2 << 20
	maxEntries = 500
)

// Name returns the name, from the site's root, of what a page calls written.
func Name(from *content.Page, written string) string {
	if strings.HasPrefix(written, "/") {
		return path.Clean("./" + written)
	}
	return path.Join(path.Dir(from.FileName()), written)
}

func (l *Library) list(dir string) map[string]fs.DirEntry {
	if l.listings[dir] == nil {
		l.listings[dir] = map[string]fs.DirEntry{}
		entries, _ := fs.ReadDir(l.fsys, dir) // what cannot be listed is reported as missing
		for _, entry := range entries {
			l.listings[dir][norm.NFC.String(entry.Name())] = entry
		}
	}
	return l.listings[dir]
}

// locate returns a name as the disk spells it, with links followed. Case counts on every system.
func (l *Library) locate(name string) (onDisk string, _ *Problem) {
	if !fs.ValidPath(name) {
		return "", &Problem{"is outside the site", "copy it into the site, such as under /examples"}
	}
	if onDisk = "."; name == "." {
		return onDisk, nil
	}
	for part := range strings.SplitSeq(name, "/") {
		entry := l.list(onDisk)[part]
		if entry == nil {
			return "", missing
		}
		if onDisk = path.Join(onDisk, entry.Name()); entry.Type()&fs.ModeSymlink != 0 {
			_, err := fs.Stat(l.fsys, onDisk)
			if onDisk = content.RealPath(l.fsys, onDisk); err != nil || !fs.ValidPath(onDisk) {
				return "", &Problem{"goes through a symbolic link that is broken, absolute, or leads out of the site", "copy what it points to into the site"}
			}
		}
	}
	return onDisk, nil
}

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
	case isState(code.Source.Text):
		return nil, stateProblem
	case code.Secrets != nil:
		return code, &Problem{"holds a secret, so it is left out", "see the finding under the rule secret"}
	}
	return code, nil
}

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

func newCode(name string, raw []byte) *Code {
	file, err := source.Decode(name, raw)
	code := &Code{Binary: err != nil, raw: raw}
	if code.Binary { // it may still be text, in another encoding
		file = source.New(name, strings.ToValidUTF8(string(raw), "?"))
	}
	code.Source, code.Secrets = secret.Mask(file)
	code.Snippet = sync.OnceValue(func() *tf.Snippet {
		_, snippet := tf.Analyze(code.Source.Text, tf.Options{Label: "hcl", Title: path.Base(name), Plain: true})
		return snippet
	})
	return code
}

// As returns the file as a lab or an archive holds it. Text is the same however it was saved.
func (c *Code) As(name string) lab.Write {
	if c.Binary {
		return lab.Write{Path: name, Text: string(c.raw)}
	}
	return lab.Write{Path: name, Text: c.Source.Text, Executable: strings.HasPrefix(c.Source.Text, "#!")}
}

// IsHCL reports whether a file's name is that of HCL in its native syntax.
func IsHCL(name string) bool {
	return slices.Contains([]string{".tf", ".tofu", ".tfvars", ".hcl"}, path.Ext(name)) && path.Base(name) != ".terraform.lock.hcl"
}
