package lab

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"cursus/internal/parse/transcript"
	"cursus/internal/source"
)

// newCommand keeps what the lab needs of a command's syntax, which is too large to keep.
func newCommand(e transcript.Entry) *Command {
	c := &Command{Script: strings.TrimSuffix(e.Text, "\n")}
	if e.Syntax == nil || len(e.Syntax.Stmts) == 0 {
		return c
	}
	c.calls, c.decisive = transcript.Calls(e), decisiveCalls(e, e.Syntax.Stmts[len(e.Syntax.Stmts)-1])
	syntax.Walk(e.Syntax, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.BinaryCmd:
			if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
				end := int(n.OpPos.Offset())
				writer := strings.TrimPrefix(e.Text[e.SpanOf(n.X).Start:end], "! ") // which negates the whole pipeline
				c.Piped = append(c.Piped, source.Span{Start: end - len(writer), End: end})
			}
		case *syntax.Redirect:
			if n.Op == syntax.RdrOut || n.Op == syntax.AppOut {
				c.redirectTo = append(c.redirectTo, e.Word(n.Word).Text)
			}
		}
		return true
	})
	return c
}

// decisiveCalls leaves out a command in the background, and one whose failure an || makes up for.
func decisiveCalls(e transcript.Entry, statement *syntax.Stmt) []transcript.Call {
	chain, isChain := statement.Cmd.(*syntax.BinaryCmd)
	switch {
	case statement.Background:
		return nil
	case isChain && chain.Op == syntax.OrStmt:
		return decisiveCalls(e, chain.Y)
	case isChain:
		return append(decisiveCalls(e, chain.X), decisiveCalls(e, chain.Y)...)
	}
	return e.CallsIn(statement)
}

func printsExitCode(call transcript.Call) bool {
	return (call[0].Text == "echo" || call[0].Text == "printf") &&
		slices.ContainsFunc(call, func(w transcript.Word) bool { return !w.Literal && strings.Contains(w.Text, "$?") })
}

func (c *Command) onlyPrintsExitCode() bool { return len(c.calls) == 1 && printsExitCode(c.calls[0]) }

// checksOutput reports whether some output would fail the command, which a wildcard alone never does.
func (c *Command) checksOutput() bool {
	return c.Silent || slices.ContainsFunc(c.Expected, func(l Line) bool { return strings.Trim(l.Text, ".… \t") != "" })
}
