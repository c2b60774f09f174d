package graphfile

import "strings"

// strangers are kinds of text that are not read, and that might pass for an edge
// list. Archives and workbooks are refused as the text is decoded.
var strangers = []struct{ extensions, signature, reason string }{
	{"", `(?:\s|` + xmlProlog + `)*<osm[\s>]|\x00{3}(?s:...)OSMHeader`, "this is a map of OpenStreetMap: read its roads with --graph-format osm"},
	{"", `version https://git-lfs`, "this is a Git LFS pointer, not the file itself: run git lfs pull, or download the raw file"},
	{".html .htm", `<!doctype html|<html|<head>|<table`, "this is an HTML page, not a graph: download the raw file"},
	{".json .jsonl .geojson .cyjs", `[\[{]\s*(?:"[^"]*"\s*:|[\[{\r\n])`,
		"this is JSON, which has no one form for graphs: save the graph as GraphML, or as CSV with the columns source,target"},
	{".tgf", "", tgf},
	{".tsp .atsp .vrp .hcp .sop", `(?:(?:name|comment|type|dimension|capacity|edge_\w+|\w+_type)[ \t]*:[^\r\n]*\s+){2,}\w+_section|(?:(?:name|comment|type)[ \t]*:[^\r\n]*\s+)+dimension[ \t]*:`,
		"this is a TSPLIB file: save its distances as a matrix, or as CSV with the columns source,target,weight"},
	{".gdf", `nodedef>`, "this is a GDF file: " + convert},
	{".dl", `dl[\s,]+n\s*=`, "this is a UCINET DL file: " + convert},
	{".scen", "", "this is a scenario, a list of pairs: give it to query with -i, and its map with --graph"},
}

const (
	convert = "save the graph as GraphML, or as an edge list"
	tgf     = "this is a TGF file: " + convert + ", which is the part below its # line"
)

func (r *reader) refuseStrangers() {
	if r.opts.Format == EdgeList {
		return
	}
	for _, s := range strangers {
		if r.opts.Format == "" && r.isNamed(s.extensions) || s.signature != "" && r.begins(`<!--(?s:.*?)-->`, s.signature) {
			r.refusef("%s", s.reason)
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
