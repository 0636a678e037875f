package site

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cursus/internal/diag"
	"cursus/internal/parse/content"
	"cursus/internal/source"
)

// entry is a page or a folder, as it is sorted among its siblings.
type entry struct {
	page   *Page // of a folder, its hub, if it has one
	folder *folder
	weight float64
	name   string
}

func (f *folder) sorted() []entry {
	entries := make([]entry, 0, len(f.pages)+len(f.folders))
	add := func(page *Page, sub *folder, name string) {
		e := entry{page, sub, math.Inf(1), source.Fold(name)}
		if page != nil && page.Meta.Weight != nil {
			e.weight = min(*page.Meta.Weight, math.MaxFloat64)
		}
		entries = append(entries, e)
	}
	for _, p := range f.pages {
		add(p, nil, p.name)
	}
	for _, sub := range f.folders {
		add(sub.hub, sub, sub.name)
	}
	slices.SortStableFunc(entries, func(x, y entry) int { return cmp.Or(cmp.Compare(x.weight, y.weight), compareNatural(x.name, y.name)) })
	return entries
}

// compareNatural puts lesson-2 before lesson-10.
func compareNatural(x, y string) int {
	for x != "" && y != "" {
		restX, restY := strings.TrimLeft(x, "0123456789"), strings.TrimLeft(y, "0123456789")
		if restX == x || restY == y {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		numberX, numberY := strings.TrimLeft(x[:len(x)-len(restX)], "0"), strings.TrimLeft(y[:len(y)-len(restY)], "0")
		if order := cmp.Or(len(numberX)-len(numberY), cmp.Compare(numberX, numberY)); order != 0 {
			return order
		}
		x, y = restX, restY
	}
	return len(x) - len(y)
}

// glue is a `prev` or a `next`, as "first comes right before second".
type glue struct {
	first, second *Page
	by            *Page
	offset        int
}

func (g glue) touchesHeld() bool { return max(g.first.Hold.State, g.second.Hold.State) >= Held }

// chain reorders sorted lessons so that each chain stands where its first lesson sorted.
func (b *builder) chain(lessons []*Page) []*Page {
	after, before := map[*Page]*glue{}, map[*Page]*glue{}
	otherEnd := map[*Page]*Page{} // from a chain's first lesson to its last, and back
	end := func(p *Page) *Page { return cmp.Or(otherEnd[p], p) }
	for _, g := range b.glues(lessons) {
		rival := cmp.Or(after[g.first], before[g.second])
		switch {
		case rival != nil && rival.first == g.first && rival.second == g.second:
		case rival != nil:
			message := fmt.Sprintf("this puts %q right after %q, but %s:%d puts %q right after %q", g.second.slug(), g.first.slug(),
				rival.by.Source.Path, rival.by.Source.Line(rival.offset), rival.second.slug(), rival.first.slug())
			b.report(diag.Series, g.by, g.offset, message, "change or remove one of the two; prev or next on one side is enough").AboutHeld = g.touchesHeld()
		case end(g.first) == g.second:
			b.report(diag.Series, g.by, g.offset, fmt.Sprintf("this makes a cycle: %q already comes before %q", g.second.slug(), g.first.slug()),
				"remove it; a series has a first and a last lesson").AboutHeld = g.touchesHeld()
		default:
			after[g.first], before[g.second] = &g, &g
			head, tail := end(g.first), end(g.second)
			otherEnd[head], otherEnd[tail] = tail, head
		}
	}
	ordered := make([]*Page, 0, len(lessons))
	for _, p := range lessons {
		if before[p] != nil {
			continue
		}
		ordered = append(ordered, p)
		for g := after[p]; g != nil; g = after[g.second] {
			ordered = append(ordered, g.second)
		}
	}
	return ordered
}

// glues lists those between published lessons first, so that a draft cannot break their order.
func (b *builder) glues(lessons []*Page) []glue {
	var published, held []glue
	for _, p := range lessons {
		for i, ref := range []content.Ref{p.Meta.Prev, p.Meta.Next} {
			target := b.lookUp(p, ref)
			if target == nil || target.tree != p.tree {
				continue
			}
			g := glue{target, p, p, ref.Offset}
			if i == 1 {
				g.first, g.second = p, target
			}
			switch {
			case target.Kind != content.Lesson || target.folder.series() != p.folder.series():
				b.report(diag.Series, p, ref.Offset, target.Source.Path+" is not a lesson of this series",
					"prev and next order one series; list it under related or prerequisites, or give it the same series").AboutHeld = g.touchesHeld()
			case g.touchesHeld():
				held = append(held, g)
			default:
				published = append(published, g)
			}
		}
	}
	return append(published, held...)
}
