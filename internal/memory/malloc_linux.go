//go:build cgo

package memory

import (
	"math"
	"os"
	"syscall"
)

// ShareMalloc makes all threads share one arena of malloc if ulimit -v is set. A plain
// "go install" links the C library, which otherwise reserves 64 MiB of addresses for
// each thread, and leaves Go's heap nothing. The setting is read only when a program
// starts, so this starts it again: call it first.
func ShareMalloc() {
	const setting = "MALLOC_ARENA_MAX"
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur >= math.MaxInt64 {
		return
	}
	if _, set := os.LookupEnv(setting); set {
		return
	}
	if program, err := os.Executable(); err == nil {
		_ = syscall.Exec(program, os.Args, append(os.Environ(), setting+"=1")) // if it fails, there is only less room
	}
}
