// Package schema describes what a block may hold, and knows that of providers' blocks:
// from the schemas that Cursus embeds, and from those that a site saves under schemas/.
package schema

import (
	"sync"

	"github.com/zclconf/go-cty/cty"
)

// Block is what the body of a block may hold. Blocks are shared: change none that you did not make.
type Block struct {
	Attributes map[string]*Attribute
	Blocks     map[string]*Nested
	Deprecated bool

	Open bool       // it may hold names that are not listed, such as a module's inputs
	Rest *Attribute // what any other argument is, as in locals

	typeOnce   sync.Once
	objectType cty.Type
}

// Attribute is an argument, or a value that can only be read.
type Attribute struct {
	Type   cty.Type // with Nested, the type that it implies
	Nested *Nested  // the attributes of an object, where each has flags of its own

	Required, Optional, Computed     bool
	Sensitive, WriteOnly, Deprecated bool

	Syntax // only the language's own arguments have one
}

// ReadOnly reports whether only the provider may set the attribute.
func (a *Attribute) ReadOnly() bool { return a.Computed && !a.Optional && !a.Required }

// Nested is a block, or an attribute's object, with how many of them there may be.
type Nested struct {
	*Block
	Nesting  Nesting
	Min, Max int // a Max of 0 is no limit

	Header // only the language's own blocks have one
}

// Nesting says which value several nested blocks make together.
type Nesting string

// The nestings, as the engines spell them.
const (
	Single Nesting = "single"
	Group  Nesting = "group" // as Single, but never null
	List   Nesting = "list"
	Set    Nesting = "set"
	Map    Nesting = "map" // each block has a label, its key
)

// Type is that of the object which the block gives to those who read it.
func (b *Block) Type() cty.Type {
	b.typeOnce.Do(func() {
		types := make(map[string]cty.Type, len(b.Attributes)+len(b.Blocks))
		for name, attribute := range b.Attributes {
			types[name] = attribute.Type
		}
		for name, nested := range b.Blocks {
			types[name] = nested.Type()
		}
		b.objectType = cty.Object(types)
	})
	return b.objectType
}

// Type is that of the nested blocks together.
func (n *Nested) Type() cty.Type {
	switch n.Nesting {
	case List:
		return cty.List(n.Block.Type())
	case Set:
		return cty.Set(n.Block.Type())
	case Map:
		return cty.Map(n.Block.Type())
	default:
		return n.Block.Type()
	}
}

// AsBlock returns the blocks that may be written in place of the attribute, or nil. The engines
// allow them for a list or a set of objects, such as ingress in aws_security_group.
func (a *Attribute) AsBlock() *Nested {
	if a.Nested != nil || !a.Type.IsListType() && !a.Type.IsSetType() || !a.Type.ElementType().IsObjectType() {
		return nil
	}
	nested := &Nested{Block: &Block{Attributes: map[string]*Attribute{}}, Nesting: List}
	if a.Type.IsSetType() {
		nested.Nesting = Set
	}
	for name, t := range a.Type.ElementType().AttributeTypes() {
		nested.Attributes[name] = &Attribute{Type: t, Optional: true}
	}
	return nested
}
