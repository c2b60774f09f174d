// Package spelling puts what the readers of files advise in terms of the command's flags.
package spelling

import (
	"cmp"
	"errors"

	"example.com/hoptable/bfs/graphfile"
	"example.com/hoptable/internal/records"
)

// flags has the flag for each name of an option. A value follows it after a space.
var flags = map[string]string{
	"Format":       "--graph-format",
	"Columns":      "--columns",
	"PointColumns": "--point-columns",
	"Encoding":     "--encoding",
	"Weighted":     "--weighted",
	"Weight":       "--weight",
	"Along":        "--along",
	"Decimals":     "--decimals",
	"Diagonal":     "--diagonal",
	"NoEdge":       "--no-edge",
	"ExactNames":   "--exact-names",
}

// irregular has the options that are written in some other way.
var irregular = map[records.Option]string{
	{Name: "Directed"}:               "the flag", // whichever of the next two was given
	{Name: "Directed", Value: "Yes"}: "--directed",
	{Name: "Directed", Value: "No"}:  "--undirected",
	{Name: "Header", Value: "Yes"}:   "--header yes",
	{Name: "Header", Value: "No"}:    "--header no",
	{Name: "NoEdge", Value: "-1"}:    "--no-edge=-1",
}

// Flag returns an option as a user would type it. A name that is a flag already stays so.
func Flag(o records.Option) string {
	if flag, ok := irregular[o]; ok {
		return Typed(flag)
	}
	o.Name = cmp.Or(flags[o.Name], o.Name)
	return Typed(o.String())
}

// Advice returns the end of the message for a file that was given to the wrong
// reader, and "" for any other error.
func Advice(err error) string {
	switch {
	case errors.Is(err, graphfile.ErrOpenStreetMap):
		return ": read its roads with --graph-format osm"
	case errors.Is(err, graphfile.ErrScenario):
		return ": give it to query with -i, and its map with --graph"
	case errors.Is(err, records.ErrBinaryTable):
		return ": a table is given with -t"
	}
	return ""
}
