package table

import (
	"errors"
	"fmt"
)

// Errors that this package wraps. Test for them with [errors.Is].
var (
	// ErrNotTable means that a file is empty or does not begin as a table does.
	ErrNotTable = errors.New("not a table")
	// ErrVersion means that a table has a format from a later release.
	ErrVersion = errors.New("newer table format")
	// ErrDamaged means that a table fails a checksum or contradicts itself.
	ErrDamaged = errors.New("damaged table")
	// ErrClosed means that a table was used after [Table.Close].
	ErrClosed = errors.New("table is closed")
	// ErrNotStored means that a table lacks a source and may not search for it.
	ErrNotStored = errors.New("source not stored")
	// ErrMerge means that the parts given to [Merge] do not belong together.
	ErrMerge = errors.New("cannot merge")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}
