package check

import "testing"

func TestMarkupFromElsewhere(t *testing.T) {
	runExamples(t, []example{
		{"undefined references", "[a][b]\n\n[the 'plan'][c]\n\n![d][]\n\n[e][f]\n\n[f]: https://a.example/", "markup:1 markup:3 markup:5"},
		{"indexes", "list[a][b], m[\"a\"][\"b\"], [0][1], f(x)[a][b], \\[a][b]", ""},
		{"footnotes", "a[^1] b[^gone]\n\n[^1]: c\n\n[^1]: d\n\n[^unused]: e", "markup:1 markup:5 markup:7"},
		{"a character class", "Use [^a-z] or '[^x]'.", ""},
		{"text taken for a definition", "[Note]: important\n\n[//]: # (a comment)\n\n[spare]: https://a.example/", "markup:1"},
		{"a fence under a summary", "<details>\n<summary>a</summary>\n'''hcl\na = = 1\n'''\n</details>", "hcl-syntax:4"},
		{"Markdown in HTML", "<div>\n'''hcl\na = 1\n'''\n</div>\n\n<details><summary>a</summary>\nSee [b](c).\n</details>", "markup:2 markup:8"},
		{"text in HTML", "<pre>\n- a\n</pre>\n\n<p><b>a</b> - b, 2 ** 3</p>", ""},
		{"Obsidian", "[[State]]\n\n![[a.png]]\n\na %%note%%\n\n==bright==\n\nb ^a1b2c3\n\nc^[an inline note]", "markup:1 markup:3 markup:5 markup:7 markup:9 markup:11"},
		{"its signs in ordinary use", "a == b and c == d, 100%% sure, [[1, 2]], [[ -f a ]], 2 ^ 8, C++ and ^1.2", ""},
		{"includes", "--8<-- \"a.md\"\n\n{{#include b.md}}\n\n'''text\n--8<-- \"c.tf\"\n'''\n\n'''md\n{{#include d}}\n'''", "markup:1 markup:3 markup:6"},
		{"MkDocs's abbreviations and reviews", "*[HCL]: A language\n\na {++b++}\n\nc {>>sure?<<}\n\n*[d](e)* {--help}", "markup:1 markup:3 markup:5"},
		{"attribute lists", "[a](b){ target=_blank }\n\nc\n{: .note }\n\n## D {#d}\n\n{ a = 1 } [e](f){ .md-button }", "markup:1 markup:4"},
		{"MyST", "'''{note}\nText\n'''\n\nSee {ref}'state'.", "markup:1 markup:5"},
		{"braces in ordinary use", "'''{.hcl}\na = 1\n'''\n\n'''hcl {1}\na = 1\n'''\n\nOpen {doc} in 'vi'.", ""},
		{"definition lists, once a page", "State\n: What exists\n\nPlan\n: A preview", "markup:2"},
		{"a definition of code", "Text.\n\n'plan'\n:   A preview", "markup:4"},
		{"a wrapped colon", "Cette phrase est assez longue pour que la ligne se termine ici\n: la suite.\n\nUne\nautre\n: fin.", ""},
		{"dropped attributes", "<img src=a alt=b srcset=c>\n\n<img src=a alt=b loading=eager>\n\n<a href=a src=b>c</a>\n\n<img src=a alt=b loading=lazy>", "markup:1 markup:3 markup:5"},
		{"HCL under another label", "'''t\nlocals {\n}\n'''\n'''zzz\nlocals {\n}\n'''\n'''text\nlocals {\n}\n'''", "fence:1 fence:5"},
	})
}
