//go:build !linux

package memory

import "math"

func unmapped() int64 { return math.MaxInt64 }
