package stamp

import (
	"slices"

	"cursus/internal/datafile"
)

// differsOnlyBy reports whether the table after is the table before with fields set.
func differsOnlyBy(fields []field, before, after *datafile.Node) bool {
	if before == nil || before.Kind == datafile.Empty {
		before = &datafile.Node{Kind: datafile.Table}
	}
	if before.Kind != datafile.Table || after.Kind != datafile.Table {
		return false
	}
	othersBefore, othersAfter := slices.Clone(before.Children), slices.Clone(after.Children)
	for _, f := range fields {
		was, is := child(before, f.key), child(after, f.key)
		switch {
		case is == nil:
			return false
		case f.fields != nil && !differsOnlyBy(f.fields, was, is):
			return false
		case f.fields == nil && (is.Text != f.text || was != nil && len(was.Children) > 0):
			return false
		}
		othersBefore = slices.DeleteFunc(othersBefore, func(n *datafile.Node) bool { return n == was })
		othersAfter = slices.DeleteFunc(othersAfter, func(n *datafile.Node) bool { return n == is })
	}
	return slices.EqualFunc(othersBefore, othersAfter, same)
}

func same(a, b *datafile.Node) bool {
	return a.Key == b.Key && a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Children, b.Children, same)
}
