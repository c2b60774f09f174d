// Package graphfile reads graphs from edge lists, SIF and Matrix Market files.
package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"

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

// Options adjust [Read].
type Options struct {
	Directed Choice
	Header   Choice // whether the first record is something other than an edge
	Columns  records.Columns
}

// A Report says how a file was read.
type Report struct {
	Why   string   // the graph is directed, or is not
	Notes []string // on all that was dropped, added or guessed
}

// Read reads a graph. Its nodes are numbered in the order of their names, with
// numbers first and by value, so the order of the edges makes no difference.
func Read(in *records.Scanner, opts Options) (*bfs.Space, Report, error) {
	g := &reader{in: in, opts: opts, states: map[string]bfs.State{}}
	comments, err := in.Preamble()
	if err == nil {
		err = g.readBody(comments)
	}
	if errors.Is(err, io.EOF) || err == nil && len(g.names) == 0 {
		err = in.Fatalf(records.Line{}, "it has no edges")
	}
	if err != nil {
		return nil, Report{}, err
	}
	return g.finish()
}

type reader struct {
	in   *records.Scanner
	opts Options

	names  []string
	states map[string]bfs.State
	edges  []bfs.Edge

	declared     Choice // whether the file says that it is directed
	declaredBy   string
	promised     int64 // edges, by the comments
	notes        []string
	lateComments int
}

func (g *reader) notef(format string, args ...any) {
	g.notes = append(g.notes, fmt.Sprintf(format, args...))
}

func (g *reader) readBody(comments []records.Line) error {
	if len(comments) > 0 && isMatrixMarket(comments[0]) {
		return g.readMatrixMarket(comments[0])
	}
	if err := g.readComments(comments); err != nil {
		return err
	}
	sample, err := g.sample()
	if err != nil {
		return err
	}
	if g.opts.Columns == (records.Columns{}) && isSIF(g.in.Name(), sample) {
		return g.readSIF(sample)
	}
	return g.readEdgeList(comments, sample)
}

// sample returns the first records, and leaves them to be read.
func (g *reader) sample() ([]records.Line, error) {
	const size = 200
	var all, sample []records.Line
	for len(sample) < size && len(all) < 100*size {
		line, err := g.in.Line()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if all = append(all, line); line.IsRecord() {
			sample = append(sample, line)
		}
	}
	g.in.Unread(all...)
	return sample, nil
}

// eachRecord calls do for the rest of the records.
func (g *reader) eachRecord(do func(records.Line) error) error {
	for {
		line, err := g.in.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if _, comment := line.Comment(); comment {
			g.lateComments++
		} else if err := do(line); err != nil {
			return err
		}
	}
}

// node returns the state of a name, which it adds if new.
func (g *reader) node(line records.Line, name string) (bfs.State, error) {
	x, ok := g.states[name]
	switch {
	case ok:
		return x, nil
	case !utf8.ValidString(name):
		return 0, g.in.Fatalf(line, "the name %s is not UTF-8: save the file as UTF-8", records.Quote(name))
	case records.IsErrorCell(name):
		return 0, g.in.Fatalf(line, "%s is a spreadsheet's error, not a node: mend the cell", records.Quote(name))
	case len(g.names) == bfs.MaxStates:
		return 0, g.in.Fatalf(line, "the graph has more than the limit of %d nodes", bfs.MaxStates)
	}
	x, name = bfs.State(len(g.names)), strings.Clone(name)
	g.states[name], g.names = x, append(g.names, name)
	return x, nil
}

func (g *reader) edge(line records.Line, from, to string) error {
	a, err := g.node(line, from)
	if err != nil {
		return err
	}
	b, err := g.node(line, to)
	g.edges = append(g.edges, bfs.Edge{From: a, To: b})
	return err
}

func (g *reader) finish() (*bfs.Space, Report, error) {
	order := make([]bfs.State, len(g.names))
	for i := range order {
		order[i] = bfs.State(i)
	}
	slices.SortFunc(order, func(a, b bfs.State) int { return compareNames(g.names[a], g.names[b]) })
	names, place := make([]string, len(order)), make([]bfs.State, len(order))
	for i, x := range order {
		names[i], place[x] = g.names[x], bfs.State(i)
	}
	loops := 0
	for i, e := range g.edges {
		if g.edges[i] = (bfs.Edge{From: place[e.From], To: place[e.To]}); e.From == e.To {
			loops++
		}
	}

	directed, why := g.opts.Directed, "as the flag says"
	if directed == Auto {
		directed, why = g.declared, cmp.Or(g.declaredBy, "as nothing says otherwise")
	}
	space, err := bfs.NewGraph(names, g.edges, directed == Yes)
	if err != nil {
		return nil, Report{}, fmt.Errorf("%s: %w", g.in.Name(), err)
	}
	for _, dropped := range []struct {
		n    int
		what string
	}{
		{len(g.edges) - loops - space.Edges(), "duplicate edge"},
		{loops, "self-loop"},
		{g.lateComments, "comment line"},
	} {
		if dropped.n > 0 {
			g.notef("dropped %s", english.Plural(dropped.n, dropped.what, ""))
		}
	}
	g.noteOddNames(names)
	return space, Report{why, g.notes}, nil
}
