package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cursus/internal/source"
)

func TestAnchors(t *testing.T) {
	doc := parse("# Titre\n## Créer l'état\n## Créer l'état\n## `count` & for_each ?\n## Été {#summer}\n## summer\n## The map {}\n## 🚀\n<a name=\"old\"></a>\n", Options{})
	var ids, texts []string
	for _, h := range doc.Headings {
		ids, texts = append(ids, h.ID), append(texts, h.Text)
	}
	if want := []string{"créer-létat", "créer-létat-1", "count--for_each-", "summer", "summer-1", "the-map-", "section"}; !slices.Equal(ids, want) {
		t.Errorf("ids = %q, want %q", ids, want)
	}
	if texts[3] != "Été" || texts[5] != "The map {}" {
		t.Errorf("texts = %q", texts)
	}
	if doc.Title != "Titre" || doc.TitleID != "titre" || !doc.Anchors["titre"] || !doc.Anchors["old"] {
		t.Errorf("title %q #%s, anchors %v", doc.Title, doc.TitleID, doc.Anchors)
	}
}

func TestHeadings(t *testing.T) {
	runExamples(t, Options{Title: "L'État"}, []example{
		{"an H1 that repeats the title goes", "# l’état\ntext", "<p>text</p>", ""},
		{"another H1 stays", "# Other\n", "<h1>Other</h1>", ""},
	})
}

func TestCallouts(t *testing.T) {
	box := func(kind, title, body string) string {
		return `<div class="callout callout-` + kind + `" role="note"><p class="callout-title">` + title + "</p>" + body + "</div>"
	}
	runExamples(t, Options{}, []example{
		{"GitHub", "> [!WARNING]\n> a\n\nb", box("warning", "[callout_warning]", "<p>a</p>") + "<p>b</p>", ""},
		{"plain quote", "> [a] b", "<blockquote><p>[a] b</p></blockquote>", ""},
		{"colons with a title", ":::tip Use 'moved'\na\n:::\nb", box("tip", "Use <code>moved</code>", "<p>a</p>") + "<p>b</p>", ""},
		{"bracketed title, unknown type", ":::zut[Oh]\na\n:::", box("note", "Oh", "<p>a</p>"), ""},
		{"nested colons", ":::note\n:::tip\na\n:::\nb\n:::\nc", box("note", "[callout_note]", box("tip", "[callout_tip]", "<p>a</p>")+"<p>b</p>") + "<p>c</p>", ""},
		{"colons in code close nothing", ":::note\n'''\n:::\n'''\n:::\n", "", ""},
		{"colons after a list", ":::note\n- a\n:::\nb", box("note", "[callout_note]", "<ul><li>a</li></ul>") + "<p>b</p>", ""},
		{"unclosed", "a\n\n:::note\nb", "", "markup:3"},
		{"stray closer", "a\n\n:::\n", "", "markup:3"},
		{"MkDocs", "!!! warning \"T\"\n    a\n\n    b\n\nc", box("warning", "T", "<p>a</p><p>b</p>") + "<p>c</p>", ""},
		{"folded, nested, with tabs", "!!! note\n\t???+ tip\n\t\ta\n", box("note", "[callout_note]",
			`<details class="callout callout-tip" open><summary class="callout-title">[callout_tip]</summary><p>a</p></details>`), ""},
		{"Registry", "~> a\nb\n\n!> c\n\n-> d", box("warning", "[callout_warning]", "<p>ab</p>") + box("danger", "[callout_danger]", "<p>c</p>") + box("note", "[callout_note]", "<p>d</p>"), ""},
		{"a constraint is no callout", "~> 5.0 allows 5.9", "<p>~&gt; 5.0 allows 5.9</p>", ""},
		{"nor is an arrow in a paragraph", "a\n-> b", "<p>a-&gt; b</p>", ""},
	})
}

