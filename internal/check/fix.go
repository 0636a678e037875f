package check

import (
	"cursus/internal/diag"
	"cursus/internal/site"
	"cursus/internal/source"
)

// Fix writes the fixes of findings to the pages under siteDir, and returns how many findings had one.
func Fix(siteDir string, inventory *site.Inventory, findings []diag.Finding) (fixed int, err error) {
	edits, counts := map[string][]source.Edit{}, map[string]int{}
	for _, f := range findings {
		if len(f.Fixes) > 0 {
			edits[f.File] = append(edits[f.File], f.Fixes[0].Edits...)
			counts[f.File]++
		}
	}
	for _, p := range inventory.Pages {
		if list := edits[p.Source.Path]; list != nil {
			if err := source.Rewrite(siteDir, p.Source, list); err != nil {
				return fixed, err
			}
			fixed += counts[p.Source.Path]
		}
	}
	return fixed, nil
}
