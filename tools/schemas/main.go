// Command schemas writes the providers' schemas that Cursus embeds, from the real providers.
// Run it from the repository's root, with terraform on PATH:
//
//	go run ./tools/schemas [-plugin-dir DIR]
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"path/filepath"

	"cursus/internal/app/providers"
)

const folder = "internal/check/schema/embedded"

// releases are HashiCorp's providers: the current and previous majors of the large ones.
var releases = []struct{ name, version string }{
	{"aws", "6.46.0"}, {"aws", "5.100.0"},
	{"azurerm", "4.74.0"}, {"azurerm", "3.62.1"},
	{"google", "7.33.0"}, {"google", "6.49.2"},
	{"kubernetes", "3.1.0"}, {"kubernetes", "2.38.0"},
	{"archive", "2.8.0"}, {"http", "3.6.0"}, {"local", "2.9.0"}, {"null", "3.3.0"},
	{"random", "3.9.0"}, {"time", "0.14.0"}, {"tls", "4.3.0"},
}

func main() {
	pluginDir := flag.String("plugin-dir", "", "take the providers from this folder, rather than from the registry")
	flag.Parse()
	log.SetFlags(0)
	if err := regenerate(*pluginDir); err != nil {
		log.Fatal(err)
	}
}

// regenerate changes the folder only once it has every schema.
func regenerate(pluginDir string) error {
	old, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	texts := map[string]string{}
	for _, release := range releases {
		log.Println(release.name, release.version)
		extracted, err := providers.Extract(context.Background(), providers.Request{
			Source: "hashicorp/" + release.name, Constraint: release.version, Engine: "terraform", PluginDir: pluginDir,
		})
		if err != nil {
			return err
		}
		texts[extracted.FileName()] = extracted.Text
	}
	for _, entry := range old {
		if err := os.Remove(filepath.Join(folder, entry.Name())); err != nil {
			return err
		}
	}
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
