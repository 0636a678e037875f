package fence

import (
	"strings"
	"testing"

	"cursus/internal/parse/markdown"
	"cursus/internal/source"
)

func TestHTML(t *testing.T) {
	for _, e := range []struct{ name, markdown, html string }{
		{"title and marks", "'''text title=\"a <b>.tf\" {2}\na\nb\n'''",
			`<figure class="code" data-lang="text"><figcaption><span class="code-title">a &lt;b&gt;.tf</span></figcaption><pre class="chroma" tabindex="0"><code class="language-text">a<span class="line hl">b</span></code></pre></figure>`},
		{"transcript", "'''console\n$ ls\na\n'''",
			`<figure class="code shell" data-lang="console"><pre class="chroma" tabindex="0"><code class="language-console"><span class="gp">$ </span><span class="nb">ls</span><span class="go">a</span></code></pre></figure>`},
		{"mermaid", "'''mermaid\na --> b\n'''", `<pre class="mermaid">a --&gt; b</pre>`},
		{"invalid", "'''text invalid\na\n'''", `<figure class="code invalid" data-lang="text"><figcaption><span class="code-invalid">code_invalid</span></figcaption><pre class="chroma" tabindex="0"><code class="language-text">a</code></pre></figure>`},
		{"indented", "    $ <a>", `<figure class="code"><pre class="chroma" tabindex="0"><code>$ &lt;a&gt;</code></pre></figure>`},
	} {
		doc, got := markdown.Parse(source.New("a.md", strings.ReplaceAll(e.markdown, "'", "`")), 0, markdown.Options{}), ""
		for _, part := range Compile(&doc.Fences[0]).HTML {
			got += part.HTML + part.Text
		}
		if got = strings.ReplaceAll(got, "\n", ""); got != e.html {
			t.Errorf("%s\n got %s\nwant %s", e.name, got, e.html)
		}
	}
}
