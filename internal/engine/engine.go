// Package engine names the two programs that run Terraform code.
package engine

import "strings"

// Engine is Terraform or OpenTofu.
type Engine struct {
	Name    string // as front matter, stamps and fences spell it
	Command string
	Title   string // as its makers spell it
}

// The engines.
var (
	Terraform = Engine{"terraform", "terraform", "Terraform"}
	OpenTofu  = Engine{"opentofu", "tofu", "OpenTofu"}
	All       = []Engine{Terraform, OpenTofu}
)

// Named returns the engine that has this name or command, in any case.
func Named(name string) (Engine, bool) {
	for _, e := range All {
		if strings.EqualFold(name, e.Name) || strings.EqualFold(name, e.Command) {
			return e, true
		}
	}
	return Engine{}, false
}
