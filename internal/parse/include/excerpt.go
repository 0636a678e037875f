package include

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"cursus/internal/diag"
	"cursus/internal/source"
)

// excerpt returns the whole lines of a file that a fence's options pick, and their text.
func excerpt(code *Code, options map[string]string) (spans []source.Span, text string, problem *Problem) {
	addresses, byBlock := options["block"]
	ranges, byLine := options["lines"]
	separator := ""
	switch {
	case code.Binary:
		problem = &Problem{"is not saved as UTF-8 text", source.EncodingHint}
	case byBlock && byLine:
		problem = &Problem{"is given both block= and lines=", "keep one of the two"}
	case byBlock:
		spans, problem = pickBlocks(code, items(addresses))
		separator = "\n"
	case byLine:
		spans, problem = pickLines(code.Source, items(spacedDash.ReplaceAllString(ranges, "-")))
	case strings.TrimSpace(code.Source.Text) == "":
		problem = &Problem{"is empty", "write the code in it"}
	default:
		spans = []source.Span{{End: len(code.Source.Text)}}
	}
	if problem == nil && spans == nil {
		problem = &Problem{"is given an empty block= or lines=", "name what to show, or remove the option"}
	}
	var parts []string
	for _, span := range spans {
		parts = append(parts, strings.TrimSuffix(span.In(code.Source), "\n")+"\n")
	}
	return spans, strings.Join(parts, separator), problem
}

func items(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

var (
	spacedDash = regexp.MustCompile(` *[-–] *`)
	lineRange  = regexp.MustCompile(`^(\d+)(-(\d*))?$`)
)

func pickLines(file *source.File, ranges []string) (spans []source.Span, _ *Problem) {
	count := file.Line(len(file.Text) - 1)
	for _, text := range ranges {
		m := lineRange.FindStringSubmatch(text)
		if m == nil {
			return nil, &Problem{fmt.Sprintf("is given %q, which is no range of lines", text), `write lines="3-9", lines="3-" or lines="1,5-7"`}
		}
		first, _ := strconv.Atoi(m[1]) // too large a number fails below
		last, _ := strconv.Atoi(m[3])
		if m[2] == "" {
			last = first
		} else if m[3] == "" {
			last = count
		}
		if first < 1 || last < first || last > count {
			return nil, &Problem{fmt.Sprintf("has lines 1 to %d, and not %s", count, text), "mend the range; in HCL, block= follows edits by itself"}
		}
		spans = append(spans, wholeLines(file, first, last))
	}
	return spans, nil
}

func wholeLines(file *source.File, first, last int) source.Span {
	start, _ := file.LineRange(first)
	_, end := file.LineRange(last)
	return source.Span{Start: start, End: min(end+1, len(file.Text))}
}

// item is a top-level block or argument.
type item struct {
	address string
	hcl.Range
}

func pickBlocks(code *Code, addresses []string) (spans []source.Span, _ *Problem) {
	tree := code.Snippet().Tree()
	if !tree.Exact {
		return nil, &Problem{"does not parse as HCL, so its blocks cannot be told apart", "mend it, or pick lines="}
	}
	var all []item
	for _, block := range tree.Bodies[0].Blocks {
		all = append(all, item{strings.Join(append([]string{block.Type}, block.Labels...), "."), block.Range()})
	}
	for name, argument := range tree.Bodies[0].Attributes {
		all = append(all, item{name, argument.Range()})
	}
	slices.SortFunc(all, func(a, b item) int { return a.Start.Byte - b.Start.Byte })
	for _, address := range addresses {
		before, lineAbove := len(spans), 0
		for _, it := range all {
			last := code.Source.Line(it.End.Byte - 1)
			if it.address == address {
				spans = append(spans, wholeLines(code.Source, firstComment(code.Source, lineAbove+1, code.Source.Line(it.Start.Byte)), last))
			}
			lineAbove = last
		}
		if len(spans) == before {
			return nil, &Problem{fmt.Sprintf("has no block %q", address), blockHint(address, all)}
		}
	}
	return spans, nil
}

// firstComment returns where the comments that touch a block's line start. Only comments and
// blank lines lie between from and that line.
func firstComment(file *source.File, from, line int) int {
	first, inComment := from, false
	for at := from; at < line; at++ {
		text := strings.TrimSpace(file.LineText(at))
		if text == "" && !inComment {
			first = at + 1
		}
		inComment = (inComment || strings.HasPrefix(text, "/*")) && !strings.Contains(text, "*/")
	}
	return min(first, line)
}

func blockHint(address string, all []item) string {
	var addresses []string
	for _, it := range all {
		if strings.HasSuffix(it.address, "."+strings.TrimPrefix(address, "var.")) {
			return fmt.Sprintf("did you mean %q?", it.address)
		}
		addresses = append(addresses, it.address)
	}
	return diag.DidYouMean(address, addresses, "join the block's type and labels with dots, as in resource.aws_instance.web")
}
