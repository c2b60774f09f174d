package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Set by make.
var tag, commit string

// upcoming is the release that an untagged build leads to.
const upcoming = "v1.0.0"

func version() string {
	name := upcoming + "-dev"
	switch {
	case tag != "":
		name = tag
	case commit != "":
		name += "+" + commit
	default:
		info, ok := debug.ReadBuildInfo() // go install knows the version
		if ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
			name = info.Main.Version
		}
	}
	return fmt.Sprintf("%s (%s, %s/%s)", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
