package markdown

import "testing"

func TestTabs(t *testing.T) {
	tab := func(label, body string) string {
		return `<div class="tab"><p class="tab-label">` + label + "</p><p>" + body + "</p></div>"
	}
	set := func(tabs string) string { return `<div class="tabs">` + tabs + "</div>" }
	runExamples(t, Options{}, []example{
		{"a set", "x\n=== \"A\"\n    a\n\n=== \"'B'\"\n\n\tb\n\nc", "<p>x</p>" + set(tab("A", "a")+tab("<code>B</code>", "b")) + "<p>c</p>", ""},
		{"another set", "=== \"A\"\n    a\n===! \"B\"\n    b", set(tab("A", "a")) + set(tab("B", "b")), ""},
		{"shown first", "===+ \"A\"\n    a", set(`<div class="tab" data-default><p class="tab-label">A</p><p>a</p></div>`), ""},
		{"French quotes", "=== «\u00a0A\u00a0»\n    a", set(tab("A", "a")), ""},
		{"nested", "=== \"A\"\n    === \"B\"\n        b", set(`<div class="tab"><p class="tab-label">A</p>` + set(tab("B", "b")) + "</div>"), ""},
		{"not indented", "=== \"A\"\n\na", "", "markup:1"},
		{"a heading's underline", "A\n===", "", ""},
	})
}
