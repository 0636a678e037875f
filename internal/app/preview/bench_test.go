package preview

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkSaveToPage measures from a save to its page served, in a site of 1,000 lessons of 11 KB.
func BenchmarkSaveToPage(b *testing.B) {
	lesson := func(number, revision int) string {
		text := fmt.Sprintf("# Lesson %d\n\nRevision %d.\n\n", number, revision)
		for part := range 8 {
			text += fmt.Sprintf("## Part %d\n\n%s[next](l%d.md#part-%d)\n\n```hcl\nvariable \"v%d\" {\n  default = %d\n}\n```\n\n",
				part, strings.Repeat("Plan and apply the state. ", 50), (number+part+1)%25, part, number, part)
		}
		return text
	}
	d := newDesk(b)
	for number := range 1000 {
		name := fmt.Sprintf("content/%s/s%d/l%d.md", []string{"fr", "en"}[number/500], number%500/25, number%25)
		d.write(name, lesson(number%500, 0))
	}
	time.Sleep(2 * time.Second) // until then, each scan reads the files, as their times prove nothing
	d.watch()
	b.ReportAllocs()
	for revision := 1; b.Loop(); revision++ {
		d.write("content/fr/s0/l0.md", lesson(0, revision))
		d.expect("/cours/s0/l0/", 200, fmt.Sprintf("Revision %d.", revision))
	}
}
