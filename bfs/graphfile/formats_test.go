package graphfile

import (
	"strings"
	"testing"
)

const banner = "%%MatrixMarket matrix coordinate "

var matrixMarkets = []sample{
	{text: banner + "pattern symmetric\n% note\n4 4 2\n2 1\n3 2\n", graph: "1-2 2-3 4"},
	{text: banner + "pattern symmetric\n2 2 1\n2 1\n", graph: "1>2 2>1", opts: Options{Directed: Yes}},
	{text: banner + "real general\n2 2 1\n2 1 0.5\n", graph: "2>1", note: "Options.Weighted"},
	{text: banner + "real general\n2 2 2\n2 1 0.5\n", note: "cut short"},
	{text: banner + "real general\n2 3 1\n2 1 0.5\n", note: "not square"},
	{text: banner + "real general\n2 2 1\n0 1 0.5\n", note: "from 1 to 2"},
	{text: "%%MatrixMarket matrix array real general\n1 1\n1\n", note: "sparse"},
	{text: "% note\n" + banner + "integer general\n3 3 2\n1 2 7\n2 3 0\n", graph: "1>2:7 2>3:0", opts: weighted},
	{text: banner + "real general\n30 30 2\n1 2 1.0\n2 3", note: "cut short"},
	{text: banner + "pattern general\n2 2 1\n1 2\n", note: "no weight", opts: weighted},
	{text: banner + "complex general\n2 2 1\n1 2 3 4\n", note: "complex", opts: weighted},
	{text: banner + "pattern general\n2 2 1\n1 2\n", note: "only in an edge list", opts: columns("2,1")},
	{text: banner + "real general\n2 2 1\n1 2 3\n", note: "no weights by name", opts: Options{Weight: "km"}},
	{text: banner + "pattern general\n999999999 999999999 0\n", note: "limit"},
	{text: banner + "real general\n3 3 3\n1 3 1\n2 3 1\n1 3 4\n",
		note: "row 1 has two entries for column 3", opts: weighted},
	{text: banner + "real symmetric\n2 2 2\n1 2 1\n2 1 4\n", note: "two entries", opts: weighted},
	{text: banner + "real general\n2 2 2\n1 2 1\n1 2 4\n", graph: "1>2"},
	{name: "bare.mtx", text: "3 3 2\n1 2\n2 3\n", graph: "1-2 2-3", note: "counts"},
}

var sifs = []sample{
	{text: "a pp b c\nd\n", graph: "a-b a-c d", note: "SIF"},
	{text: "gene A\tpd\tgene B\n", graph: "gene A-gene B"},
	{name: "a.sif.gz", text: "a binds b\n", graph: "a-b"},
	{name: "a.sif", text: "a\tpp\t\"x\" factor\n", graph: `"x" factor-a`},
	{name: "a.sif", text: strings.Repeat("c\n", 6000) + "a\tbinds to\tb\n", graph: "a-b c"},
	{name: "a.sif", text: strings.Repeat("c pp d\n", 6000) + "a\tbinds to\tb\n", note: "one or the other"},
	{name: "a.sif", text: "# a long note\n%N pp a\n", graph: "%N-a"},
	{name: "a.sif", text: "a pp b\n#b pp c\n", note: "quote the name"},
	{name: "a.sif", text: "#source\tinteraction\ttarget\na\tbinds\tb\n", graph: "a-b", note: "header"},
	{name: "a.sif", text: "a link b\nb link c\n", graph: "a-b b-c"},
	{name: "a.sif", text: "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tPAPER\na\tbinds\tb\t7\n",
		note: "Options.Columns 1,3"},
	{name: "a.sif", text: "a pp b 0.5\n", note: "no weights"},
	{name: "a.sif", text: "a\tbinds\tb\nb binds c\n", note: "one or the other"},
	{name: "a.sif", text: "a pp\n", note: "line 1"},
	{name: "a.sif", text: "a pp b\n", note: "has no weights", opts: weighted},
}

