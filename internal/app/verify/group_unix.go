//go:build unix

package verify

import (
	"os"
	"syscall"
)

// ownGroup starts a session, not just a group: with no terminal, a password prompt fails at once.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true}
}

// interruptGroup does what Ctrl-C would, so that an engine saves its state.
func interruptGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGINT) // it may have gone already
}

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
}
