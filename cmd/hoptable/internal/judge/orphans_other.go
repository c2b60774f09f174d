//go:build !linux

package judge

// adoptOrphans does nothing: only Linux can follow a process out of its group.
func adoptOrphans() (endAll func()) { return func() {} }
