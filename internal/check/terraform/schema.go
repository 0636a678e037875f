package terraform

import (
	"maps"
	"slices"

	"cursus/internal/parse/tf"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// schema is what a block takes in Terraform 1.15 or OpenTofu 1.11: whatever either accepts.
type schema struct {
	labels  int
	header  string // the labels, as an example
	args    []string
	blocks  map[string]*schema
	open    bool // a provider or a module adds names, so only a near miss of a listed one is wrong
	repeats bool // takes count or for_each
}

var (
	anything  = &schema{open: true}
	named     = &schema{labels: 1, header: ` "NAME"`, open: true}
	condition = &schema{args: []string{"condition", "error_message"}}
	metaArgs  = []string{"depends_on", "for_each"}

	lifecycle = &schema{
		args:   []string{"create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by", "enabled", "destroy"},
		blocks: map[string]*schema{"precondition": condition, "postcondition": condition, "action_trigger": anything},
	}
	resource = &schema{
		labels: 2, header: ` "TYPE" "NAME"`, open: true, repeats: true, args: metaArgs,
		blocks: map[string]*schema{"lifecycle": lifecycle, "provisioner": named, "dynamic": named},
	}
	variable = &schema{
		labels: 1, header: named.header,
		args:   []string{"type", "default", "description", "sensitive", "nullable", "ephemeral", "deprecated", "const"},
		blocks: map[string]*schema{"validation": condition},
	}
	output = &schema{
		labels: 1, header: named.header,
		args:   []string{"value", "description", "sensitive", "ephemeral", "depends_on", "deprecated", "type"},
		blocks: map[string]*schema{"precondition": condition},
	}
	settings = &schema{
		open: true, args: []string{"required_version"},
		blocks: map[string]*schema{"required_providers": anything, "backend": named},
	}

	// topLevel is a snippet itself, which may be a whole file or a fragment of a block.
	topLevel = &schema{open: true, blocks: map[string]*schema{
		"resource":  resource,
		"data":      resource,
		"ephemeral": resource,
		"action":    {labels: 2, header: resource.header, open: true, repeats: true},
		"module":    {labels: 1, header: named.header, open: true, repeats: true, args: metaArgs, blocks: map[string]*schema{"lifecycle": lifecycle}},
		"provider":  {labels: 1, header: named.header, open: true, repeats: true},
		"variable":  variable,
		"output":    output,
		"locals":    anything,
		"terraform": settings,
		"check":     {labels: 1, header: named.header, blocks: map[string]*schema{"assert": condition, "data": resource}},
		"moved":     {args: []string{"from", "to"}},
		"import":    {repeats: true, args: []string{"to", "id", "identity", "provider", "for_each"}},
		"removed":   {open: true, blocks: map[string]*schema{"lifecycle": lifecycle, "provisioner": named}},
	}}

	// fragments are the inner blocks that lessons show alone. Other tools have blocks of
	// the same names, so they are read as open.
	fragments = map[string]*schema{
		"lifecycle": lifecycle.opened(), "validation": condition.opened(),
		"precondition": condition.opened(), "postcondition": condition.opened(),
		"provisioner": named, "dynamic": named,
	}
)

func (s schema) opened() *schema {
	s.open = true
	return &s
}

// names lists the arguments, then the blocks.
func (s *schema) names() []string {
	return slices.Concat(s.args, slices.Sorted(maps.Keys(s.blocks)))
}

// nearBlock returns the block type that an unknown one misspells. The labels must agree too,
// which tells `variables "x"` from a test's `variables`.
func (s *schema) nearBlock(block *hclsyntax.Block) (string, bool) {
	var candidates []string
	for name, inner := range s.blocks {
		if inner.labels == len(block.Labels) {
			candidates = append(candidates, name)
		}
	}
	return tf.Misspelling(block.Type, candidates)
}
