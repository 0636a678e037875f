package check

import (
	"fmt"

	"cursus/internal/check/terraform"
	"cursus/internal/parse/content"
	"cursus/internal/parse/include"
)

// moduleCache has the judgements of this run and of the last.
type moduleCache struct{ last, next map[moduleKey]judgement }

type moduleKey struct {
	page  *content.Page
	files string // their addresses, which change with their text
}

type judgement struct {
	files    []*include.Code // kept, so that no other file gets one of those addresses
	problems []terraform.Problem
}

func (c *moduleCache) judge(page *content.Page, files []*include.Code, judge func() []terraform.Problem) []terraform.Problem {
	key := moduleKey{page, fmt.Sprint(files)}
	if _, known := c.next[key]; !known {
		j, known := c.last[key]
		if !known {
			j = judgement{files, judge()}
		}
		c.next[key] = j
	}
	return c.next[key].problems
}
