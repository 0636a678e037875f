package terraform

import (
	"cursus/internal/check/schema"
	"cursus/internal/source"
)

// Use is a block that needs a provider.
type Use struct {
	Source int // an index into those that were given
	Span   source.Span
	// Provider is a source, or a local name where the lesson gives none.
	Provider, Constraint string
	Schema               *schema.Provider // nil if none fits
}

// Uses lists the blocks of a lesson's fences that need a provider, with the schema that judges each.
func (l Lesson) Uses(sources []Source) (uses []Use) {
	for _, m := range l.readFences(sources).modules {
		for _, d := range m.inOrder {
			local := d.of
			if d.kind != "provider" {
				local = localName(d.of, d.block)
			}
			if d.of != "" && local != "terraform" && isName(local) && !d.in.standsIn(local) {
				provider, constraint := m.wanted(local)
				uses = append(uses, Use{d.in.index, spanOf(d.at), provider, constraint, m.provider(local)})
			}
		}
	}
	return uses
}

// Chooser returns what gives, for a provider's local name, the schema that would judge one more fence, or nil.
func (l Lesson) Chooser(sources []Source) func(local string) *schema.Provider {
	return l.readFences(sources).newModule().provider
}

// Choice is the schema by which a resource's type was judged.
type Choice struct {
	Source int // an index into those that were given
	Type   string
	Schema *schema.Provider // nil if none fits
}

func (m *module) noteChoices() {
	for _, d := range m.inOrder {
		if m.Choices != nil && d.of != "" && d.kind != "provider" {
			*m.Choices = append(*m.Choices, Choice{d.in.index, d.of, m.provider(localName(d.of, d.block))})
		}
	}
}
