package tf

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var (
	// outputLine matches a line that a shell or an engine prints, and that is not HCL.
	outputLine = regexp.MustCompile(`^(?:` +
		`\$ |[│╷╵]|(?:Error|Warning): |Plan: \d|(?:Changes to )?Outputs:|No changes\.|(?:Apply|Destroy) complete!` +
		`|(?:Terraform|OpenTofu) (?:will perform|used the selected|planned the)` +
		`|\S+: (?:Creating|Reading|Modifying|Destroying|Refreshing state)\.\.\.` +
		`|(?:[-+~]|-/\+|\+/-|<=) +(?:(?:resource|data|module|output) "|(?:[\w-]+|"[^"]*") +(?:= |\{))` +
		`|(?:[\w-]+|"[^"]*") += \((?:known after apply|sensitive value|write-only attribute)\))`)
	errorReply = regexp.MustCompile(`^[\s│╷]*Error: `)
)

// maskOutput blanks what was printed rather than typed. The configuration above a transcript
// and the expressions at its prompts remain, to be checked like any other.
func maskOutput(t text) string {
	start := outputStart(t)
	if start < 0 {
		return t.src
	}
	masked := []byte(t.src)
	blank(masked[start:])
	prompts := promptOffsets(t.src, start)
	for i, prompt := range prompts[:len(prompts)-1] {
		exchange := lex(t.src[:prompts[i+1]], prompt+len(">"))
		typed, _, ok := nextItem(untilReply(exchange.tokens))
		if !ok {
			continue
		}
		unclosed := len(typed.unclosed) > 0
		if unclosed {
			typed.end = typed.start + len(restOfLine(exchange.src, typed.start))
		}
		reply := exchange.src[typed.end:]
		if errorReply.MatchString(reply) {
			continue // the mistake is the point
		}
		if unclosed && strings.TrimSpace(reply) == "" && len(exchange.src) < len(t.src) {
			break // it goes on at the next prompt, as some consoles show it
		}
		copy(masked[typed.start:], t.src[typed.start:typed.end])
		if unclosed {
			break // it would swallow the next ones
		}
	}
	return string(masked)
}

// untilReply cuts tokens at the first line end outside brackets, where the console answers.
func untilReply(tokens hclsyntax.Tokens) hclsyntax.Tokens {
	var open brackets
	for i, t := range tokens {
		if open.track(t); len(open) == 0 && endsLine(t) {
			return tokens[:i+1]
		}
	}
	return tokens
}

// outputStart returns the offset of the top-level line where the first prompt or output begins,
// or -1. Text in comments and strings does not count.
func outputStart(t text) int {
	var open brackets
	start := 0
	for i, token := range t.tokens {
		if startsLine(t.tokens, i) {
			line := restOfLine(t.src, startOf(token))
			if len(open) == 0 {
				start = startOf(token)
			}
			if len(open) == 0 && isPrompt(line) || outputLine.MatchString(line) {
				return start
			}
		}
		open.track(token)
	}
	return -1
}

func isPrompt(line string) bool {
	return strings.HasPrefix(line, ">") && !strings.HasPrefix(line, ">=")
}

// promptOffsets returns the offset of each prompt from an offset on, then the end of src.
func promptOffsets(src string, offset int) []int {
	var offsets []int
	for line := range strings.Lines(src[offset:]) {
		if trimmed := strings.TrimLeft(line, " \t"); isPrompt(trimmed) {
			offsets = append(offsets, offset+len(line)-len(trimmed))
		}
		offset += len(line)
	}
	return append(offsets, len(src))
}
