package preview

import (
	"net/http"
	"slices"

	"cursus/internal/app/status"
	"cursus/internal/config"
	"cursus/internal/diag"
)

// board is the status table, with a row for each page and a column for each language.
type board struct {
	Version          string
	Title            string
	Home             string
	Today            string
	Languages        []config.Language
	Rows             []row
	Published, Held  int
	Errors, Warnings int
	Files            []fileFindings
}

type row struct {
	ID     string
	Cells  [][]cell // by language; more than one where pages clash over an identity
	Paired bool     // there are twins to compare
}

type cell struct {
	status.Row
	Href string
}

type fileFindings struct {
	Name     string
	Findings []diag.Finding
}

func newBoard(s *snapshot, findings []diag.Finding) board {
	b := board{Version: s.version, Home: s.base.Href("/"), Files: byFile(findings)}
	b.Errors, b.Warnings = diag.Count(findings)
	if s.result == nil {
		return b
	}
	cfg, table := s.result.Site.Config, status.Of(s.result)
	b.Title, b.Today, b.Languages = cfg.Title, table.Today, cfg.Languages
	for _, page := range slices.Concat(table.Lessons, table.Pages) { // twins follow each other
		if len(b.Rows) == 0 || b.Rows[len(b.Rows)-1].ID != page.ID {
			b.Rows = append(b.Rows, row{ID: page.ID, Cells: make([][]cell, len(b.Languages))})
		} else {
			b.Rows[len(b.Rows)-1].Paired = true
		}
		cells := b.Rows[len(b.Rows)-1].Cells
		column := slices.IndexFunc(b.Languages, func(l config.Language) bool { return l.Code == page.Language })
		cells[column] = append(cells[column], cell{page, s.base.Href(page.URL)})
	}
	for _, lesson := range table.Lessons {
		if lesson.Held {
			b.Held++
		} else {
			b.Published++
		}
	}
	return b
}

// byFile groups findings, in the order in which their files first appear.
func byFile(findings []diag.Finding) (files []fileFindings) {
	place := map[string]int{}
	for _, f := range findings {
		if _, seen := place[f.File]; !seen {
			place[f.File], files = len(files), append(files, fileFindings{Name: f.File})
		}
		file := &files[place[f.File]]
		file.Findings = append(file.Findings, f)
	}
	return files
}

func (h *handler) serveBoard(w http.ResponseWriter, r *http.Request) {
	s := h.builder.refresh()
	serveOwn(w, "board.html", newBoard(s, s.allFindings(r.Context())))
}

func serveOwn(w http.ResponseWriter, name string, data any) {
	w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'self'")
	writeHTML(w, http.StatusOK, view(name, data))
}
