package search

import (
	"encoding/json"
	"fmt"
	"reflect"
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
		eachWord(text, func(word string) { terms = append(terms, normalize(word)) })
		if got := strings.Join(terms, " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestFormat(t *testing.T) {
	files := Build([]Page{
		{Title: "État", URL: "/a/", Context: "S", Sections: []markdown.Section{{ID: "x", Heading: "Plan", Text: "\"plan\"\n  \\ état"}}},
		{Title: "Plan", URL: "/b/", Description: "b"},
	})
	want := []string{
		`[["b",2,1],["etat",0,17,1,1],["plan",1,10,1,17]]`,
		`[["État","/a/","S","",["","",""],["x","Plan","\"plan\" \\ état"]],["Plan","/b/","","b",["","",""]]]`,
		fmt.Sprintf(`{"sections":[2,1],"terms":[{"first":"b","name":%q}],"texts":[{"first":0,"name":%q}]}`, files[0].Name, files[1].Name),
	}
	var got []string
	for _, file := range files {
		got = append(got, string(file.Data))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNoPages(t *testing.T) {
	want := []File{{"index.json", []byte(`{"sections":[],"terms":[],"texts":[]}`)}}
	if got := Build(nil); !reflect.DeepEqual(got, want) {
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
		pages[i] = Page{Title: fmt.Sprint("Page ", i), Sections: []markdown.Section{{Text: text.String()}}}
	}
	return pages
}

func TestPiecesStartWhereTheManifestSays(t *testing.T) {
	data := map[string][]byte{}
	for _, file := range Build(manyPages()) {
		data[file.Name] = file.Data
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
	before := Build(manyPages())
	if !reflect.DeepEqual(before, Build(manyPages())) {
		t.Fatal("two builds differ")
	}
	pages := manyPages()
	pages[150].Title = "Another title"
	for i, file := range Build(pages) {
		if same := string(file.Data) == string(before[i].Data); file.Name != "index.json" && same != (file.Name == before[i].Name) {
			t.Errorf("%s became %s, but same content is %t", before[i].Name, file.Name, same)
		}
	}
}
