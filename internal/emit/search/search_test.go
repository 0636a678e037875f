package search

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cursus/internal/parse/markdown"
)

func TestWordsAndJoinedPairs(t *testing.T) {
	for text, want := range map[string]string{
		"L’État, déjà":          "l etat deja",
		"cœur e\u0301te\u0301":  "coeur ete",
		"x[count.index]":        "x count index count_index",
		"create_before_destroy": "create before create_before destroy before_destroy",
		"End. Start -- a__b":    "end start a b",
		"@Z[`z{/0:9":            "z z 0 9",
		strings.Repeat("é", 70): strings.Repeat("e", maxTerm),
	} {
		var terms []string
		for word, pair := range words([]byte(text)) {
			terms = append(terms, strings.TrimSpace(normalize(string(word))+" "+normalize(string(pair))))
		}
		if got := strings.Join(terms, " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

// index returns the files of an index, in the order that they are written.
func index(t testing.TB, pages []Page, neighbours ...Neighbour) (names, contents []string) {
	t.Helper()
	err := Write(pages, neighbours, func(name string, data []byte) error {
		names, contents = append(names, name), append(contents, string(data))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names, contents
}

func TestFormat(t *testing.T) {
	names, got := index(t, []Page{
		{Title: "État", URL: "/a/", Context: "S", Sections: []markdown.Section{{ID: "x", Heading: "Plan", Pieces: []string{"\"plan\"\n  \\ état 2026"}}}},
		{Title: "Plan", URL: "/b/", Description: "b"},
	}, Neighbour{"en", "/en/search/"})
	// Each posting is a step, then traits: 17 is one use in a title, and 10 two uses with a heading.
	// "2" sets the 7th bit of the initials, and "e" the 3rd.
	postings := func(bytes ...byte) string { return base64.RawStdEncoding.EncodeToString(bytes) }
	want := []string{
		`[["État","/a/","S","",["","",""],["x","Plan","\"plan\" \\ état 2026"]],["Plan","/b/","","b",["","",""]]]`,
		fmt.Sprintf(`[["2026",%q],["b",%q],["etat",%q],["plan",%q]]`,
			postings(1, 1, 0), postings(2, 1, 0), postings(0, 17, 0, 1, 1, 8), postings(1, 10+128, 0, 1, 17, 0)),
		`["État","Plan"]`,
		fmt.Sprintf(`{"sections":[2,1],"terms":[{"first":"2026","name":%q}],"texts":[{"first":0,"name":%q}],`+
			`"spellings":[{"first":4,"name":%q}],"neighbours":[{"lang":"en","url":"/en/search/"}]}`, names[1], names[0], names[2]),
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNoPages(t *testing.T) {
	if _, got := index(t, nil); !slices.Equal(got, []string{`{"sections":[],"terms":[],"texts":[],"spellings":[]}`}) {
		t.Errorf("got %s", got)
	}
}

func manyPages() []Page {
	pages := make([]Page, 300)
	for i := range pages {
		var text strings.Builder
		for j := range 60 {
			fmt.Fprintf(&text, "common word%dx%d ", i, j)
		}
		pages[i] = Page{Title: fmt.Sprint("Page ", i), Sections: []markdown.Section{{Pieces: []string{text.String()}}}}
	}
	return pages
}

func TestPiecesStartWhereTheManifestSays(t *testing.T) {
	data := map[string][]byte{}
	names, contents := index(t, manyPages())
	for i, name := range names {
		data[name] = []byte(contents[i])
	}
	var list manifest
	if err := json.Unmarshal(data["index.json"], &list); err != nil {
		t.Fatal(err)
	}
	if len(list.Terms) < 2 || len(list.Texts) < 2 {
		t.Fatalf("got %d term files and %d text files, want several of each", len(list.Terms), len(list.Texts))
	}
	opening := func(name string) any {
		var rows [][]any
		if err := json.Unmarshal(data[name], &rows); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return rows[0][0]
	}
	for _, p := range list.Terms {
		if got := opening(p.Name); got != p.First {
			t.Errorf("%s starts with %q, want %q", p.Name, got, p.First)
		}
	}
	for _, p := range list.Texts {
		if got := opening(p.Name); got != fmt.Sprint("Page ", p.First) {
			t.Errorf("%s starts with %q, want page %d", p.Name, got, p.First)
		}
	}
}

func TestNamesFollowContent(t *testing.T) {
	oldNames, oldContents := index(t, manyPages())
	if _, again := index(t, manyPages()); !slices.Equal(oldContents, again) {
		t.Fatal("two builds differ")
	}
	pages := manyPages()
	pages[150].Title = "Another title"
	names, contents := index(t, pages)
	for i, name := range names {
		if same := contents[i] == oldContents[i]; name != "index.json" && same != (name == oldNames[i]) {
			t.Errorf("%s became %s, but same content is %t", oldNames[i], name, same)
		}
	}
}

func FuzzWrite(f *testing.F) {
	f.Add("L’État", "a_b.c \"d\"\\\n\t\x00 \u0301-é 1.5")
	f.Fuzz(func(t *testing.T, title, text string) {
		_, contents := index(t, []Page{{Title: title, Sections: []markdown.Section{{Pieces: []string{text}}}}})
		for _, content := range contents {
			if !json.Valid([]byte(content)) {
				t.Errorf("%q is not JSON", content)
			}
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	pages := manyPages()
	b.ReportAllocs()
	for b.Loop() {
		index(b, pages)
	}
}