func TestFAQ(t *testing.T) {
	runExamples(t, Options{}, []example{
		{"headings", "## 6. FAQ\n### Why?\na\n## Next\nb",
			`<h2>6. FAQ</h2><details class="faq"><summary><h3>Why?</h3></summary><p>a</p></details><h2>Next</h2><p>b</p>`, ""},
		{"bold", "## FAQ\n**Why?** a\n\nb\n\n**How?**\nc",
			`<h2>FAQ</h2><details class="faq"><summary>Why?</summary><p> a</p><p>b</p></details><details class="faq"><summary>How?</summary><p>c</p></details>`, ""},
		{"mark after the bold, in a list", "## FAQ\n- **Why** ? a\n- **How?** b",
			`<h2>FAQ</h2><details class="faq"><summary>Why ?</summary> a</details><details class="faq"><summary>How?</summary> b</details>`, ""},
		{"elsewhere", "## Notes\n**Why?** a", "<h2>Notes</h2><p><strong>Why?</strong> a</p>", ""},
	})
}

func TestRawHTML(t *testing.T) {
	runExamples(t, Options{}, []example{
		{"allowed", "<details open>\n<summary>a</summary>\n\n*b* <kbd>c</kbd>\n\n</details>", `<details open=""><summary>a</summary><p><em>b</em> <kbd>c</kbd></p></details>`, ""},
		{"script", "a\n\n<script>\nalert(1)\n</script>\n\nb", "<p>a</p><p>b</p>", "markup:3"},
		{"attributes", "<div\n onclick=\"x()\" style=\"a\" id=\"i\">a</div>", `<div id="i">a</div>`, "markup:1"},
		{"comments", "<!-- a\n\nb -->\nc <!-- d --> e\n\n<div><!-- f --></div>", "<p>c  e</p><div></div>", ""},
		{"unclosed comment", "a\n\n<!-- b\n\nc", "<p>a</p>", "markup:3"},
		{"placeholders", "<your_name>, <bucket-name>, <address> and <NAME>", "<p>&lt;your_name&gt;, &lt;bucket-name&gt;, &lt;address&gt; and &lt;NAME&gt;</p>", ""},
		{"a placeholder alone starts no block", "<name>\n*a*", "<p>&lt;name&gt;<em>a</em></p>", ""},
		{"MDX", "<Tabs>\n\na\n\n</Tabs>", "<p>&lt;Tabs&gt;</p><p>a</p><p>&lt;/Tabs&gt;</p>", "markup:1"},
		{"stray end tag", "</div>\n\na", "<p>a</p>", ""},
		{"unclosed in a callout", "> <div>\n> a\n\nb", "<blockquote><div>a</div></blockquote><p>b</p>", ""},
		{"links and images", `<p><a href="a.md" target="_blank"><img src="b.png" width="9"></a></p>`, `<p><a href="a.md" target="_blank"><img src="b.png" alt="" width="9"></a></p>`, ""},
		{"one h1", "<h1>a</h1>", "<h2>a</h2>", ""},
	})
	runExamples(t, Options{UnsafeHTML: true}, []example{
		{"unsafe keeps all but comments", "<script>a<b</script>\n\n<!-- c -->\n<i style=\"d\">e</i>", `<script>a<b</script><p><i style="d">e</i></p>`, ""},
	})
}

func TestBareURLsKeepAccents(t *testing.T) {
	doc := parse("Voir https://fr.example/wiki/État_(calcul), puis la suite.", Options{Lang: "fr"})
	if len(doc.Links) != 1 || doc.Links[0].Dest != "https://fr.example/wiki/État_(calcul)" || doc.Links[0].Span.Start != len("Voir ") {
		t.Errorf("links = %+v", doc.Links)
	}
}

