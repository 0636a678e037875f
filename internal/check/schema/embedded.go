package schema

import (
	"strings"
	"sync"
)

// lastOfMajor gives, for an embedded schema that stops well short of it, its major's last release.
var lastOfMajor = map[string]string{"azurerm 3.62.1": "3.117.1"}

// Embedded returns the schemas that come with Cursus. It reads only their headers.
var Embedded = sync.OnceValue(readEmbedded)

func readEmbedded() *Catalog {
	var providers []*Provider
	for _, text := range embeddedTexts {
		header, lines, _ := strings.Cut(text, "\n")
		p, _ := parseHeader(header) // a test vouches for it, and for its checksum
		p.lines, providers = strings.TrimSpace(lines), append(providers, p)
	}
	return newCatalog(providers)
}
