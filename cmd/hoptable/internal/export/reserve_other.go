//go:build !linux

package export

import "os"

func reserve(*os.File, int64) error { return nil }
