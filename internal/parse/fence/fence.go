// Package fence compiles the code of a page's fences, in a step of its own after the Markdown.
package fence

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/alecthomas/chroma/v2"

	"cursus/internal/parse/highlight"
	"cursus/internal/parse/markdown"
	"cursus/internal/parse/tf"
	"cursus/internal/parse/transcript"
)

// Compiled is a fence's code, read and highlighted. It depends only on the code and the options,
// so pages share it, and offsets in it count from the start of the code.
type Compiled struct {
	HTML  markdown.Fragment
	HCL   *tf.Snippet       // nil for another language
	Calls []transcript.Call // of a shell fence
}

type cacheKey struct {
	code, lang, title, marks       string
	lab, invalid, noLint, indented bool
}

// cache maps a cacheKey to a weak.Pointer[Compiled]. An entry lasts as long as a page has it.
var cache sync.Map

// Compile is safe for concurrent use.
func Compile(f *markdown.Fence) *Compiled {
	key := cacheKey{f.Code, f.Lang, f.Title, fmt.Sprint(f.Marks), f.Lab, f.Invalid, f.NoLint, f.Indented}
	if entry, ok := cache.Load(key); ok {
		if compiled := entry.(weak.Pointer[Compiled]).Value(); compiled != nil {
			return compiled
		}
	}
	compiled := compile(f)
	entry := weak.Make(compiled)
	cache.Store(key, entry)
	runtime.AddCleanup(compiled, func(key cacheKey) { cache.CompareAndDelete(key, entry) }, key)
	return compiled
}

func compile(f *markdown.Fence) *Compiled {
	switch {
	case f.Lang == markdown.DiagramLabel:
		return &Compiled{HTML: markdown.Fragment{{HTML: `<pre class="mermaid">` + escaped(f.Code) + "</pre>\n"}}}
	case f.Indented:
		return &Compiled{HTML: figure(f, []chroma.Token{{Type: chroma.Text, Value: f.Code}}, false)}
	case tf.IsLabel(f.Lang):
		tokens, snippet := tf.Analyze(f.Code, tf.Options{Label: f.Lang, Title: f.Title, Plain: f.Lab, HighlightOnly: f.NoLint})
		if strings.HasPrefix(f.Code, "> ") { // so that the expressions are copied without their replies
			tokens = highlight.Shell(transcript.Read("console", f.Code))
		}
		return &Compiled{HTML: figure(f, tokens, false), HCL: snippet}
	}
	if entries := transcript.Read(f.Lang, f.Code); entries != nil {
		return &Compiled{HTML: figure(f, highlight.Shell(entries), true), Calls: transcript.Calls(entries...)}
	}
	return &Compiled{HTML: figure(f, highlight.Tokens(f.Lang, f.Code), f.Lang == "powershell")}
}

func figure(f *markdown.Fence, tokens []chroma.Token, terminal bool) (html markdown.Fragment) {
	var out bytes.Buffer
	out.Grow(6 * len(f.Code))
	out.WriteString(`<figure class="code`)
	if terminal {
		out.WriteString(" shell")
	}
	if f.Invalid {
		out.WriteString(" invalid")
	}
	codeTag := "<code>"
	if f.Lang != "" {
		out.WriteString(`" data-lang="` + escaped(f.Lang))
		codeTag = `<code class="language-` + escaped(f.Lang) + `">`
	}
	out.WriteString(`">`)
	if f.Title != "" || f.Invalid {
		out.WriteString("<figcaption>")
		if f.Title != "" {
			out.WriteString(`<span class="code-title">` + escaped(f.Title) + "</span>")
		}
		if f.Invalid {
			html = append(html, markdown.Part{HTML: out.String() + `<span class="code-invalid">`, Slot: markdown.LabelSlot, Text: "code_invalid"})
			out.Reset()
			out.WriteString("</span>")
		}
		out.WriteString("</figcaption>")
	}
	out.WriteString(`<pre class="chroma" tabindex="0">` + codeTag)
	tokens, types := markTypes(tokens)
	gaps := highlight.WriteHTML(&out, tokens, func(line int) bool {
		return slices.ContainsFunc(f.Marks, func(r markdown.LineRange) bool { return r.First <= line && line <= r.Last })
	})
	out.WriteString("</code></pre></figure>\n")
	written, done := out.String(), 0
	for i, gap := range gaps {
		html, done = append(html, markdown.Part{HTML: written[done:gap], Slot: markdown.TypeSlot, Text: types[i]}), gap
	}
	return append(html, markdown.Part{HTML: written[done:]})
}

func escaped(text string) string {
	var out bytes.Buffer
	highlight.Escape(&out, text)
	return out.String()
}
