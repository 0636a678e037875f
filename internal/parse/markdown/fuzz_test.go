package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"cursus/internal/diag"
	"cursus/internal/source"
)

func FuzzFenceOptions(f *testing.F) {
	for _, seed := range []string{`hcl title="main.tf" {2,4-5} lab`, "console lab exit=1", "{.tf hl_lines=[1]}", "tf:a.tf invalid nolint", "hcl-terrafom title=« a »", "mermaid"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, info string) {
		const code = "a   = 1\nb = \"<i>\"\n"
		doc := checkDoc(t, "~~~ "+info+"\n"+code+"~~~\n")
		if doc != nil && !strings.ContainsAny(info, "\r\n") && (len(doc.Fences) != 1 || doc.Fences[0].Code != code || !strings.Contains(textOf(t, doc), code)) {
			t.Errorf("the options changed the code: %s", bodyOf(doc))
		}
	})
}

func FuzzCallouts(f *testing.F) {
	for _, seed := range []string{
		"> [!NOTE]- A *title*\n> Text\n> ```hcl\n> a   = 1\n> ```", "::::tip[Title]\n:::warning\n## In\n:::\n::::", "- -> **Note** `prevent-destroy`\n\n~> b",
		"!!! warning \"Title\"\n    ???+ tip\n\t\t```tf\n\t\ta  = 1\n\t\t```", "=== \"Tab\"\n    a | b\n    -|-\n    `c\\|d` | e[^1]\n\n[^1]: f", "## FAQ\n- **Who** ? *Us*\n\n**Why?** So.\n### How {#how}\nThus.",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkDoc(t, text) })
}

func FuzzRawHTML(f *testing.F) {
	for _, seed := range []string{
		`<div onclick="x" id=a><script>x</script><!-- c --></div>`, `a <img src=x onerror=y> <your_name> <a href="b" name=c>d</a>`, "<svg><a>\n\n</svg><style>a</style>",
		"<details open><summary>a</summary>\n\n*b*\n\n</details>", "<table><tr><td>a<td>b</table>", `<source srcset="a 1x, b 2x">`, "<![CDATA[a]]><?php ?><!-- cursus-ignore markup -->\n\n# <b id=t>T</b>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkDoc(t, text) })
}

func FuzzQuizzes(f *testing.F) {
	for _, seed := range []string{
		"### Q?\n- [ ] a\n  > No.\n- [x] b\n\nBecause.", "**1. Q?**\n- A. a\n- B. b\n\n**2. R?**\nA) c\nB) d\n\nRéponses : 1‑B · 2‑A",
		"**Q?**\n• A - *a ✅*\n- [] b ✓\n\nLa réponse est a et C, b.\n\nRéponses : 1-A+B (x) ; 2 (b), A",
		"1. Q?\n   - A. a\n   - B. b\n\n### Answers\n| Q | A |\n|-|-|\n| 1 | B |", "Q1 : Q?\n```hcl\na = 1\n```\na. a\nb. b\n<details><summary>Réponse</summary>\nB — so\n</details>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkDoc(t, "## Quiz\n"+text)
		// Whatever precedes it, a question that is read as one keeps its answer to itself.
		doc := checkDoc(t, ":::quiz\n"+text+"\n\n### Last?\n- [ ] wrong\n- [x] zqright\n  > zqfeedback\n\nzqbecause\n:::\n")
		if doc == nil || strings.Contains(strings.ToLower(text), "zq") || len(doc.Quizzes) == 0 {
			return
		}
		if strings.Contains(outline(doc, doc.Quizzes[len(doc.Quizzes)-1]), "(x) zqright") && strings.Contains(fmt.Sprint(doc.Sections, doc.Summary), "zq") {
			t.Errorf("an answer is in search or in the summary: %v %s", doc.Sections, doc.Summary)
		}
	})
}

// checkDoc compiles a page and checks what holds of every one. It returns nil for a page that is refused.
func checkDoc(t *testing.T, raw string) *Doc {
	t.Helper()
	file, err := source.Decode("page.md", []byte(raw))
	if err != nil {
		return nil
	}
	doc := Parse(file, 0, Options{Lang: "fr", Terms: NewTerms([][]string{{"a b"}})})
	for _, f := range doc.Findings {
		if f.Line < 1 || f.Line > file.Line(len(file.Text)) || f.Column < 1 || f.Column > len(file.LineText(f.Line))+1 || f.Message == "" || f.Hint == "" {
			t.Errorf("misplaced or mute: %+v", f)
		}
	}
	if doc.Refused {
		return nil
	}
	ids := checkHTML(t, fill(doc, doc.Body))
	ids[doc.TitleID] = true
	for _, h := range doc.Headings {
		ids[h.ID] = true
	}
	for _, quiz := range doc.Quizzes {
		for _, q := range quiz.Questions {
			ids[q.ID] = true
		}
	}
	for anchor := range doc.Anchors {
		if isQuizError := func(f diag.Finding) bool { return f.Rule == diag.Quiz }; !ids[anchor] && anchor != "" && !slices.ContainsFunc(doc.Findings, isQuizError) {
			t.Errorf("a link to #%s would pass, and lead nowhere", anchor)
		}
	}
	return doc
}

// checkHTML refuses whatever could run or hide something, and returns the ids.
func checkHTML(t *testing.T, page string) map[string]bool {
	t.Helper()
	ids := map[string]bool{}
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		isTag := token.Type != html.TextToken
		if isTag && (token.Type == html.CommentToken || !slices.Contains(allowedElements, token.Data) && token.Data != "input") {
			t.Errorf("the output has %s", token)
		}
		for _, a := range token.Attr {
			if strings.HasPrefix(a.Key, "on") || a.Key == "style" {
				t.Errorf("the output has %s", token)
			}
			if a.Key == "id" || a.Key == "name" {
				ids[a.Val] = true
			}
		}
	}
	return ids
}

func textOf(t *testing.T, doc *Doc) string {
	root, err := html.Parse(strings.NewReader(fill(doc, doc.Body)))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}
