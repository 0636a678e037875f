package verify

import (
	"strings"
	"testing"

	"cursus/internal/parse/lab"
)

func TestExpectedLines(t *testing.T) {
	const outOfOrder = "but the output has it only before the end of the lines above"
	for _, c := range []struct{ name, expected, output, actual string }{
		{"lines may be left out", "a\nc", "a\nb\nc\n", ""},
		{"part of a line", "2 added", "Resources: 2 added, 0 changed.", ""},
		{"order", "c\na", "a\nb\nc\n", outOfOrder},
		{"twice needs two", "a\na", "a\n", outOfOrder},
		{"ends inside a word", "n = 2", "Outputs:\nn = 20\n", "got `n = 20`"},
		{"starts inside a word", "1 to add", "11 to add", "got `11 to add`"},
		{"accented word", "cr", "créé", "got `créé`"},
		{"underscore", "data", "terraform_data", "got `terraform_data`"},
		{"decimal", "n = 2", "n = 2.5", "got `n = 2.5`"},
		{"sign", "2", "n = -2", "got `n = -2`"},
		{"hyphen", "2", "web-2", ""},
		{"fraction", "5", "2.5", "got `2.5`"},
		{"end of a sentence", "n = 2", "n = 2. Done", ""},
		{"a later match is whole", "n = 2", "n = 20\nn = 2", ""},
		{"colour", "Apply complete!", "\x1b[1m\x1b[32mApply\x1b[0m complete!", ""},
		{"frame and wrapping", "│ Error: too\n│ long a line", "╷\n│ Error: too long\n│   a line\n╵", ""},
		{"white space", "a   =\t1", "a =\r\n 1", ""},
		{"white space is not nothing", "a=1", "a = 1", "got `a = 1`"},
		{"either engine", "Terraform has been\nOpenTofu will", "OpenTofu has been\nTerraform will", ""},
		{"decomposed accents", "été", "e\u0301te\u0301", ""},
		{"dots alone", "...", "", ""},
		{"dots inside a word", "[id=ab...]", "[id=abcd]", ""},
		{"dots across lines", "a ... d", "a\nb\nd", ""},
		{"dots after a space", "n = 2 ...", "n = 20 x", "got `n = 20 x`"},
		{"dots keep the ends whole", "a...c", "abcd", "got `abcd`"},
		{"nothing printed", "a", "\n", "but it printed nothing"},
		{"nearest line", `name = "web"`, "ok\n  + name = \"www-frontend\"\nDone", "got `+ name = \"www-frontend\"`"},
	} {
		var expected []lab.Line
		for line := range strings.SplitSeq(c.expected, "\n") {
			expected = append(expected, lab.Line{Text: line})
		}
		if absent, actual := firstAbsent(expected, clean(c.output)); actual != c.actual || (absent == nil) != (c.actual == "") {
			t.Errorf("%s: got %v, %q; want %q", c.name, absent, actual, c.actual)
		}
	}
}
