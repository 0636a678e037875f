package translation

import "slices"

// Match is a section in each page of a pair, by its index, or None where a page lacks it.
type Match [2]int

// None is the index of a section that is not there.
const None = -1

// MatchByShape pairs the sections of twins. Where one has more, those at the start and at the end
// that look alike go together, and the rest by their order.
func MatchByShape(sections [2][]Section) []Match {
	a, b := sections[0], sections[1]
	alike := func(i, j int) bool { return a[i].Level == b[j].Level && a[i].fences == b[j].fences }
	shorter, longer := min(len(a), len(b)), max(len(a), len(b))
	head, tail := 1, 0
	for head < shorter && alike(head, head) {
		head++
	}
	for head+tail < shorter && alike(len(a)-1-tail, len(b)-1-tail) {
		tail++
	}
	matches := slices.Repeat([]Match{{None, None}}, longer)
	for side, own := range sections {
		for i := range own {
			if i < len(own)-tail {
				matches[i][side] = i
			} else {
				matches[i+longer-len(own)][side] = i
			}
		}
	}
	return matches
}

// Rows returns the record of twins that agree.
func Rows(sections [2][]Section) (rows []Row) {
	for _, match := range MatchByShape(sections) {
		var row Row
		for side, i := range match {
			if i != None {
				row[side] = sections[side][i].Mark
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// alignment says which row each section of one page was, when it was recorded.
type alignment struct {
	sections  []Section
	rowOf     []int // by section; None for a new one
	sectionOf []int // by row; None if it is gone, or never was
}

// align knows a section by its text, else by its heading, else by its place after the one before.
func align(sections []Section, rows []Row, side int) alignment {
	a := alignment{sections, slices.Repeat([]int{None}, len(sections)), slices.Repeat([]int{None}, len(rows))}
	match := func(section, row int) { a.rowOf[section], a.sectionOf[row] = row, section }
	match(0, 0)
	for _, keyOf := range []func(Mark) string{func(m Mark) string { return m.Digest }, func(m Mark) string { return m.Anchor }} {
		free := map[string][]int{}
		for i, row := range rows {
			if a.sectionOf[i] == None && row[side] != (Mark{}) {
				free[keyOf(row[side])] = append(free[keyOf(row[side])], i)
			}
		}
		for i, s := range sections {
			if key := keyOf(s.Mark); a.rowOf[i] == None && len(free[key]) > 0 {
				match(i, free[key][0])
				free[key] = free[key][1:]
			}
		}
	}
	for i := 1; i < len(sections); i++ {
		if a.rowOf[i] != None || a.rowOf[i-1] == None {
			continue
		}
		next := a.rowOf[i-1] + 1
		for next < len(rows) && rows[next][side] == (Mark{}) {
			next++
		}
		if next < len(rows) && a.sectionOf[next] == None {
			match(i, next)
		}
	}
	return a
}

// near returns the section of a row, or else the last before it.
func (a alignment) near(row int) int {
	for a.sectionOf[row] == None {
		row--
	}
	return a.sectionOf[row]
}
