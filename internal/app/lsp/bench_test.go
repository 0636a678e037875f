package lsp

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"cursus/internal/testenv"
)

// BenchmarkKeystroke measures from a change to its findings, in a site of 1,000 lessons of 11 KB.
func BenchmarkKeystroke(b *testing.B) {
	e := newEditor(b, "")
	for name, text := range testenv.Lessons(1000) {
		e.write(name, text)
	}
	time.Sleep(2 * time.Second) // until then, each scan reads the files, as their times prove nothing
	const file = "content/fr/s0/l0.md"
	text := e.text(file)
	e.check(file, text)
	b.ReportAllocs()
	for key := 0; b.Loop(); key++ {
		typed := fmt.Sprintf("gone%d.md", key)
		if found := e.check(file, text+"[a]("+typed+")\n"); !strings.Contains(fmt.Sprint(found), typed) {
			b.Fatalf("got %+v", found)
		}
	}
}