func TestFrenchSpacing(t *testing.T) {
	visible := strings.NewReplacer(noBreakSpace, "_", narrowNoBreakSpace, "^")
	for text, want := range map[string]string{
		"Note : a ; b ? c !":                  "Note_: a^; b^? c^!",
		"Note: a; b? c?!":                     "Note_: a^; b^? c^?!",
		"« a » et «b»":                        "«_a_» et «_b_»",
		"Déjà\u00a0: «\u00a0a\u00a0»":         "Déjà_: «_a_»",
		"**Gras** : « `x` » ?":                "<strong>Gras</strong>_: «_<code>x</code>_»^?",
		"`a ? b : c` et --var-file: 12:30":    "<code>a ? b : c</code> et --var-file: 12:30",
		"a != b, :smile: arn:aws:s3:: (ok ?)": "a != b, 😄 arn:aws:s3:: (ok^?)",
		"https://a.example/?b=c;d !":          `<a href="https://a.example/?b=c;d">https://a.example/?b=c;d</a>^!`,
	} {
		if got := visible.Replace(bodyOf(parse(text, Options{Lang: "fr"}))); got != "<p>"+want+"</p>" {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
	if got := bodyOf(parse("Note : a?", Options{Lang: "en"})); got != "<p>Note : a?</p>" {
		t.Errorf("English was typeset: %q", got)
	}
}

func TestGlossaryTerms(t *testing.T) {
	terms := NewTerms([][]string{{"état", "états"}, {"état distant"}, {"plan"}})
	runExamples(t, Options{Terms: terms}, []example{
		{"first use, longest spelling", "L’état distant, l’État, les états", "<p>L’{état distant}, l’{État}, les états</p>", ""},
		{"prose only", "## plan\n'plan' [plan](a) plan.out --plan planète\n\nplan.", `<h2>plan</h2><p><code>plan</code> <a href="a">plan</a> plan.out --plan planète</p><p>{plan}.</p>`, ""},
	})
}

func TestSummaryAndSections(t *testing.T) {
	doc := parse("# T\n![a](a.png)\n\n> quoted\n\nFirst *one*\nhere.\n\n## A\nb `c`\n\n```hcl\nd = 1\n```\n## Quiz\n**1. secret?**\n- [x] e\n- [ ] f\n", Options{})
	if doc.Summary != "First one here." {
		t.Errorf("summary = %q", doc.Summary)
	}
	var got []string
	for _, s := range doc.Sections {
		got = append(got, s.ID+"|"+s.Heading+"|"+strings.Join(strings.Fields(string(s.AppendText(nil))), " "))
	}
	if want := []string{"||quoted First one here.", "a|A|b c d = 1", "quiz|Quiz|"}; !slices.Equal(got, want) {
		t.Errorf("sections = %q, want %q", got, want)
	}
}

func TestFootnotesAreNumberedAsCited(t *testing.T) {
	doc := parse("One![^b] two[^a] three[^b] [^c]\n\n[^a]: A\n[^b]: B\n[^b]: Again\n[^unused]: No[^a]", Options{})
	if got, want := textOf(t, doc), "One!1 two2 three1 [^c]\n\n\n\nB\u00a0↩\ufe0e\u00a0↩\ufe0e\n\n\nA\u00a0↩\ufe0e\n\n\n\n"; got != want {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestIgnoreCoversTheNextBlock(t *testing.T) {
	doc := parse("a\n\n<!-- cursus-ignore table, hcl-term -- why -->\n<!-- cursus-ignore fence -->\n\n- b\n- c\n\nd <!-- cursus-ignore seo -->\ne\n\nf", Options{})
	want := "[{table {3 48} 3 7} {hcl-term {3 48} 3 7} {fence {49 77} 4 7} {seo {90 116} 9 10}]"
	if fmt.Sprint(doc.Ignores) != want {
		t.Errorf("ignores = %v, want %v", doc.Ignores, want)
	}
}

func TestNestingLimit(t *testing.T) {
	for _, unit := range []string{"> ", "- ", ":::note\n"} {
		if doc := parse(strings.Repeat(unit, source.MaxNesting)+"a", Options{}); doc.Refused {
			t.Errorf("%q is refused at the limit", unit)
		}
		if doc := parse(strings.Repeat(unit, source.MaxNesting+1)+"a", Options{}); !doc.Refused || !strings.HasPrefix(findingsOf(doc), "limit:") {
			t.Errorf("%q past the limit gives %s", unit, findingsOf(doc))
		}
	}
}

func TestDecoration(t *testing.T) {
	runExamples(t, Options{}, []example{
		{"MkDocs decoration", ":material-check: a [b](c){ .md-button } :smile:", `<p>a <a href="c">b</a> 😄</p>`, ""},
		{"emoji codes", "**:+1::tada:** :nope: arn:aws:link:a 1:100:2 ':smile:'", "<p><strong>👍🎉</strong> :nope: arn:aws:link:a 1:100:2 <code>:smile:</code></p>", ""},
	})
}
