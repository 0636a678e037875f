package preview

import (
	"fmt"
	"testing"
	"time"

	"cursus/internal/testenv"
)

// BenchmarkSaveToPage measures from a save to its page served, in a site of 1,000 lessons of 11 KB.
func BenchmarkSaveToPage(b *testing.B) {
	const file = "content/fr/s0/l0.md"
	d, lessons := newDesk(b), testenv.Lessons(1000)
	for name, text := range lessons {
		d.write(name, text)
	}
	time.Sleep(2 * time.Second) // until then, each scan reads the files, as their times prove nothing
	d.watch()
	b.ReportAllocs()
	for revision := 1; b.Loop(); revision++ {
		d.write(file, fmt.Sprintf("%sRevision %d.\n", lessons[file], revision))
		d.expect("/cours/s0/l0/", 200, fmt.Sprintf("Revision %d.", revision))
	}
}
