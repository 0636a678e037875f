package check

import (
	"slices"
	"strings"

	"cursus/internal/check/schema"
	"cursus/internal/check/terraform"
	"cursus/internal/parse/content"
)

// SchemaOf returns the schema by which a resource's type was judged in a fence of a page, or nil. It parses nothing.
type SchemaOf func(page *content.Page, fence int, resourceType string) *schema.Provider

// SchemaOf answers for the run that has just ended, even once another has begun.
func (c *Checker) SchemaOf() SchemaOf {
	cfg, schemas, byPage := c.cfg, c.schemas, map[any]any{}
	for page, choices := range c.choices.Range {
		byPage[page] = choices
	}
	return func(page *content.Page, fence int, resourceType string) *schema.Provider {
		choices, _ := byPage[page].([]terraform.Choice)
		for _, choice := range slices.Backward(choices) { // a lab's come last, and know all its files
			if choice.Source == fence && choice.Type == resourceType {
				return choice.Schema
			}
		}
		local, _, _ := strings.Cut(resourceType, "_") // of a block that could not be read
		return lessonOf(cfg, schemas, page).Chooser(nil)(local)
	}
}
