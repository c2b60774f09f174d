package graphfile

import (
	"errors"
	"strings"
)

// strangers are kinds of text that are not read, and that might pass for an edge
// list. Archives and workbooks are refused as the text is decoded.
var strangers = []struct {
	extensions, signature string
	reason                error
}{
	{"", `(?:\s|` + xmlProlog + `)*<osm[\s>]|\x00{3}(?s:...)OSMHeader`, ErrOpenStreetMap},
	{"", `version https://git-lfs`,
		errors.New("this is a Git LFS pointer, not the file itself: run git lfs pull, or download the raw file")},
	{".html .htm", `<!doctype html|<html|<head>|<table`,
		errors.New("this is an HTML page, not a graph: download the raw file")},
	{".json .jsonl .geojson .cyjs", `[\[{]\s*(?:"[^"]*"\s*:|[\[{\r\n])`,
		errors.New("this is JSON, which has no one form for graphs: " +
			"save the graph as GraphML, or as CSV with the columns source,target")},
	{".tgf", "", errors.New(tgf)},
	{".tsp .atsp .vrp .hcp .sop", tsplibSection + "|" + tsplibDimension,
		errors.New("this is a TSPLIB file: " +
			"save its distances as a matrix, or as CSV with the columns source,target,weight")},
	{".gdf", `nodedef>`, errors.New("this is a GDF file: " + convert)},
	{".dl", `dl[\s,]+n\s*=`, errors.New("this is a UCINET DL file: " + convert)},
	{".scen", "", ErrScenario},
}

// A TSPLIB file begins with lines of "KEYWORD: value", which lead to a section or to its dimension.
const (
	tsplibSection   = `(?:(?:name|comment|type|dimension|capacity|edge_\w+|\w+_type)[ \t]*:[^\r\n]*\s+){2,}\w+_section`
	tsplibDimension = `(?:(?:name|comment|type)[ \t]*:[^\r\n]*\s+)+dimension[ \t]*:`
)

const (
	convert = "save the graph as GraphML, or as an edge list"
	tgf     = "this is a TGF file: " + convert + ", which is the part below its # line"
)

func (r *reader) refuseStrangers() {
	if r.opts.Format == EdgeList {
		return
	}
	for _, s := range strangers {
		named := r.opts.Format == "" && r.isNamed(s.extensions)
		if named || s.signature != "" && r.begins(`<!--(?s:.*?)-->`, s.signature) {
			r.refuseAs(s.reason, "%v", s.reason)
		}
	}
	if r.opts.Format == "" && r.begins("", `<\?xml`) && r.begins(xmlProlog, `<[a-z]`) && !r.isGraphML() && !r.isGEXF() {
		r.refusef("this XML is neither GraphML nor GEXF: %s", convert)
	}
}

// isTGF looks for a list of nodes, a line with # alone, and edges between those nodes.
func (r *reader) isTGF() bool {
	nodes, edges, below := map[string]bool{}, 0, false
	for _, line := range r.top {
		switch fields := strings.Fields(line.Text); {
		case len(fields) == 1 && fields[0] == "#" && len(nodes) > 0:
			below = true
		case !line.IsRecord():
		case !below && !nodes[fields[0]]:
			nodes[fields[0]] = true
		case below && len(fields) > 1 && nodes[fields[0]] && nodes[fields[1]]:
			edges++
		default:
			return false
		}
	}
	return edges > 0
}
