package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"cursus/internal/diag"
)

func (c *compiler) addLink(link Link) int {
	c.doc.Links = append(c.doc.Links, link)
	return len(c.doc.Links) - 1
}

func (c *compiler) link(n *ast.Link) {
	index := c.addLink(Link{Dest: unescape(string(n.Destination)), Offset: n.Pos(), Attrs: titleAttribute(n.Title)})
	c.slot(LinkOpen, index, "")
	c.insideLabel(n)
	c.slot(LinkClose, index, "")
}

func (c *compiler) autoLink(n *ast.AutoLink) {
	dest, label := string(n.URL(c.src)), string(n.Label(c.src))
	if n.AutoLinkType == ast.AutoLinkEmail && !strings.HasPrefix(strings.ToLower(dest), "mailto:") {
		dest = "mailto:" + dest
	}
	c.index(label)
	if c.rawHTML.isOpen("a") || c.rawHTML.inCode() {
		c.writeText(label)
		return
	}
	// goldmark places a bare URL at the space before it.
	offset := n.Pos() + max(strings.Index(c.file.Text[n.Pos():min(n.Pos()+1+len(label), len(c.file.Text))], label), 0)
	index := c.addLink(Link{Dest: dest, Offset: offset})
	c.slot(LinkOpen, index, "")
	c.writeText(label)
	c.slot(LinkClose, index, "")
}

func (c *compiler) image(n *ast.Image) {
	alt := c.altText(n)
	if strings.TrimSpace(alt) == "" {
		c.reportMissingAlt(n.Pos(), `describe it between the brackets: ![what it shows](…); for mere decoration, write <img src="…" alt="">`)
	}
	c.slot(ImageSlot, c.addLink(Link{Dest: unescape(string(n.Destination)), Offset: n.Pos(), Attrs: titleAttribute(n.Title), Image: true, Alt: alt}), "")
}

func (c *compiler) altText(n *ast.Image) string {
	var alt strings.Builder
	for _, child := range children(n) {
		if inner, ok := child.(*ast.Image); ok {
			alt.WriteString(c.altText(inner))
		}
		c.writePlain(&alt, child)
	}
	return alt.String()
}

func (c *compiler) reportMissingAlt(offset int, hint string) {
	c.report(diag.ImageAlt, c.file.RestOfLine(offset), "this image has no alt text", hint)
}

func titleAttribute(title []byte) string {
	if title == nil {
		return ""
	}
	return attribute("title", unescape(string(title)))
}
