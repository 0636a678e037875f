package check

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/source"
)

// lostURLs checks that every page of the live site's sitemap still answers.
func (c *checker) lostURLs(sources fs.FS) error {
	name := c.cfg.Lint.PublishedSitemap
	if name == "" {
		return nil
	}
	raw, err := fs.ReadFile(sources, name)
	if err != nil {
		return fmt.Errorf("%s: published_sitemap must name a file in the site's folder, saved from the live site: %w", config.FileName, err)
	}
	file, err := config.ReadText(name, raw)
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(strings.NewReader(file.Text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for isSitemap := false; ; {
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		element, _ := token.(xml.StartElement)
		var entry struct {
			Loc string `xml:"loc"`
		}
		if err == nil && element.Name.Local == "url" {
			err = decoder.DecodeElement(&entry, &element)
		}
		isSitemap = isSitemap || element.Name.Local == "urlset"
		switch {
		case errors.Is(err, io.EOF) && isSitemap:
			return nil
		case errors.Is(err, io.EOF):
			return config.NewMistake(file, 0, "this is not a sitemap of pages: it has no <urlset>", "if it is an index of sitemaps, save those that it lists, one after the other, in this file")
		case err != nil:
			return config.NewMistake(file, int(decoder.InputOffset()), err.Error(), "save the sitemap again, as XML rather than as a web page")
		case entry.Loc != "":
			c.lostURL(file, offset+max(strings.Index(file.Text[offset:], "<loc"), 0), strings.TrimSpace(entry.Loc))
		}
	}
}

func (c *checker) lostURL(file *source.File, offset int, address string) {
	u, err := url.Parse(address)
	if err != nil {
		c.findings = append(c.findings, diag.URLLost.At(file, file.RestOfLine(offset), fmt.Sprintf("%q is not an address", address), "mend it, or remove it"))
		return
	}
	// The live site may have another host name: only paths can be kept.
	sitePath := norm.NFC.String("/" + strings.TrimPrefix(strings.TrimPrefix(u.Path+"/", c.cfg.PublicBase.Path), "/"))
	if sitePath = strings.TrimRight(sitePath, "/"); strings.HasSuffix(u.Path, "/") {
		sitePath += "/"
	}
	switch served, held := c.inventory.Serves(sitePath); {
	case held:
		c.findings = append(c.findings, diag.URLLost.At(file, file.RestOfLine(offset), address+" is live, and its page is now held",
			"lift the hold, or make the URL an alias of a published page").As(diag.Warning))
	case !served:
		c.findings = append(c.findings, diag.URLLost.At(file, file.RestOfLine(offset), address+" is live, and is neither a page nor an alias of this site",
			fmt.Sprintf("add %q to the aliases of the page that replaces it, or remove it from this file", sitePath)))
	}
}
