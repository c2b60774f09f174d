package table

import (
	"errors"

	"example.com/hoptable/internal/search"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/labels"
)

// Errors that this package wraps. Test for them with [errors.Is].
var (
	// ErrNotTable means that a file is empty or does not begin as a table does.
	ErrNotTable = container.ErrNotTable
	// ErrVersion means that a table has a format from a later release.
	ErrVersion = container.ErrVersion
	// ErrDamaged means that a table fails a checksum or contradicts itself.
	ErrDamaged = container.ErrDamaged
	// ErrClosed means that a table was used after [Table.Close].
	ErrClosed = container.ErrClosed
	// ErrInconsistent means that no search could have found the distances that a table holds.
	ErrInconsistent = search.ErrInconsistent
	// ErrNotStored means that a table lacks a source and may not search for it.
	ErrNotStored = errors.New("source not stored")
	// ErrMerge means that the parts given to [Merge] do not belong together.
	ErrMerge = container.ErrMerge
	// ErrNoHubs means that the [Labels] of a graph would grow too long.
	ErrNoHubs = labels.ErrNoHubs
)
