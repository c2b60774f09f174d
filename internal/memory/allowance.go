package memory

import "fmt"

// ErrAllowance is the error of an [Allowance] that is used up.
var ErrAllowance = fmt.Errorf("%w is allowed for the work", ErrTooLarge)

// An Allowance counts the memory of a job whose need cannot be foreseen.
type Allowance struct {
	Max   int64 // bytes; 0 means as many as are available
	taken int64
}

// Take refuses bytes that would pass the allowance.
func (a *Allowance) Take(bytes int64) error {
	a.taken += bytes
	if a.Max > 0 && a.taken > a.Max {
		return ErrAllowance
	}
	return Check(bytes, "the next step")
}
