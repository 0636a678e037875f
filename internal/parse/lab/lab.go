// Package lab reads the fences marked lab into steps. It never runs them; package verify does.
package lab

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"cursus/internal/parse/markdown"
)

// Lab is what a lesson asks its reader to do, in order.
type Lab struct {
	Steps []Step

	fences []markdown.Fence
}

// Step is a file to write or a command to run; one of the two is set.
type Step struct {
	Offset  int // of the fence, or of the command's line
	Write   *Write
	Command *Command
}

// Write is a file that the lab writes.
type Write struct {
	Path string // below the lab's root, with slashes
	Text string
}

// Command is a shell command and what it must do.
type Command struct {
	Script   string
	Input    string // an expression to pipe to it, if it is a console
	Expected []Line
	Silent   bool // it must print nothing
	Exit     int  // or AnyExit
}

// AnyExit is the Exit of a command whose code the lesson goes on to print.
const AnyExit = -1

// Line is a line of expected output.
type Line struct {
	Text   string
	Offset int
}

// Digest ties a stamp to the lab that ran. Engine is "terraform" or "opentofu".
//
// Digests are stored in lessons, so v1 can never change. It covers the fences as written
// rather than the steps, which leaves the parser free to.
func (l *Lab) Digest(engine, version string, date time.Time) string {
	fields := []string{engine, version, date.Format(time.DateOnly)}
	for _, f := range l.fences {
		fields = append(fields, f.Title, f.Options["exit"], f.Options["output"], f.Code)
	}
	hash := sha256.New()
	for _, field := range fields {
		fmt.Fprintf(hash, "%d:%s", len(field), field)
	}
	return fmt.Sprintf("v1:%x", hash.Sum(nil)[:16])
}

// HasFiles reports whether Zip has anything to offer.
func (l *Lab) HasFiles() bool {
	return slices.ContainsFunc(l.Steps, func(s Step) bool { return s.Write != nil })
}
