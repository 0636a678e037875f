package providers

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"

	"cursus/internal/check/schema"
)

// WriteList prints the schemas that a site has.
func WriteList(w io.Writer, catalog *schema.Catalog) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PROVIDER\tVERSION\tSCHEMA")
	for _, p := range catalog.All() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", p.Source, p.Version, cmp.Or(p.Path, "built in"))
	}
	return table.Flush()
}
