package container

import (
	"errors"
	"fmt"
)

// Package table exports and describes these errors.
var (
	ErrNotTable = errors.New("not a table")
	ErrVersion  = errors.New("newer table format")
	ErrDamaged  = errors.New("damaged table")
	ErrClosed   = errors.New("table is closed")
	ErrMerge    = errors.New("cannot merge")
)

// ErrImpossible is the damage of a distance above the longest of its space.
var ErrImpossible = Damaged("it holds a distance longer than any path in its space")

// ErrMalformed is for a page that decompresses to something it should not.
var ErrMalformed = errors.New("its content is malformed")

// Damaged returns an error that wraps [ErrDamaged].
func Damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}
