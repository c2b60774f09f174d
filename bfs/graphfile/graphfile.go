// Package graphfile reads a graph or a map from a file, as the hoptable command
// does. The file may be compressed. What is not plainly one graph is refused,
// with an [Error] that has the line, the reason and the [Options] that settle it.
package graphfile

import (
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// A Choice is a user's yes or no, or Auto to go by the file.
type Choice int

// The choices.
const (
	Auto Choice = iota
	Yes
	No
)

// Options adjust [Load] and [Read]. The zero value counts hops, and leaves all
// else to the file.
type Options struct {
	Format   Format // empty: by the file's extension, or else by its first lines
	Encoding string // of a file without a byte-order mark, such as "windows-1252"; empty: UTF-8
	Directed Choice
	Header   Choice // whether an edge list's first line is something other than an edge
	Columns  string // an edge list's node columns, by name or number, as "from,to" or "2,3"
	Weighted bool   // take the format's own weights as the costs
	Weight   string // take this column or attribute as the costs
	Along    string // also add up this column or attribute along the shortest route
	Decimals *int   // of the costs to keep, as in [bfs.Graph]
	Diagonal bool   // give a map's cells eight neighbours, the diagonal ones at cost √2
	// NoEdge are the marks of an edge that is not there, as its cost or as a node of a list.
	NoEdge []string
	// NoThrough chooses nodes where a trip may begin or end, but not pass, as in
	// Nodes("Alder", "Birch"). They come on top of a TNTP file's own zones.
	NoThrough Selection
	// ExactNames takes every name as it is written, even NA, or 2.0 beside 2.
	ExactNames bool
	// Spell, if set, writes the options that errors and the report speak of, for a
	// program whose users know them by other names. The default is as in "Options.Weight".
	Spell func(Option) string
}

// A Selection chooses among the nodes of a graph. It is given them as a space without edges.
type Selection func(nodes *bfs.Space) ([]bfs.State, error)

// Nodes selects the nodes with the given names, all of which the graph must have.
func Nodes(names ...string) Selection {
	return func(nodes *bfs.Space) (states []bfs.State, err error) {
		states = make([]bfs.State, len(names))
		for i := 0; i < len(names) && err == nil; i++ {
			states[i], err = nodes.State(names[i])
		}
		return states, err
	}
}

// A Report says how a file was read.
type Report struct {
	Format Format
	Why    string   // the graph is directed, or is not, as in "as line 2 of the file says"
	Notes  []string // on all that was dropped, added or rounded, and on the columns taken
}

// Load is [Read] for the file at path.
func Load(path string, opts Options) (*bfs.Space, Report, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Report{}, err
	}
	defer func() { _ = f.Close() }() // it was only read
	return Read(path, f, opts)
}

// Read reads a graph from a file called name. Its states are in the order of
// their names, with numbers first and by value, so the order of the edges makes
// no difference. An error about the file's content, or the options, is an [*Error].
func Read(name string, file io.Reader, opts Options) (*bfs.Space, Report, error) {
	r := newReader(name, file, opts)
	r.read()
	space, report := r.finish()
	if fault, ok := errors.AsType[*records.Error](r.err); ok {
		return nil, Report{}, newError(fault)
	}
	if r.err != nil {
		return nil, Report{}, fmt.Errorf("%s: %w", name, r.err)
	}
	return space, report, nil
}
