package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

func bannerWords(line records.Line) []string {
	text, _ := line.Comment()
	return strings.Fields(strings.ToLower(text))
}

func isMatrixMarket(line records.Line) bool {
	words := bannerWords(line)
	return len(words) > 0 && words[0] == "matrixmarket"
}

// readMatrixMarket reads a square coordinate matrix. Its nodes are 1..n, whether
// or not they have edges, and every entry is an edge.
func (g *reader) readMatrixMarket(banner records.Line) error {
	words := bannerWords(banner)
	if len(words) != 5 || words[1] != "matrix" || words[2] != "coordinate" {
		return g.in.Fatalf(banner, `only "%%%%MatrixMarket matrix coordinate FIELD SYMMETRY" is a graph: save the matrix as a sparse one`)
	}
	switch symmetry := words[4]; {
	case symmetry == "general":
		g.declare(Yes, banner)
	case slices.Contains([]string{"symmetric", "skew-symmetric", "hermitian"}, symmetry):
		g.declare(No, banner)
	default:
		return g.in.Fatalf(banner, "unknown symmetry %s", records.Quote(symmetry))
	}
	// A symmetric matrix lists each edge once and means it both ways.
	mirror := g.declared == No && g.opts.Directed == Yes

	sizeLine, err := g.in.Record()
	if err != nil {
		return err
	}
	size, _ := integers(sizeLine.Text, 3)
	switch {
	case len(size) != 3:
		return g.in.Fatalf(sizeLine, `expected the size line, "ROWS COLUMNS ENTRIES"`)
	case size[0] != size[1]:
		return g.in.Fatalf(sizeLine, "the matrix is not square, so its rows and columns are not the same nodes")
	case size[0] > bfs.MaxStates:
		return g.in.Fatalf(sizeLine, "the graph has more than the limit of %d nodes", bfs.MaxStates)
	}
	entries, valued := int64(0), false
	err = g.eachRecord(func(line records.Line) error {
		ends, more := integers(line.Text, 2)
		if len(ends) != 2 || min(ends[0], ends[1]) < 1 || max(ends[0], ends[1]) > size[0] {
			return g.in.Fatalf(line, "expected a row and a column from 1 to %d", size[0])
		}
		e := bfs.Edge{From: bfs.State(ends[0] - 1), To: bfs.State(ends[1] - 1)}
		if g.edges = append(g.edges, e); mirror && e.From != e.To {
			g.edges = append(g.edges, bfs.Edge{From: e.To, To: e.From})
		}
		entries, valued = entries+1, valued || more
		return nil
	})
	if err != nil {
		return err
	}
	if entries != size[2] {
		return g.in.Fatalf(sizeLine, "it promises %d entries, but %d follow: the file is cut short or was edited", size[2], entries)
	}
	if valued {
		g.notef("dropped the values, since distances are hops: every entry is an edge")
	}
	for i := range size[0] {
		g.names = append(g.names, strconv.FormatInt(i+1, 10))
	}
	return nil
}

// integers returns up to n whole numbers from the start of a line, and whether
// more fields follow.
func integers(text string, n int) (values []int64, more bool) {
	fields, _ := records.AnySpace.Split(text, make([]string, 0, 4))
	for _, field := range fields[:min(n, len(fields))] {
		v, err := strconv.ParseUint(field, 10, 63)
		if err != nil {
			break
		}
		values = append(values, int64(v))
	}
	return values, len(fields) > len(values)
}
