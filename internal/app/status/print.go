package status

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"
)

// WriteJSON prints the board as one object.
func (b Board) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(b)
}

// WriteText prints the board as a table.
func (b Board) WriteText(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "LESSON\tLANG\tVERIFIED\tTRANSLATION\tERRORS\tWARNINGS\tSTATE")
	for _, l := range b.Lessons {
		state := l.State
		if l.Reason != "" {
			state += ": " + l.Reason
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\t%d\t%s\n", l.URL, l.Language, l.Age(), cmp.Or(l.Translation, "-"), l.Errors, l.Warnings, state)
	}
	return table.Flush()
}

// Age says in words how long ago the lesson was verified, and whether an engine ran it.
func (l Lesson) Age() string {
	if l.VerifiedDays == nil {
		return "never"
	}
	age := fmt.Sprintf("%d days ago", *l.VerifiedDays)
	switch days := *l.VerifiedDays; {
	case days < 0:
		age = "in the future"
	case days == 0:
		age = "today"
	case days == 1:
		age = "yesterday"
	}
	if len(l.Executed) > 0 {
		age += ", executed"
	}
	return age
}
