package verify

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"cursus/internal/parse/lab"
	"cursus/internal/source"
)

// shell is one bash that reads commands from a pipe and prints a marker, with the exit code, after
// each. What is sent to it must suit bash 3.2, which macOS ships.
type shell struct {
	process  *os.Process
	commands io.WriteCloser
	outcomes chan outcome // closed once the shell has gone
	marker   string
	lastExit int
}

// outcome is what a command did.
type outcome struct {
	output     string
	exit       int
	truncated  bool
	timedOut   bool
	shellEnded bool
}

const maxOutput = 8 << 20

// grace is how long an engine has to save its state, once interrupted, before it is killed.
var grace = 10 * time.Second

func startShell(bash, dir string, env []string) (*shell, error) {
	output, outputEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer outputEnd.Close()
	cmd := exec.Command(bash, "--noprofile", "--norc", "-o", "pipefail")
	cmd.Args[0] = "bash" // as its messages name it
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.SysProcAttr = dir, env, outputEnd, ownGroup()
	commands, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, output.Close())
	}
	s := &shell{process: cmd.Process, commands: commands, outcomes: make(chan outcome), marker: rand.Text()}
	go s.read(output)
	go func() {
		_ = cmd.Wait() // the markers carry the exit codes
		killGroup(cmd.Process)
		// A daemon that left the group would hold the pipe open for ever.
		time.AfterFunc(2*time.Second, func() { output.Close() })
	}()
	// Without the trap, bash goes on to the next command when an engine handles the interrupt.
	fmt.Fprintln(commands, "exec 9>&1; trap 'exit 130' INT; "+forgiveClosedPipe)
	return s, nil
}

// run runs a command. If ctx ends or time runs out first, it ends the shell and all that it started.
func (s *shell) run(ctx context.Context, c *lab.Command, timeout time.Duration) outcome {
	// With eval, a syntax error cannot swallow the marker. Only commands have a standard error,
	// so `set -x` does not show these lines.
	eval := "eval " + shellQuote(withQuietPipes(c)) + " >&9 2>&9 9>&-"
	line := eval + " </dev/null"
	if c.Input != "" {
		line = `printf '%s\n' ` + shellQuote(c.Input) + " | " + eval
	}
	// The subshell restores $?. If the write fails the shell has gone, which its outcome tells.
	fmt.Fprintf(s.commands, "(exit %d) && :\n%s\nprintf '\\n%s%%d\\n' $?\n", s.lastExit, line, s.marker)

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	select {
	case got := <-s.outcomes:
		s.lastExit = got.exit
		return got
	case <-ctx.Done():
		interruptGroup(s.process)
		return outcome{output: s.close(), timedOut: true}
	}
}

// 141 is death by SIGPIPE, which is how `yes` ends once its reader has had enough.
const forgiveClosedPipe = `_cursus_piped() { return $(($? == 141 ? 0 : $?)); }`

// withQuietPipes returns the script, changed so that a closed pipe is no failure, even under pipefail.
func withQuietPipes(c *lab.Command) string {
	var edits []source.Edit
	for _, writer := range c.Piped {
		edits = append(edits, source.Edit{Start: writer.Start, End: writer.Start, New: "{ "},
			source.Edit{Start: writer.End, End: writer.End, New: " || _cursus_piped; } "})
	}
	script, _ := source.Patch([]byte(c.Script), edits) // which fails only on text that is not UTF-8
	return string(script)
}

// close waits for the shell to end, by force if need be, and returns the output that nobody has read.
func (s *shell) close() (output string) {
	s.commands.Close()
	force := time.AfterFunc(grace, func() { killGroup(s.process) })
	defer force.Stop()
	for got := range s.outcomes {
		output += got.output
	}
	return output
}

// read cuts the shell's output into outcomes.
func (s *shell) read(output io.Reader) {
	defer close(s.outcomes)
	lines, marker := bufio.NewReader(output), []byte(s.marker)
	var kept bytes.Buffer
	for {
		line, err := lines.ReadSlice('\n')
		text, code, marked := bytes.Cut(line, marker)
		kept.Write(text[:min(len(text), maxOutput-kept.Len())])
		switch {
		case marked:
			exit, _ := strconv.Atoi(string(bytes.TrimSpace(code))) // printf's %d
			s.outcomes <- outcome{output: kept.String(), exit: exit, truncated: kept.Len() == maxOutput}
			kept.Reset()
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			s.outcomes <- outcome{output: kept.String(), shellEnded: true}
			return
		}
	}
}

func shellQuote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
