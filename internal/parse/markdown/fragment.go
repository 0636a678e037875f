package markdown

import (
	"bytes"

	"cursus/internal/parse/highlight"
)

// fragmentWriter builds a Fragment. It is also the buffered writer that goldmark's renderers want.
type fragmentWriter struct {
	bytes.Buffer
	parts Fragment
}

func (w *fragmentWriter) Buffered() int { return w.Len() }
func (w *fragmentWriter) Flush() error  { return nil }

func (w *fragmentWriter) finish() Fragment {
	if w.Len() > 0 {
		return append(w.parts, Part{HTML: w.String()})
	}
	return w.parts
}

func (c *compiler) write(html ...string) {
	for _, piece := range html {
		c.out.WriteString(piece)
	}
}

// longText is where a copy of text takes more memory than two Parts.
const longText = 128

func (c *compiler) writeText(text string) {
	if len(text) < longText || !highlight.IsPlain(text) {
		highlight.Escape(&c.out.Buffer, text)
		return
	}
	c.embed(Fragment{{HTML: text}}) // mostly a slice of the source
}

func (c *compiler) slot(slot Slot, index int, text string) {
	c.out.parts = append(c.out.parts, Part{c.out.String(), slot, index, text})
	c.out.Reset()
}

// label writes a UI string between two pieces of HTML.
func (c *compiler) label(before, key, after string) {
	c.write(before)
	c.slot(LabelSlot, 0, key)
	c.write(after)
}

// writeID writes before, which opens an attribute, then an id of this page and the closing quote.
func (c *compiler) writeID(before, id string) {
	c.write(before)
	c.slot(IDPrefix, 0, "")
	c.writeText(id)
	c.write(`"`)
}

func (c *compiler) writeAnchor(id string) {
	c.writeID(`<span id="`, id)
	c.write("></span>")
}

// capture returns what compile writes, apart from the body.
func (c *compiler) capture(compile func()) Fragment {
	outer := c.out
	c.out = &fragmentWriter{}
	c.contained(compile)
	fragment := c.out.finish()
	c.out = outer
	return fragment
}

// embed writes a fragment that was captured.
func (c *compiler) embed(fragment Fragment) {
	c.slot(NoSlot, 0, "")
	c.out.parts = append(c.out.parts, fragment...)
}

func attribute(name, value string) string {
	var out bytes.Buffer
	highlight.Escape(&out, value)
	return " " + name + `="` + out.String() + `"`
}
