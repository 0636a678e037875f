package markdown

import (
	"strings"
	"testing"
)

func TestImageOptions(t *testing.T) {
	img := func(attributes string) string { return `<p><img src="b.png" alt="a"` + attributes + `></p>` }
	runExamples(t, Options{}, []example{
		{"MkDocs", `![a](b.png){ width="300" loading=lazy }`, img(` width="300"`), ""},
		{"Jekyll", `![a](b.png){: height="20px" .x.y}`, img(` class="x y" height="20"`), ""},
		{"Pandoc", "![a](b.png){width=50%, align=right}", img(` class="align-right" width="50%"`), ""},
		{"from a word processor", "![a](b.png){\u00a0Width=“300”\u00a0}", img(` width="300"`), ""},
		{"a reference", "![a][r]{ width=3 }\n\n[r]: b.png", img(` width="3"`), ""},
		{"in a sentence", "x ![a](b.png){ width=3 } y\nz", `<p>x <img src="b.png" alt="a" width="3"> yz</p>`, ""},
		{"an id", "![a](b.png){#fig}", `<p><span id="fig"></span><img src="b.png" alt="a"></p>`, ""},
		{"a class stays text", `![a](b.png){ class=a"b<c }`, img(` class="a&quot;b&lt;c"`), ""},
		{"what cannot be honoured", `![a](b.png){ style="width: 3em" onload=x() width=3em height=50% align=top poster=c.png }`, img(""),
			strings.TrimSpace(strings.Repeat("markup:1 ", 6))},
		{"braces after a space", "![a](b.png) {x}", `<p><img src="b.png" alt="a"> {x}</p>`, ""},
		{"escaped braces", `![a](b.png)\{x}`, `<p><img src="b.png" alt="a">{x}</p>`, ""},
	})
}

func TestCaptions(t *testing.T) {
	const img = `<img src="b.png" alt="a" title="T">`
	figure := func(images string) string {
		return `<figure class="figure">` + images + `<figcaption>T</figcaption></figure>`
	}
	runExamples(t, Options{}, []example{
		{"alone", `![a](b.png "T")`, figure(img), ""},
		{"linked", `[![a](b.png "T")](c)`, figure(`<a href="c">` + img + `</a>`), ""},
		{"shared", "![a](b.png \"T\")\n![a](b.png){ width=3 }", figure(img + `<img src="b.png" alt="a" width="3">`), ""},
		{"in a sentence", `x ![a](b.png "T")`, "<p>x " + img + "</p>", ""},
		{"two titles", `![a](b.png "T") ![a](b.png "U")`, "<p>" + img + ` <img src="b.png" alt="a" title="U"></p>`, ""},
		{"stays text", `![a](b.png "<b>")`, `<figure class="figure"><img src="b.png" alt="a" title="&lt;b&gt;"><figcaption>&lt;b&gt;</figcaption></figure>`, ""},
	})
}

func TestVideos(t *testing.T) {
	const player = ` controls playsinline preload="metadata"`
	runExamples(t, Options{Lang: "en"}, []example{
		{"a video", "![a](b.MP4#t=3)", `<p><video` + player + ` aria-label="a" src="b.MP4#t=3">a</video></p>`, ""},
		{"a sound", "![a](b.mp3)", `<p><audio` + player + ` aria-label="a" src="b.mp3">a</audio></p>`, ""},
		{"options", "![a](b.webm){ poster=p.png captions=c.vtt loop width=300 autoplay }", `<p><video` + player +
			` loop width="300" aria-label="a" src="b.webm" poster="p.png"><track kind="captions" default srclang="en" src="c.vtt">a</video></p>`, "markup:1"},
		{"what no browser plays", "![a](b.avi)", "", "markup:1"},
		{"a video's page", "![a](https://www.youtube.com/watch?v=x)", "", "markup:1"},
		{"its thumbnail", "![a](https://img.youtube.com/vi/x/0.jpg)", "", ""},
	})
}

func FuzzImageOptions(f *testing.F) {
	f.Add("b.png", `: width="300" .a #b align=left`)
	f.Add("b.mp4", `poster='p.png', captions=c.vtt loop`)
	f.Fuzz(func(t *testing.T, file, options string) {
		text := strings.ToValidUTF8("![a]("+file+"){"+options+"}", "?")
		doc := parse(text, Options{})
		for _, link := range doc.Links {
			if link.Span.Start > link.Span.End || link.Span.End > len(text) {
				t.Errorf("%q is at %v", link.Dest, link.Span)
			}
		}
		if body := bodyOf(doc); strings.Contains(body, "<script") {
			t.Errorf("got %s", body)
		}
	})
}
