package check

import (
	"errors"
	"io/fs"
	"slices"

	"cursus/internal/diag"
	"cursus/internal/parse/content"
	"cursus/internal/source"
)

// Fixed is what Fix did.
type Fixed struct {
	Count    int      // of the findings that were mended
	ReadOnly []string // the files that were left alone
}

// Fix writes the first fix of each finding, as a Report sorts them, to its file. sources is siteDir.
// One that touches an earlier fix is left for the next round.
func Fix(siteDir string, sources fs.FS, findings []diag.Finding) (fixed Fixed, err error) {
	fixable := slices.DeleteFunc(slices.Clone(findings), func(f diag.Finding) bool { return f.Fixes == nil })
	done := map[string]bool{} // by real path, as symbolic links can give a file two names
	for len(fixable) > 0 {
		var edits []source.Edit
		file, count := fixable[0].Source, 0
		for ; len(fixable) > 0 && fixable[0].File == file.Path; fixable = fixable[1:] {
			if more := fixable[0].Fixes[0].Edits; !touch(edits, more) { // half a fix would break the code
				edits, count = append(edits, more...), count+1
			}
		}
		realPath := content.RealPath(sources, file.Path)
		if done[realPath] {
			continue
		}
		done[realPath] = true
		switch err := source.Rewrite(siteDir, file, edits); {
		case errors.Is(err, source.ErrReadOnly):
			fixed.ReadOnly = append(fixed.ReadOnly, file.Path)
		case err != nil:
			return fixed, err
		default:
			fixed.Count += count
		}
	}
	return fixed, nil
}

func touch(edits, others []source.Edit) bool {
	return slices.ContainsFunc(others, func(a source.Edit) bool {
		return slices.ContainsFunc(edits, func(b source.Edit) bool { return a.Start <= b.End && b.Start <= a.End })
	})
}

// withoutFixesInQuizzes keeps --fix out of quizzes, where a mistake may be what the question is about.
func withoutFixesInQuizzes(findings []diag.Finding, page *content.Page) []diag.Finding {
	for i, f := range findings {
		if f.Fixes != nil && page.Doc.InQuiz(f.Span.Start) {
			findings[i].Fixes = nil
		}
	}
	return findings
}
