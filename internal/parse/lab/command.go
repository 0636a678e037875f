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
	if e.Syntax == nil {
		return c
	}
	c.calls, c.decisive = transcript.Calls(e), decisiveCalls(e, e.Syntax.Stmts...)
	for _, call := range c.calls {
		if name := editedFile(call); isForEngine(name) {
			c.writes = append(c.writes, name)
		}
	}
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
				c.writes = append(c.writes, e.Word(n.Word).Text)
			}
		}
		return true
	})
	return c
}

// decisiveCalls returns the calls whose failure is that of a list of statements. A form that is not
// known to pass a failure on, such as a condition, a function or a $(…) in an argument, has none.
func decisiveCalls(e transcript.Entry, statements ...*syntax.Stmt) []transcript.Call {
	if len(statements) == 0 || statements[len(statements)-1].Background {
		return nil
	}
	switch last := statements[len(statements)-1].Cmd.(type) {
	case *syntax.CallExpr:
		if len(last.Args) > 0 {
			return e.CallsIn(last)[:1] // the others are inside its words
		}
		return assignedCalls(e, last)
	case *syntax.BinaryCmd:
		left, right := decisiveCalls(e, last.X), decisiveCalls(e, last.Y)
		if last.Op != syntax.OrStmt {
			return append(left, right...)
		}
		if len(right) == 1 && (right[0][0].Text == "exit" || right[0][0].Text == "false") {
			return left
		}
	case *syntax.Subshell:
		return decisiveCalls(e, last.Stmts...)
	case *syntax.Block:
		return decisiveCalls(e, last.Stmts...)
	case *syntax.ForClause:
		return decisiveCalls(e, last.Do...)
	case *syntax.TimeClause:
		if last.Stmt != nil {
			return decisiveCalls(e, last.Stmt)
		}
	}
	return nil
}

// assignedCalls reads a=$(…), which fails with its last substitution.
func assignedCalls(e transcript.Entry, assignments *syntax.CallExpr) (calls []transcript.Call) {
	syntax.Walk(assignments, func(node syntax.Node) bool {
		substitution, ok := node.(*syntax.CmdSubst)
		if ok {
			calls = decisiveCalls(e, substitution.Stmts...)
		}
		return !ok
	})
	return calls
}

// editedFile returns the file that a call such as `sed -i … main.tf` writes, or "".
func editedFile(call transcript.Call) string {
	inPlace := func(w transcript.Word) bool {
		return strings.HasPrefix(w.Text, "-i") || strings.HasPrefix(w.Text, "--in-place")
	}
	if program := call[0].Text; program == "tee" || program == "cp" || program == "mv" || program == "sed" && slices.ContainsFunc(call, inPlace) {
		return call[len(call)-1].Text
	}
	return ""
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
