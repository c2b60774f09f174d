package graphfile

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// A Format is a kind of graph file.
type Format string

// The formats.
const (
	EdgeList      Format = "edgelist"
	AdjacencyList Format = "adjlist"
	Matrix        Format = "matrix" // an adjacency matrix
	MatrixMarket  Format = "mtx"
	SIF           Format = "sif"
	LGL           Format = "lgl"
	DIMACS        Format = "dimacs" // and PACE
	METIS         Format = "metis"
	Pajek         Format = "pajek"
	GraphML       Format = "graphml"
	GEXF          Format = "gexf"
	GML           Format = "gml"
	DOT           Format = "dot"
	LEDA          Format = "leda"
	Graph6        Format = "graph6" // and sparse6
	TNTP          Format = "tntp"   // Transportation Networks for Research
	Map           Format = "map"    // a MovingAI grid
)

// Formats returns all the formats.
func Formats() []Format {
	all := make([]Format, len(formats))
	for i, f := range formats {
		all[i] = f.name
	}
	return all
}

// weights says what a format has in the way of weights.
type weights int

const (
	noWeights weights = iota
	oneWeight
	namedWeights // columns or attributes to choose from
)

type format struct {
	name Format
	// Extensions decide the format. One that edge lists have too, such as .net,
	// is left out, and the signature decides.
	extensions string
	signed     func(*reader) bool
	read       func(*reader)
	weights    weights
}

// formats is in the order in which signatures are tried. Those that match the
// text come first, since the others take lines from it.
var formats = []format{
	{GraphML, ".graphml .graphmlz", (*reader).isGraphML, (*reader).readGraphML, namedWeights},
	{GEXF, ".gexf", (*reader).isGEXF, (*reader).readGEXF, namedWeights},
	{GML, ".gml", (*reader).isGML, (*reader).readGML, namedWeights},
	{DOT, ".dot .gv", (*reader).isDOT, (*reader).readDOT, namedWeights},
	{Pajek, ".pajek .paj", (*reader).isPajek, (*reader).readPajek, oneWeight},
	{DIMACS, ".dimacs", (*reader).isDIMACS, (*reader).readDIMACS, oneWeight},
	{LEDA, ".leda .gw", (*reader).isLEDA, (*reader).readLEDA, oneWeight},
	{Graph6, ".g6 .s6", (*reader).isGraph6, (*reader).readGraph6, noWeights},
	{TNTP, ".tntp", (*reader).isTNTP, (*reader).readTNTP, namedWeights},
	{Map, "", (*reader).isMap, (*reader).readMap, noWeights},
	{MatrixMarket, "", (*reader).isMatrixMarket, (*reader).readMatrixMarket, oneWeight},
	{METIS, ".metis", (*reader).isMETIS, (*reader).readMETIS, oneWeight},
	{SIF, ".sif", (*reader).isSIF, (*reader).readSIF, noWeights},
	{LGL, ".lgl", (*reader).isLGL, (*reader).readLGL, oneWeight},
	{Matrix, "", (*reader).isMatrix, (*reader).readMatrix, oneWeight},
	{AdjacencyList, ".adjlist", (*reader).isAdjacencyList, (*reader).readAdjacencyList, namedWeights},
	{EdgeList, "", func(*reader) bool { return true }, (*reader).readEdgeList, namedWeights},
}

// read chooses the format, once, and reads the file in it.
func (r *reader) read() {
	r.refuseStrangers()
	at := r.choose()
	if at < 0 {
		r.refusef("there is no format %q: the formats are %v", r.opts.Format, Formats())
		return
	}
	f := formats[at]
	switch r.format = f.name; {
	case r.opts.Columns != "" && f.name != EdgeList:
		r.refusef("columns can be chosen only in an edge list, and the format is %s", f.name)
	case r.opts.Diagonal && f.name != Map:
		r.refusef("%v is for a map, and the format is %s", optDiagonal, f.name)
	case r.weight.wanted && f.weights == noWeights && !r.opts.Diagonal:
		r.refusef("the format, %s, has no weights: leave out %v and %v", f.name, optWeighted, optWeight)
	case f.weights != namedWeights && !strings.EqualFold(r.weight.name, "weight"):
		r.refusef("the format, %s, has no weights by name: leave out %v, and use %v for its own",
			f.name, optWeight, optWeighted)
	case f.weights != namedWeights && r.along.wanted:
		r.refusef("the format, %s, has no columns or attributes for a second measure: leave out %v", f.name, optAlong)
	case r.opts.Decimals != nil && !r.weight.wanted && !r.along.wanted && !r.opts.Diagonal:
		r.refusef("hops have no decimals: %v goes with %v, %v, %v or %v",
			optDecimals, optWeighted, optWeight, optAlong, optDiagonal)
	case r.err == nil:
		f.read(r)
		r.doubtName(f)
	}
}

// doubtName adds to a refusal that the file's name may have misled, unless the
// refusal offers an option already.
func (r *reader) doubtName(f format) {
	fault, refused := errors.AsType[*records.Error](r.err)
	if !refused || len(fault.Options) > 0 || r.opts.Format != "" || r.confirmed {
		return
	}
	// An edge list fails at its first line in any other format, but may pass for METIS a while.
	if r.isNamed(f.extensions) && r.listed == 0 || f.name == METIS && r.isNamed(".graph") {
		r.err = r.in.Fatalf(fault.Line, "%v; the name says that the format is %s: if it is an edge list, use %v",
			fault, f.name, optEdgeList)
	}
}

// choose returns the place of the file's format in formats.
func (r *reader) choose() int {
	if r.opts.Format != "" {
		return slices.IndexFunc(formats, func(f format) bool { return f.name == r.opts.Format })
	}
	// Whoever chooses columns has a table, whatever else it resembles.
	fits := func(f format) bool {
		return r.opts.Columns == "" || !slices.Contains([]Format{METIS, SIF, LGL, Matrix, AdjacencyList}, f.name)
	}
	if at := slices.IndexFunc(formats, func(f format) bool { return r.isNamed(f.extensions) && fits(f) }); at >= 0 {
		return at
	}
	return slices.IndexFunc(formats, func(f format) bool { return fits(f) && f.signed(r) })
}

// isNamed reports whether the file's extension, under any for compression, is one of those given.
func (r *reader) isNamed(extensions string) bool {
	name := compressed().ReplaceAllString(strings.ToLower(r.in.Name()), "")
	return slices.Contains(strings.Fields(extensions), filepath.Ext(name))
}

var compressed = records.Pattern(`\.(gz|gzip|zstd?|xz|bz2|bzip2|lz4)$`)

// begins reports whether the text begins with a pattern, in any case, after
// white space and as many of the given comments as there are.
func (r *reader) begins(comment, pattern string) bool {
	return regexp.MustCompile(`(?i)^(?:\s|` + comment + `)*(?:` + pattern + `)`).Match(r.head)
}

// restOfLine is a pattern for the text of a comment.
const restOfLine = `[^\r\n]*[\r\n]`
