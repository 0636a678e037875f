package preview

import (
	"net/http"

	"github.com/coder/websocket"
)

// serveChanges tells an open page the site's version, now and at each change. It is a WebSocket because
// a browser allows a host six other connections, which the event streams of six tabs would use up.
func (h *handler) serveChanges(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil) // refuses the pages of other sites
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	ctx := conn.CloseRead(r.Context())
	for {
		s := h.builder.latest()
		version := s.version
		if id := r.FormValue("twins"); id != "" {
			version = newSideBySide(s, id).Version
		}
		if conn.Write(ctx, websocket.MessageText, []byte(version)) != nil {
			return
		}
		select {
		case <-s.replaced:
		case <-ctx.Done():
			return
		}
	}
}
