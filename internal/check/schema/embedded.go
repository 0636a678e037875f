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
var Embedded = sync.OnceValue(func() *Catalog {
	names, _ := fs.Glob(embedded, "embedded/*") // this and what follows can fail only if the tests do
	providers := make([]*Provider, len(names))
	for i, name := range names {
		file, _ := embedded.Open(name)
		header, _ := bufio.NewReaderSize(file, 128).ReadString('\n')
		providers[i], _, _ = parseHeader(header)
		providers[i].lines = sync.OnceValue(func() []string {
			text, _ := embedded.ReadFile(name)
			return strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
		})
	}
	return newCatalog(providers)
})
