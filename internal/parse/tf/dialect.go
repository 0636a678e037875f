package tf

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// dialect says how much of Terraform's rules apply to a snippet.
type dialect int

const (
	configuration dialect = iota // all of them
	companion                    // variable and test files: only `terraform fmt`
	foreign                      // Packer, Terragrunt, Nomad and so on: only HCL's own layout
)

// dialectOf goes by the file name, and else by the blocks.
func dialectOf(o Options, bodies []*hclsyntax.Body) dialect {
	title := strings.ToLower(o.Title)
	switch ext := path.Ext(title); {
	case ext == ".tf" || ext == ".tofu":
		return configuration
	case ext == ".tfvars" || strings.EqualFold(o.Label, "tfvars"),
		strings.HasSuffix(title, ".tftest.hcl"), strings.HasSuffix(title, ".tofutest.hcl"):
		return companion
	case ext == ".hcl" || ext == ".nomad" || ext == ".tfrc" || ext == ".tfbackend":
		return foreign
	}
	d := configuration
	for _, body := range bodies {
		if body.Attributes["inputs"] != nil {
			d = foreign // Terragrunt
		}
		for _, block := range body.Blocks {
			switch {
			case block.Type == "resource" && len(block.Labels) == 2:
				return configuration
			case block.Type == "run" || block.Type == "mock_provider":
				d = companion
			case d == configuration && isForeign(block):
				d = foreign
			}
		}
	}
	return d
}

// isForeign reports whether a top-level block gives another tool away. An unknown block with
// no label does not: it is usually a fragment of a resource, such as `ingress { … }`.
func isForeign(block *hclsyntax.Block) bool {
	switch block.Type {
	case "packer", "build", "source", "include", "dependencies", "remote_state":
		return true
	case "terraform": // Terragrunt
		return block.Body.Attributes["source"] != nil || hasBlock(block.Body, "extra_arguments") ||
			hasBlock(block.Body, "before_hook") || hasBlock(block.Body, "after_hook")
	case "provider": // Stacks
		return len(block.Labels) == 2 && hasBlock(block.Body, "config")
	case "import": // Sentinel
		return len(block.Labels) == 2
	case "backend", "provider_meta", "key_provider", "method":
		return false
	}
	if len(block.Labels) == 0 || topLevel.blocks[block.Type] != nil || fragments[block.Type] != nil ||
		strings.Contains(block.Type, maskedName) {
		return false
	}
	_, misspelt := topLevel.nearBlock(block)
	return !misspelt
}

func hasBlock(body *hclsyntax.Body, name string) bool {
	for _, block := range body.Blocks {
		if block.Type == name {
			return true
		}
	}
	return false
}