var matrices = []sample{
	{text: "0 1 0\n1 0 1\n0 1 0\n", graph: "0-1 1-2", note: "symmetric"},
	{text: "0 1 0\n1 0 1\n0 1 0\n", graph: "0>1 1>0 1>2 2>1", opts: Options{Directed: Yes}},
	{text: "0.0e+00,2.5e+00,inf\n0.0e+00,0.0e+00,1.0e+00\ninf,inf,0.0e+00\n", graph: "0>1:2.5 1>2:1", opts: weighted},
	{text: "3\n0 1 0\n0 0 1\n0 0 0\n", graph: "0>1 1>2"},
	{text: "sep=;\n;a;b;c\nc;;;\na;;0,5;\nb;0,5;;\n", graph: "a-b:0.5 c", opts: weighted},
	{text: "\"a\" \"b\"\n\"a\" 0 1\n\"b\" 0 0\n", graph: "a>b"},
	{text: "a,b,c\n0,1,0\n0,0,1\n0,0,0\n", graph: "a>b b>c"},
	{text: "0,1,2\n0,1,0\n0,0,1\n0,0,0\n", graph: "0>1 1>2"},
	{text: "c 0 1 0\nb 0 0 1\na 0 0 0\n", graph: "b>a c>b"},
	{text: ",1,2,3\n1,0,1,0\n2,1,0,0\n3,0,0,0\n", graph: "1-2 3"},
	{text: ",a,b,c\na,0,1,0\nb,1,0,1\n", note: "cut short"},
	{text: "0 1 0 0\n1 0 1 0\n0 1 0 1\n", note: "not square"},
	{text: ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1", note: "line 4"},
	{text: "My roads\n,a,b\na,0,1\nb,1,0\n", graph: "a-b", note: "title"},
	{text: ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\nTotal,1,2,1\n", note: "Total"},
	{text: ",A,B\na,0,1\nb,1,0\n", note: `no column is called "a"`},
	{text: ",a,b\na,0,one\nb,1,0\n", note: "not a number"},
	{text: ",a,b\na,0,-1\nb,1,0\n", note: "negative"},
	{text: strings.Repeat("5 6 7 8 9\n", 5), note: "Options.Format matrix"},
	{text: "1 2\n3 4\n", graph: "0>1:2 1>0:3", opts: Options{Format: Matrix, Weighted: true}},
	{text: "1 2 3\n2 3 4\n3 4 5\n", graph: "1-2 2-3 3-4"},
	{text: "from,to,weight\n0,1,1\n1,0,1\n1,1,0\n", graph: "0-1"},
	{text: "a b\nc d\n", note: "table of numbers", opts: Options{Format: Matrix}},
}

var adjacencyLists = []sample{
	{name: "a.adjlist", text: "# note\n0 1 2\n1 2 3\n9\n", graph: "0-1 0-2 1-2 1-3 9"},
	{name: "a.adj", text: "New York,Boston,Albany\nBoston\n", graph: "Albany-New York Boston-New York"},
	{text: "a: b c\nb: c\nd:\n", graph: "a>b a>c b>c d", opts: Options{Directed: Yes}},
	{text: "1: [2, 3]\n2: []\n", graph: "1-2 1-3"},
	{text: "#save.py\n# GMT Fri Jan  2 03:04:05 2026\n# \n1 2 3\n2 4 5\n", graph: "1-2 1-3 2-4 2-5"},
	{name: "a.adjlist", text: "a 2\nb {}\nc {'weight': 2}\nb 0\nd 0\n", graph: "a-b a-c d"},
	{name: "a.adjlist", text: "a 1\nb {'weight': 2}\n", graph: "a-b:2", opts: weighted},
	{text: "a,b,{'weight': 2}\n", graph: "a-b:2", opts: weighted},
	{name: "a.adjlist", text: "a 2\nb {}\n", note: "cut short"},
	{text: ": a\n", note: "no name"},
	{name: "a.adjlist", text: "1 [2 3]\n", note: "brackets"},
}

var lgls = []sample{
	{name: "a.lgl", text: "# a\nb 2\nc 0.5\n\n# d\n", graph: "a-b:2 a-c:0.5 d", opts: weighted},
	{text: "# a\nb 2\n# b\nc 3\n", graph: "a-b b-c"},
	{text: "# one\n5 6\n# two\n7 8\n", graph: "5-6 7-8"},
	{name: "a.lgl", text: "a b\n", note: "# NODE"},
}

var dimacses = []sample{
	{text: "c note\np sp 4 3\na 1 2 7\nc more\na 2 3 4\na 1 2 5\n", graph: "1>2:5 2>3:4 4", opts: weighted},
	{text: "p edge 3 2\ne 1 2\ne 2 3\n", graph: "1-2 2-3"},
	{text: "p edge 2 1\ne 1 2\ne 2 1\n", graph: "1-2"},
	{name: "a.col", text: "p edge 2 2\ne 1 2\n", graph: "1-2"},
	{name: "a.col", text: "p edge 2 3\ne 1 2\n", note: "cut short"},
	{text: "p edge 2 2\ne 1 2\n", note: "cut short"},
	{text: "p min 2 1\na 1 2 0 4 2\n", note: "p sp"},
	{text: "p tw 3 1\n1 2\n", graph: "1-2 3"},
	{text: "p max 2 1\nn 1 s\nn 2 t\na 1 2 9\n", graph: "1>2"},
	{text: "p sp 3 2\na 1 2 7\n", note: "cut short"},
	{text: "p sp 30 2\na 1 2 7\na 2 3", note: "cut short"},
	{text: "p tw 3 3\n1 2\n2 3\n3 4\nc\n", note: `line 4: "3 4": expected a node from 1 to 3`},
	{name: "a.gr", text: "a 1 2 7\n", note: "p sp"},
	{name: "a.gr", text: "5 6\n", graph: "5-6"},
}

var metises = []sample{
	{name: "a.graph", text: "% note\n4 2\n2\n1 4\n\n2\n", graph: "1-2 2-4 3"},
	{name: "a.graph", text: "3 1\n2\n1\n", graph: "1-2 3"},
	{name: "a.metis", text: "2 1 111 2\n9 8 7 2 5\n9 8 7 1 5\n", graph: "1-2:5", opts: weighted},
	{name: "a.metis", text: "2 1 1\n2 5\n1 6\n", note: "same weight", opts: weighted},
	{name: "a.metis", text: "3 1\n2\n3\n\n", note: "does not list it"},
	{name: "a.graph", text: "4 3\n2\n1 3\n2 4\n", note: "cut short"},
	{name: "a.graph", text: "5 6\n2 3 4\n1 3\n1 2 5\n", note: "the format is metis"},
	{name: "a.graph", text: "1 2\n2 3\n3 4\n", note: "Options.Format edgelist"},
	{name: "a.metis", text: "2 1 11 0\n9 2 5\n9 1 5\n", graph: "1-2:5", opts: weighted},
	{name: "a.graph", text: "a b\n", graph: "a-b"},
}

var pajeks = []sample{
	{text: "% note\n*Network n\n*Vertices 3\n1 \"a b\" 0.1 0.2\n2 c\n3 \"\\\"d&#34;\"\n*Arcs\n*Edges\n1 2 3 c Red\n",
		graph: `a b-c:3 "d"`, opts: weighted},
	{text: "*vertices 3\n*arcs\n1 2\n*edges\n2 3\n", graph: "1>2 2>3 3>2"},
	{text: "*Vertices 3\n1 a\n2 a\n3 b\n*Arcslist\n1 2 3\n", graph: "1>2 1>3", note: "by their ids"},
	{text: "*Vertices 2\n*Matrix\n0 4\n0\n0\n", graph: "1>2:4", opts: weighted},
	{text: "*Vertices 3 1\n*Matrix\n0 1\n", graph: "1-3 2"},
	{text: "*Vertices 2\n*Matrix\n0 4\n", note: "cut short"},
	{text: "*Vertices 2\n*Edges\n1 2\n*Partition p\n*Vertices 2\n1\n1\n", graph: "1-2"},
	{text: "*Vertices 2\n*Edges\n1 3\n", note: "from 1 to 2"},
	{text: "*Vector v\n*Vertices 2\n0.5\n1\n*Cluster c\n1\n*Network n\n*Vertices 2\n*Arcs\n2 1\n", graph: "2>1"},
	{text: "*Vertices 2\n*Partition p\n*Vertices 2\n1\n1\n*Network n\n", note: "second network"},
	{text: "*Vertices 3\n*Edges 2\n1 2\n", note: "promises 2 edges"},
	{text: "*Vertices 2\n*Edges\n1 2 1 [3-*]\n", graph: "1-2"},
	{text: "*Vertices 2\n*Edges\n1 2 1 [1,3-*]\n", note: "Options.Format pajek"},
	{text: "*Vertices 2\n*Vertices 2\n", note: "second network"},
	{name: "a.net", text: "a b\n", graph: "a-b"},
}

const abc = `<node id="a"/><node id="b"/><node id="c"/>`

// kmKeys ends within an edge. NetworkX writes a key for each type of an attribute.
const kmKeys = `<graphml><key id="0" for="edge" attr.name="KM"/><key id="1" for="edge" attr.name="km"/>` +
	`<key id="2" for="edge" attr.name="km"/>` +
	`<graph><edge source="a" target="b">`

var graphMLs = []sample{
	{text: `<graphml><graph edgedefault="directed">` + abc + `<edge source="a" target="b"/></graph></graphml>`,
		graph: "a>b c"},
	{text: `<graphml><graph edgedefault="undirected">` + abc + `<edge source="a" target="b"/>` +
		`<edge source="b" target="c" directed="true"/></graph></graphml>`,
		graph: "a>b b>a b>c"},
	{text: `<?xml version="1.0"?><!-- note --><graphml><key id="w" for="edge" attr.name="weight"><desc>x</desc>` +
		`<default>2</default></key><graph>` + abc +
		`<edge source="a" target="b"><data key="w"> 0.5 </data></edge><edge source="b" target="c"/></graph>` +
		`</graphml>`, graph: "a-b:0.5 b-c:2", opts: weighted},
	{text: `<graphml><key id="k" for="node" attr.name="name"/><graph><node id="n0"><data key="k">x &amp; y</data>` +
		`</node></graph></graphml>`,
		graph: "x & y"},
	{text: `<graphml><key id="k" for="node" yfiles.type="nodegraphics"/><graph><node id="n0"><data key="k"><y:S>` +
		`<y:NodeLabel>x<y:M/></y:NodeLabel></y:S></data>` +
		`<graph><node id="n0::n1"><data key="k"><y:S><y:NodeLabel>y</y:NodeLabel></y:S></data></node></graph></node>` +
		`<edge source="n0" target="n0::n1"/></graph></graphml>`, graph: "x-y"},
	{text: "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='Malm\xf6'/></graph></graphml>",
		graph: "Malmö"},
	{text: `<graphml><graph><edge source="a" target="b"/></graph></graphml>`, graph: "a-b"},
	{text: `<graphml><graph>` + abc + `<edge source="a" target="B"/></graph></graphml>`,
		note: `"B", but no node has that id`},
	{text: `<graphml><graph>` + abc + `<edge source="a" target="b" directed="true"/><edge source="b" target="c"/>` +
		`</graph></graphml>`,
		note: "Options.Directed No"},
	{text: `<graphml><graph edgedefault="directed"><edge source="a" target="b" directed="false"/></graph></graphml>`,
		graph: "a>b b>a", opts: Options{Directed: Yes}},
	{text: kmKeys + `<data key="0">1</data><data key="1">2</data></edge></graph></graphml>`,
		graph: "a-b:2", opts: Options{Weight: "km"}},
	{text: kmKeys + `<data key="0">1</data><data key="1">2</data></edge></graph></graphml>`,
		note: "several values", opts: Options{Weight: "Km"}},
	{text: kmKeys + `<data key="0">1</data></edge></graph></graphml>`,
		note: `["KM"] with Options.Weight`, opts: weighted},
	{text: kmKeys + `<data key="1">1</data></edge><edge source="b" target="c"><data key="0">1</data></edge></graph>` +
		`</graphml>`,
		note: `"KM" where others have "km"`, opts: Options{Weight: "km"}},
	{text: kmKeys + `<data key="1">1</data></edge><edge source="b" target="c"><data key="2">0.5</data></edge></graph>` +
		`</graphml>`,
		graph: "a-b:1 b-c:0.5", opts: Options{Weight: "km"}},
	{text: `<graphml><key id="k" for="node" yfiles.type="nodegraphics"/><graph><node id="n0"><data key="k">` +
		`<y:Realizers active="1"><y:G><y:NodeLabel>open</y:NodeLabel></y:G>` +
		`<y:G><y:NodeLabel>shut</y:NodeLabel><y:NodeLabel>aside</y:NodeLabel></y:G></y:Realizers></data></node>` +
		`</graph></graphml>`, graph: "shut"},
	{text: "<graphml><graph>\n<edge source='a' target='b'>\n</edge></graph></graphml>",
		note: "line 2: the edge has no weight", opts: weighted},
	{text: `<graphml><graph>` + abc, note: "cut short"},
	{text: `<graphml><graph>` + abc + `</graph><graph/></graphml>`, note: "second graph"},
	{text: `<graphml><graph><hyperedge/></graph></graphml>`, note: "hyperedge"},
	{text: `<!DOCTYPE graphml [<!ENTITY e "x">]><graphml><graph><node id="&e;"/></graph></graphml>`, note: "&e;"},
	{text: "<graphml>" + strings.Repeat("<a>", maxDepth), note: "limit"},
}

var gexfs = []sample{
	{text: `<gexf><graph defaultedgetype="directed"><nodes><node id="0" label="b"><nodes><node id="1" label="a"/>` +
		`</nodes></node></nodes>` +
		`<edges><edge source="0" target="1" weight="2.5"/><edge source="1" target="0"/></edges></graph></gexf>`,
		graph: "a>b:1 b>a:2.5", note: "means 1", opts: weighted},
	{text: `<gexf><graph><attributes class="edge"><attribute id="0" title="km"><default>3</default></attribute>` +
		`</attributes><nodes>` + abc + `</nodes><edges>` +
		`<edge source="a" target="b" weight="9"><attvalues><attvalue for="0" value="4"/></attvalues></edge>` +
		`<edge source="b" target="c"/></edges></graph></gexf>`,
		graph: "a-b:4 b-c:3", opts: Options{Weight: "km"}},
	{text: `<gexf><graph><edges><edge source="a" target="b"/></edges></graph></gexf>`,
		note: "no edge has a weight", opts: weighted},
	{text: `<gexf><graph><edges><edge source="a" target="b" type="sideways"/></edges></graph></gexf>`,
		note: "sideways"},
	{text: `<?xml version='1.1'?><gexf><graph><edges><edge source="a" target="b" type="directed"/>` +
		`<edge source="b" target="c"/></edges></graph></gexf>`,
		graph: "a>b b>c c>b"},
	{text: `<gexf><graph><edges><edge source="a" target="b" type="mutual"/></edges></graph></gexf>`,
		graph: "a>b b>a", opts: Options{Directed: Yes}},
	{text: `<gexf><graph mode="dynamic"><edges><edge source="a" target="b" start="1"/></edges></graph></gexf>`,
		graph: "a-b"},
	{text: `<gexf><graph><edges><edge source="a" target="b"><spells><spell end="2"/></spells></edge></edges></graph>` +
		`</gexf>`,
		note: "Options.Format gexf"},
	{text: `<gexf><graph><edges><edge source="a" target="b" end="2"/></edges></graph></gexf>`,
		graph: "a-b", opts: Options{Format: GEXF}},
	{text: `<gexf><graph><edges><edge source="a" target="b"><attvalues><attvalue for="weight" value="1"/>` +
		`<attvalue for="weight" value="2"/></attvalues></edge></edges></graph></gexf>`,
		note: "several values", opts: weighted},
	{name: "a.gexf", text: `<graphml/>`, note: "expected <gexf>"},
}

var gmls = []sample{
	{text: "Creator \"x\"\ngraph[ # note\n" +
		"edge[source 1 target 2 value 3]node[id 1 label \"a [&#252;]\" graphics[id 9]]" +
		"node[id 2 label \"R&D\"] directed 1]",
		graph: "a [ü]>R&D:3", opts: weighted},
	{text: `graph [ node [ id 1 label "a" ] node [ id 2 ] edge [ source 1 target 2 km 1e-1 ] ]`,
		graph: "1-2:0.1", opts: Options{Weight: "km"}},
	{text: `graph [ node [ id 1 label "a" ] node [ id 1 label "b" ] ]`, note: "two nodes have the id"},
	{text: "graph [\nnode [ id 1 ]\nedge [\nsource 1\n]\n]", note: "line 3"},
	{text: `graph [ node [ ID 2 id 1 label "a" ] node [ id 2 Id 1 label "b" ] edge [ source 1 target 2 Source 2 ]` +
		` directed 1 ]`,
		graph: "a>b"},
	{text: `GRAPH [ EDGE [ SOURCE 1 TARGET 2 ] ]`, graph: "1-2", opts: Options{Format: GML}},
	{text: `graph [ edge [ source 1 target 2 directed 1 ] edge [ source 2 target 3 ] ]`, graph: "1>2 2>3 3>2"},
	{text: `graph [ directed 1 edge [ source 1 target 2 directed 0 ] edge [ source 2 target 3 ] ]`,
		graph: "1>2 2>1 2>3", opts: Options{Directed: Yes}},
	{text: `graph [ edge [ source 1 target 2 directed 2 ] ]`, note: "not a direction"},
	{text: `graph [ edge [ source 1 target 2 target 3 ] ]`, note: "several values"},
	{text: `graph [ edge [ source 1 target 2 weight 1 ] edge [ source 2 target 3 value 9 ] ]`,
		note: "where others have", opts: weighted},
	{text: `graph [ node [ id 1 ] edge [ source 1 target 2 ] ]`, note: "no node has that id"},
	{text: "graph [ node [ id 1 ]", note: "cut short"},
	{text: "graph [ " + strings.Repeat("a [ ", maxDepth), note: "limit"},
}

var dots = []sample{
	{text: "/* note */ strict digraph \"G\" { rankdir=LR; node [shape=box]\n a:p:n->b->{c;d} // note\n e }",
		graph: "a>b b>c b>d e"},
	{text: "graph { edge [weight=2]; a--b; subgraph s { edge [weight=1e+1] b--c } c--d [color=red weight=\"0.5\"]; " +
		"d--e }",
		graph: "a-b:2 b-c:10 c-d:0.5 d-e:2", opts: weighted},
	{text: "digraph { a, b -> subgraph s { c } subgraph s { d } e -> subgraph s {} }", graph: "a>c b>c e>c e>d"},
	{text: "graph { \"a \\\"\" + \"b\\\nc\" -- <<i>d</i>> -- -1.5 }", graph: `-1.5-<i>d</i> <i>d</i>-a "bc`},
	{text: "graph { 0 [label=a] 1 [label=b]\u00a00\u00a0-- 1 }", graph: "a-b"},
	{text: "graph {\na -> b }", note: "line 2"},
	{text: "digraph { a -> b [dir=back]; edge [dir=none]; b -> c; c -> d [dir=\"\"] }",
		graph: "b>a b>c c>b c>d", opts: Options{Directed: Yes}},
	{text: "graph { a -- b [dir=forward]; b -- c }", graph: "a>b b>c c>b"},
	{text: "digraph { a -> b [dir=back]; b -> c [dir=up] }", graph: "a-b b-c", opts: Options{Directed: No}},
	{text: "digraph { a -> b [dir=up] }", note: "dir=up"},
	{text: "strict graph { a -- b [weight=1]; b -- a [weight=7]; edge [weight=2]; a -- b }",
		graph: "a-b:7", opts: weighted},
	{text: "strict graph { {a b c} -- {a b c} [dir=forward] }", graph: "a>b a>c b>c"},
	{text: "strict digraph { a -> b; b -> a [weight=2]; a -> b [weight=3] }", graph: "a>b:3 b>a:2", opts: weighted},
	{text: "graph { a -- b [key=0 weight=1]; a -- b [key=1 weight=4]; a -- b [key=0 weight=9] }",
		graph: "a-b:4", opts: weighted},
	{text: "graph { subgraph s { edge [weight=3] } subgraph t {} edge [weight=2] subgraph s { a -- b }" +
		" subgraph t { b -- c } }",
		graph: "a-b:3 b-c:2", opts: weighted},
	{text: "digraph { { subgraph s { a } } c -> subgraph s { b } }", graph: "c>b a"},
	{text: "graph { edge [weight=2]\n a -- b [weight=\"\"] }", note: "line 2: the edge has no weight", opts: weighted},
	{text: "graph { a -- b [Weight=1 weight=2] }", graph: "a-b:2", opts: weighted},
	{text: "graph {" + strings.Repeat("a--\u00a0b/**/", 30_000) + "\"c\\\\\"}",
		graph: `a-b c\\`}, // tokens straddle the buffer's end
	{text: "graph { a /* b }", note: "not closed"},
	{text: "digraph { a -> b", note: "cut short"},
	{text: "digraph { a } digraph { b }", note: "keep one"},
	{text: "graph " + strings.Repeat("{", maxDepth+1), note: "limit"},
}

var ledas = []sample{
	{text: "LEDA.GRAPH\nstring\nint\n-1\n# nodes\n3\n|{b c}|\n|{a}|\n|{d}|\n1\n1 2 0 |{4}|\n",
		graph: "b c>a:4 d", opts: weighted},
	{text: "LEDA.GRAPH\nvoid\nvoid\n-2\n2\n|{}|\n|{}|\n1\n1 2 0 |{}|\n", graph: "1-2"},
	{text: "LEDA.GRAPH\nvoid\nvoid\n2\n|{}|\n|{}|\n2\n1 2 0 |{}|\n", note: "cut short"},
}

// The codes are as NetworkX writes these graphs.
var graph6s = []sample{
	{text: ">>graph6<<DgC\n", graph: "0-1 1-2 3-4"},
	{name: "a.s6", text: ":Da[N\n", graph: "0-1 1-2 3-4"},
	{name: "a.g6", text: "Dg\n", note: "cut short"},
	{name: "a.g6", text: "DgC\nDgC\n", note: "second graph"},
	{name: "a.g6", text: "a b\n", note: "not graph6"},
}

const tntpHead = "<NUMBER OF ZONES> 1\t\t\n<NUMBER OF NODES> 4\n<FIRST THRU NODE> 1\n<NUMBER OF LINKS> 2\n" +
	"<END OF METADATA>\n\n"

var tntps = []sample{
	{text: tntpHead + "~ init_node term_node capacity length free_flow_time ;\n\t1\t2\t900\t5\t1.5\t;\n~ note\n" +
		"3 2 900 6 2;\n",
		graph: "1>2:1.5/5 3>2:2/6 4", opts: Options{Weighted: true, Along: "length"}},
	{text: tntpHead + "~ \tTail\tHead\tCapacity (veh/h)\tLength (ft)\tfftt(min)\t;\n1 2 900 5 1.5 ;\n3 2 900 6 inf ;\n",
		graph: "1>2:1.5/5 3 4", opts: Options{Weighted: true, Along: "length"}},
	{text: tntpHead + "1 2 900 5 1 0 0 0 7 1\n30 2 900 6 2 0 0 0 8 1\n",
		graph: "1-2:7 2-30:8", opts: Options{Weight: "toll", Directed: No}},
	{text: tntpHead + "~ from to capacity length time lanes\n1 2 900 5 1 2\n3 2 900 6 2 2\n",
		note: `"lanes"`, opts: Options{Weight: "b"}},
	{text: tntpHead + "~ a b capacity fftt length ;\n1 2 900 5 60 ;\n3 4 900 6 70 ;\n",
		graph: "1>2:5 3>4:6", opts: weighted},
	{text: tntpHead + "~ from to capacity zeit length ;\n1 2 900 5 60 ;\n3 4 900 6 70 ;\n",
		note: "give Options.Weight one of", opts: weighted},
	{text: tntpHead + "~ Init node Term node Capacity Free Flow Time Length\n1 2 900 5 60\n3 4 900 6 70\n",
		note: "usual order", opts: weighted},
	{text: tntpHead + "1 2 900 5 1 ;\n", note: "promises 2 links"},
	{text: tntpHead + "1 2 900 5 1.5 ;\n3 2 900 6 2", note: "cut short"},
	{text: "<NUMBER OF ZONES> 2\n<END OF METADATA>\nOrigin 1\n", note: "_net.tntp"},
}

const grid = "type octile\nheight 2\nwidth 3\nmap\n"

var grids = []sample{
	{text: grid + ".G@\nTES\n", graph: "0:0-1:0 1:0-1:1 1:1-2:1"},
	{text: grid + "..@\n...\n", opts: Options{Diagonal: true, Decimals: new(2)},
		graph: "0:0-1:0:1 0:0-0:1:1 0:0-1:1:1.41 1:0-0:1:1.41 1:0-1:1:1 0:1-1:1:1 1:1-2:1:1"},
	{text: grid + ".@@\n@.@\n", graph: "0:0 1:1", opts: Options{Diagonal: true}},
	{text: "type hex-odd\nheight 1\nwidth 1\nmap\n.\n", note: "type octile"},
	{text: grid + "...\n", note: "cut short"},
	{text: grid + "...\n..\n", note: "line 6"},
	{text: grid + "...\n.x.\n", note: "'x'"},
	{text: "type octile\nheight 99999\nwidth 99999\nmap\n", note: "at most"},
	{text: "a b\n", note: "is for a map", opts: Options{Diagonal: true}},
}

var strangerSamples = []sample{
	{text: "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", note: "Git LFS"},
	{name: "a.gml", text: "\n<!DOCTYPE html>\n<html>\n", note: "HTML"},
	{text: `{"nodes": [1, 2]}`, note: "JSON"},
	{name: "a.tgf", text: "1 a\n", note: "TGF"},
	{text: `<?xml version="1.0"?><svg/>`, note: "neither GraphML nor GEXF"},
	{text: "PK\x03\x04\x14\x00\x00\x00", note: "zip"},
	{text: "a b\n", note: "no format", opts: Options{Format: "xlsx"}},
}

func TestMatrixMarket(t *testing.T)  { check(t, matrixMarkets) }
func TestSIF(t *testing.T)           { check(t, sifs) }
func TestMatrix(t *testing.T)        { check(t, matrices) }
func TestAdjacencyList(t *testing.T) { check(t, adjacencyLists) }
func TestLGL(t *testing.T)           { check(t, lgls) }
func TestDIMACS(t *testing.T)        { check(t, dimacses) }
func TestMETIS(t *testing.T)         { check(t, metises) }
func TestPajek(t *testing.T)         { check(t, pajeks) }
func TestGraphML(t *testing.T)       { check(t, graphMLs) }
func TestGEXF(t *testing.T)          { check(t, gexfs) }
func TestGML(t *testing.T)           { check(t, gmls) }
func TestDOT(t *testing.T)           { check(t, dots) }
func TestLEDA(t *testing.T)          { check(t, ledas) }
func TestGraph6(t *testing.T)        { check(t, graph6s) }
func TestTNTP(t *testing.T)          { check(t, tntps) }
func TestMap(t *testing.T)           { check(t, grids) }
func TestStrangers(t *testing.T)     { check(t, strangerSamples) }

func FuzzMatrixMarket(f *testing.F)  { fuzz(f, MatrixMarket, matrixMarkets) }
func FuzzSIF(f *testing.F)           { fuzz(f, SIF, sifs) }
func FuzzMatrix(f *testing.F)        { fuzz(f, Matrix, matrices) }
func FuzzAdjacencyList(f *testing.F) { fuzz(f, AdjacencyList, adjacencyLists) }
func FuzzLGL(f *testing.F)           { fuzz(f, LGL, lgls) }
func FuzzDIMACS(f *testing.F)        { fuzz(f, DIMACS, dimacses) }
func FuzzMETIS(f *testing.F)         { fuzz(f, METIS, metises) }
func FuzzPajek(f *testing.F)         { fuzz(f, Pajek, pajeks) }
func FuzzGraphML(f *testing.F)       { fuzz(f, GraphML, graphMLs) }
func FuzzGEXF(f *testing.F)          { fuzz(f, GEXF, gexfs) }
func FuzzGML(f *testing.F)           { fuzz(f, GML, gmls) }
func FuzzDOT(f *testing.F)           { fuzz(f, DOT, dots) }
func FuzzLEDA(f *testing.F)          { fuzz(f, LEDA, ledas) }
func FuzzGraph6(f *testing.F)        { fuzz(f, Graph6, graph6s) }
func FuzzTNTP(f *testing.F)          { fuzz(f, TNTP, tntps) }
func FuzzMap(f *testing.F)           { fuzz(f, Map, grids) }
