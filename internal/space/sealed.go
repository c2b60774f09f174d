package space

// Sealed is what package bfs makes its types of, as in
//
//	type Space space.Sealed[space.Space]
//
// The project's own packages can then open one, and a user of the library sees nothing inside.
type Sealed[T any] struct{ inner *T }

// Seal returns the public form of v, or nil for nil.
func Seal[P ~struct{ inner *T }, T any](v *T) *P {
	if v == nil {
		return nil
	}
	return &P{v}
}

// Open is the inverse of Seal.
func Open[P ~struct{ inner *T }, T any](public *P) *T { return Sealed[T](*public).inner }
