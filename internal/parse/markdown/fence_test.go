package markdown

import (
	"strings"
	"testing"

	"cursus/internal/source"
)

func TestFences(t *testing.T) {
	runExamples(t, Options{}, []example{
		{"title and marks", "'''text title=\"a <b>.tf\" {2}\na\nb\n'''",
			`<figure class="code" data-lang="text"><figcaption><span class="code-title">a &lt;b&gt;.tf</span></figcaption><pre class="chroma" tabindex="0"><code class="language-text">a<span class="line hl">b</span></code></pre></figure>`, ""},
		{"transcript", "'''console\n$ ls\na\n'''",
			`<figure class="code shell" data-lang="console"><pre class="chroma" tabindex="0"><code class="language-console"><span class="gp">$ </span><span class="nb">ls</span><span class="go">a</span></code></pre></figure>`, ""},
		{"mermaid", "'''mermaid\na --> b\n'''", `<pre class="mermaid">a --&gt; b</pre>`, ""},
		{"any case", "- x\n\n  '''TF\n  a = = 1\n  '''", "", "hcl-syntax:4"},
		{"nolint", "'''hcl nolint\na = = 1\n'''", "", ""},
		{"invalid and wrong", "'''hcl invalid\na = = 1\n'''", "", ""},
		{"invalid and right", "'''hcl invalid\na = 1\n'''", "", "fence:1"},
		{"unclosed", "'''hcl\na = 1\n", "", "fence:1"},
		{"unclosed before another", "'''hcl\na = 1\n\nSome prose.\n\n'''hcl\nb = 2\n'''", "", "fence:1"},
		{"Markdown about fences", "''''markdown\n'''hcl\n'''\n''''", "", ""},
		{"near-miss label", "'''hcl-terrafom\na = 1\n'''", "", "fence:1"},
		{"unknown label", "'''rego-ish\na\n'''", "", ""},
		{"no label", "'''\nresource \"a\" \"b\" {\n  c = 1\n}\n'''", "", "fence:1"},
		{"mark past the end", "'''hcl {1,3-4}\na = 1\n'''", "", "fence:1"},
		{"near-miss option", "'''hcl nolnt titel=\"a\"\na = 1\n'''", "", "fence:1 fence:1"},
		{"others' options", "'''hcl linenums=\"1\" showLineNumbers hl_lines=\"1\"\na = 1\n'''", "", ""},
	})
}

func TestFenceInfo(t *testing.T) {
	for _, text := range []string{`hcl title="main.tf" {2,4-5}`, `hcl{2, 4–5} title=main.tf`, `hcl title=“main.tf” hl_lines="2 4-5"`, `hcl:main.tf {2,4,5}`, `{.hcl title='main.tf' hl_lines=[2,"4-5"]}`} {
		info := parseFenceInfo(text, 9)
		var marked []byte
		for line := 1; line <= 6; line++ {
			marked = append(marked, map[bool]byte{false: '.', true: 'x'}[info.marked(line)])
		}
		if info.label != "hcl" || info.title != "main.tf" || string(marked) != ".x.xx." || info.problems != nil {
			t.Errorf("%s gives %+v", text, info)
		}
	}
}

func TestAHeadingIsNotFixed(t *testing.T) {
	if findings := parse("## `for-each`", Options{}).Findings; len(findings) != 1 || findings[0].Fixes != nil {
		t.Errorf("findings = %+v", findings)
	}
}

func TestFixesKeepContainers(t *testing.T) {
	for before, after := range map[string]string{
		"> 1. '''hcl\n>    a {\n>    b=1\n>\n>    }\n>    '''\n": "> 1. '''hcl\n>    a {\n>      b = 1\n>\n>    }\n>    '''\n",
		"!!! note\n\t'''hcl\n\ta {\n\t\tb = 1\n\t}\n\t'''\n":     "!!! note\n\t'''hcl\n\ta {\n\t  b = 1\n\t}\n\t'''\n",
		"  '''hcl\na {\nb = 1\n}\n  '''\n":                       "  '''hcl\na {\n    b = 1\n}\n  '''\n",
		"'''Terrafrom {1}\na = 1\n'''\nUse 'for-each'.":          "'''terraform {1}\na = 1\n'''\nUse 'for_each'.",
	} {
		before, after = strings.ReplaceAll(before, "'", "`"), strings.ReplaceAll(after, "'", "`")
		var edits []source.Edit
		for _, f := range parse(before, Options{}).Findings {
			edits = append(edits, f.Fixes[0].Edits...)
		}
		got, err := source.Patch([]byte(before), edits)
		if err != nil || string(got) != after {
			t.Errorf("%q\n got %q, %v\nwant %q", before, got, err, after)
		}
		if left := findingsOf(parse(after, Options{})); left != "" {
			t.Errorf("%q still has %s", after, left)
		}
	}
}
