package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by make, which knows the tag or the commit.
var release string

// baseVersion names a build that has no better source for its version.
const baseVersion = "v1.0.0-dev"

func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); name == "" && ok && info.Main.Version != "(devel)" {
		name = info.Main.Version
	}
	if name == "" {
		name = baseVersion
	}
	return fmt.Sprintf("%s (%s, %s/%s)", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
