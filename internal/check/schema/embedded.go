package schema

import (
	"bufio"
	"embed"
	"io/fs"
	"strings"
	"sync"
)

// `go run ./tools/schemas` writes these.
//
//go:embed embedded/*.schema
var embedded embed.FS

// lastOfMajor gives, for an embedded schema that stops well short of it, its major's last release.
var lastOfMajor = map[string]string{"azurerm 3.62.1": "3.117.1"}

// Embedded returns the schemas that come with Cursus. It reads only their headers.
var Embedded = sync.OnceValue(readEmbedded)

func readEmbedded() *Catalog {
	names, _ := fs.Glob(embedded, "embedded/*") // this and what follows can fail only if the tests do
	providers := make([]*Provider, len(names))
	for i, name := range names {
		file, _ := embedded.Open(name)
		rest := bufio.NewReaderSize(file, 128)
		header, _ := rest.ReadString('\n')
		providers[i], _ = parseHeader(header)
		providers[i].lines = sync.OnceValue(func() []string {
			var text strings.Builder // ReadFile would make two copies
			info, _ := file.Stat()
			text.Grow(int(info.Size()))
			_, _ = rest.WriteTo(&text)
			return strings.Split(strings.TrimSpace(text.String()), "\n")
		})
	}
	return newCatalog(providers)
}
