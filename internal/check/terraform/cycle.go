package terraform

import (
	"fmt"
	"strings"
)

// reportCycles reports each ring of resources and locals that need one another.
func (m *module) reportCycles() {
	state := map[*declaration]progress{}
	var path []*declaration
	var visit func(d *declaration)
	visit = func(d *declaration) {
		switch {
		case len(d.reads) == 0 || d.twice:
		case state[d] == started:
			ring := []string{d.String()}
			for i := len(path) - 1; path[i] != d && len(ring) < 8; i-- {
				ring = append([]string{path[i].String()}, ring...)
			}
			d.in.refuse(d.at, fmt.Sprintf("`%s` depends on itself: %[1]s → %s", d.address, strings.Join(ring, " → ")),
				"remove one of these references")
		case state[d] == notStarted:
			state[d], path = started, append(path, d)
			for _, read := range d.reads {
				visit(read)
			}
			state[d], path = finished, path[:len(path)-1]
		}
	}
	for _, d := range m.inOrder {
		visit(d)
	}
}
