package graphfile

import "example.com/hoptable/internal/records"

// An Option is a field of [Options] that a message speaks of. Its Name is the
// field's, such as "Header". Its Value is the one that the message suggests, such
// as "Yes" or "edgelist", and is empty if there is no one value.
type Option = records.Option

// The options that messages speak of.
var (
	optFormat     = Option{Name: "Format"}
	optEdgeList   = optFormat.With(string(EdgeList))
	optDirection  = Option{Name: "Directed"}
	optDirected   = optDirection.With("Yes")
	optUndirected = optDirection.With("No")
	optHeader     = optNoHeader.With("Yes")
	optNoHeader   = records.OptNoHeader
	optEncoding   = records.OptEncoding
	optColumns    = records.OptColumns
	optWeighted   = Option{Name: "Weighted"}
	optWeight     = Option{Name: "Weight"}
	optAlong      = Option{Name: "Along"}
	optDecimals   = Option{Name: "Decimals"}
	optDiagonal   = Option{Name: "Diagonal"}
	optNoEdge     = Option{Name: "NoEdge"}
	optExactNames = Option{Name: "ExactNames"}
)

// asField spells an option for a Go programmer, as in "Options.Header Yes".
func asField(o Option) string { return "Options." + o.String() }
