package picture

import (
	"encoding/xml"
	"io"
	"math"
	"strconv"
	"strings"
)

func svgSize(content io.Reader) (width, height int) {
	var root struct {
		Width   string `xml:"width,attr"`
		Height  string `xml:"height,attr"`
		ViewBox string `xml:"viewBox,attr"`
	}
	if xml.NewDecoder(content).Decode(&root) != nil {
		return 0, 0
	}
	width, height = pixels(root.Width), pixels(root.Height)
	if box := strings.Fields(strings.ReplaceAll(root.ViewBox, ",", " ")); (width == 0 || height == 0) && len(box) == 4 {
		width, height = pixels(box[2]), pixels(box[3])
	}
	if width == 0 || height == 0 {
		return 0, 0
	}
	return width, height
}

// pixels is 0 for a length in any other unit.
func pixels(length string) int {
	if size, err := strconv.ParseFloat(strings.TrimSuffix(length, "px"), 64); err == nil && size >= 1 && size < math.MaxInt32 {
		return int(math.Round(size))
	}
	return 0
}
