package lsp

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"cursus/internal/check/schema"
	"cursus/internal/parse/markdown"
	"cursus/internal/parse/tf"
)

var kinds = []schema.Kind{schema.Resource, schema.Data, schema.Ephemeral}

func (c cursor) codeChoices(fence *markdown.Fence, code string) (typed string, choices []choice) {
	if !tf.IsLabel(fence.Lang) {
		return "", nil
	}
	before := strings.TrimRightFunc(code, func(r rune) bool { return r == '_' || r >= 'a' && r <= 'z' || r >= '0' && r <= '9' })
	typed = code[len(before):]
	switch levels := openLevels(before); {
	case len(levels) == 2 && levels[1].opener == hclsyntax.TokenOQuote && levels[1].words == nil:
		return typed, c.typeChoices(schema.Kind(levels[0].text()), typed)
	case levels[len(levels)-1].words == nil:
		return typed, c.nameChoices(c.blockAt(levels), levels[len(levels)-1].set)
	}
	return "", nil
}

// provider returns the schema of the provider whose name starts a type's, in the version that the page asks for.
func (c cursor) provider(typeName string) *schema.Provider {
	name, _, _ := strings.Cut(typeName, "_")
	constraint := c.result.Config.Providers[name]
	for _, v := range slices.Concat(c.page.Meta.Requires, c.page.Meta.Versions) {
		if strings.EqualFold(v.Name, name) {
			constraint = v.Value
		}
	}
	return cmp.Or(c.result.Schemas.Pick(name, constraint), c.result.Schemas.Pick(name, ""))
}

// typeChoices leaves out the providers that the typed text rules out, as each has up to thousands of types.
func (c cursor) typeChoices(kind schema.Kind, typed string) (choices []choice) {
	if !slices.Contains(kinds, kind) {
		return nil
	}
	start, _, _ := strings.Cut(typed, "_")
	for _, p := range c.result.Schemas.All() {
		if strings.HasPrefix(p.Name(), start) && p == c.provider(p.Name()) {
			for _, name := range p.Types(kind) {
				choices = append(choices, choice{label: name, detail: p.String(), kind: kindClass})
			}
		}
	}
	return choices
}

// blockAt returns the schema of the innermost level, or nil.
func (c cursor) blockAt(levels []level) (block *schema.Block) {
	for i, outer := range levels[:len(levels)-1] {
		switch header := outer.words; {
		case levels[i+1].opener != hclsyntax.TokenOBrace || header == nil || i > 0 && block == nil:
			return nil
		case i == 0:
			block = c.topBlock(header)
		case header[0] == "dynamic" && len(header) == 2:
			block = &schema.Block{
				Attributes: map[string]*schema.Attribute{"for_each": {Required: true}, "iterator": {Optional: true}},
				Blocks:     map[string]*schema.Nested{"content": {Block: innerBlock(block, header[1]), Min: 1}},
			}
		default:
			block = innerBlock(block, header[0])
		}
	}
	return block
}

func (c cursor) topBlock(header []string) *schema.Block {
	if len(header) < 2 {
		return nil
	}
	switch p := c.provider(header[1]); {
	case p == nil:
		return nil
	case header[0] == "provider":
		return p.Config()
	default:
		return p.Block(schema.Kind(header[0]), header[1])
	}
}

func innerBlock(block *schema.Block, name string) *schema.Block {
	nested := block.Blocks[name]
	if attribute := block.Attributes[name]; attribute != nil {
		nested = cmp.Or(attribute.Nested, attribute.AsBlock())
	}
	if nested == nil {
		return nil
	}
	return nested.Block
}

// nameChoices returns the arguments and blocks that may still be written, the required ones first.
func (c cursor) nameChoices(block *schema.Block, set map[string]bool) []choice {
	if block == nil {
		return nil
	}
	equals := " = "
	if strings.Contains(c.page.Source.RestOfLine(c.offset).In(c.page.Source), "=") {
		equals = ""
	}
	var required, optional []choice
	add := func(name choice, isRequired bool) {
		if isRequired {
			name.detail = "required " + name.detail
			required = append(required, name)
		} else {
			optional = append(optional, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(block.Attributes)) {
		if a := block.Attributes[name]; !a.ReadOnly() && !a.Deprecated && !set[name] && (name != "id" || !a.Computed) {
			add(choice{label: name, suffix: equals, detail: "argument", kind: kindProperty}, a.Required)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(block.Blocks)) {
		if nested := block.Blocks[name]; nested.Block != nil && !nested.Deprecated {
			add(choice{label: name, detail: "block", kind: kindStruct}, nested.Min > 0)
		}
	}
	return append(required, optional...)
}
