package markdown

import (
	"slices"
	"testing"
)

func TestFenceInfo(t *testing.T) {
	for _, text := range []string{`hcl title="main.tf" {2,4-5}`, `hcl{2, 4–5} title=main.tf`, `hcl title=“main.tf” hl_lines="2 4-5"`, `hcl:main.tf {2,4,5}`, `{.hcl title='main.tf' hl_lines=[2,"4-5"]}`} {
		info := parseFenceInfo(text, &Fence{Lines: make([]int, 9)})
		var marked []byte
		for line := 1; line <= 6; line++ {
			marked = append(marked, map[bool]byte{false: '.', true: 'x'}[slices.ContainsFunc(info.Marks, func(r LineRange) bool { return r.First <= line && line <= r.Last })])
		}
		if info.label != "hcl" || info.Title != "main.tf" || string(marked) != ".x.xx." || info.problems != nil {
			t.Errorf("%s gives %+v", text, info)
		}
	}
}
