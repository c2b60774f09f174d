//go:build !linux

package judge

// Only Linux counts a parent's memory into the peak of its child.

func resetOwnPeak() {}

func ownPeak() int64 { return 0 }
