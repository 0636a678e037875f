package preview

import (
	"fmt"
	"net/http"
	"slices"
)

// sideBySide is a lesson beside its translations, each in a frame that reloads by itself.
type sideBySide struct {
	Version string // changes only with the frames' addresses, so that a save leaves the other frame alone
	Lessons []cell
	Missing []string // for a lesson that is left alone, the names of the other languages
}

func newSideBySide(s *snapshot, id string) (view sideBySide) {
	b := newBoard(s, nil)
	if i := slices.IndexFunc(b.Rows, func(r row) bool { return r.ID == id }); i >= 0 {
		for column, cells := range b.Rows[i].Cells {
			if view.Lessons = append(view.Lessons, cells...); cells == nil {
				view.Missing = append(view.Missing, b.Languages[column].Name)
			}
		}
	}
	if len(view.Lessons) > 1 {
		view.Missing = nil
	}
	for _, lesson := range view.Lessons {
		view.Version += fmt.Sprintf("%q", lesson.Href)
	}
	return view
}

func (h *handler) serveTwins(w http.ResponseWriter, r *http.Request) {
	if view := newSideBySide(h.builder.refresh(), r.FormValue("id")); view.Lessons != nil {
		serveOwn(w, "twins.html", view)
	} else {
		http.Redirect(w, r, boardPath, http.StatusFound)
	}
}
