package graphfile

import (
	"regexp"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// sketch spells a graph as "a-b a>c d": its edges, and its nodes without any.
func sketch(space *bfs.Space) string {
	var words []string
	touched := map[int32]bool{}
	for from := range int32(space.Len()) {
		for _, arc := range space.Adjacency().From(from) {
			touched[from], touched[arc.To()] = true, true
			if a, b := space.Name(bfs.State(from)), space.Name(bfs.State(arc.To())); space.Directed() {
				words = append(words, a+">"+b)
			} else if from < arc.To() {
				words = append(words, a+"-"+b)
			}
		}
	}
	for node := range int32(space.Len()) {
		if !touched[node] {
			words = append(words, space.Name(bfs.State(node)))
		}
	}
	return strings.Join(words, " ")
}

func columns(spec string) Options {
	c, _ := records.ParseColumns(spec)
	return Options{Columns: c}
}

const banner = "%%MatrixMarket matrix coordinate "

// A sample with no graph must be refused. Its note is then part of the error.
var samples = []struct {
	text, graph, note string
	opts              Options
}{
	{text: "2 10\n2 007\n7 10\n", graph: "2-007 2-10 7-10", note: `"7" and "007" are two nodes`},
	{text: "a b\nb a\na a\n", graph: "a-b", note: "1 duplicate edge; dropped 1 self-loop"},
	{text: "# Directed graph: x\r\n\r\n# FromNodeId\tToNodeId\r\n5\t6\r\n", graph: "5>6", note: "line 1"},
	{text: "# Directed graph\n5 6\n", graph: "5-6", note: "flag", opts: Options{Directed: No}},
	{text: "# Undirected graph\n5 6\n", graph: "5>6", opts: Options{Directed: Yes}},
	{text: "# Directed: no\n5 6\n", graph: "5-6"},
	{text: "% asym positive\n% 2 3 3\n5 6 1 99\n6 7 2 99\n", graph: "5>6 6>7", note: "weights"},
	{text: "% bip unweighted\n1 1\n", note: "bipartite"},
	{text: "a b {'w': 3, 'c': 1}\nb c {}\n", graph: "a-b b-c"},
	{text: "New York,\"Washington, DC\"\nZürich,New York\n", graph: "New York-Washington, DC New York-Zürich"},
	{text: "sp|P1|X sp|P2|Y\nsp|P2|Y sp|P3|Z\n", graph: "sp|P1|X-sp|P2|Y sp|P2|Y-sp|P3|Z"},
	{text: "1,2 3,4\n3,4 5,6\n", note: "quote the names"},
	{text: "a b\n#tag c\n", graph: "a-b", note: "1 comment line"},

	{text: "Source,Target\na,b\nSource,Target\nb,c\n", graph: "a-b b-c", note: "header"},
	{text: "My network\n\nid;to;from\n1;a;b\n", graph: "b>a", note: "title", opts: Options{Directed: Yes}},
	{text: "Person.id|Person.id\n5|6\n", graph: "5-6", note: "header"},
	{text: "protein1 protein2 score\na b 9\n", graph: "a-b", note: "header"},
	{text: "author,paper\n5,6\n", graph: "5-6", note: "header"},
	{text: "x,y,score\na,b,9\n", graph: "a-b", note: "header"},
	{text: "node1 node2\nnode2 node3\n", graph: "node1-node2 node2-node3", note: "as an edge"},
	{text: "start end\nend a\n", graph: "a-end end-start"},
	{text: "left right\na b\n", graph: "a-b left-right", note: "as an edge"},
	{text: "left right\na b\n", graph: "a-b", opts: Options{Header: Yes}},
	{text: "source target\na b\n", graph: "a-b source-target", opts: Options{Header: No}},
	{text: "Source,Target,Type\na,b,Directed\n", graph: "a>b"},
	{text: "Source,Target,Type\na,b,Directed\nb,c,Undirected\n", note: "both"},
	{text: "source,weight\na,1\n", note: "header or an edge"},
	{text: ",user,friend\n0,10,20\n1,20,30\n", graph: "10-20 20-30", note: "columns 2 and 3"},
	{text: ",0,1\n0,10,20\n", graph: "10-20"},
	{text: "id,a,b\n0,10,20\n", note: "row index"},
	{text: "Target gene\tSource gene\na\tb\n", graph: "b>a", opts: Options{Directed: Yes}},
	{text: "BRCA1,BRCA2\nTP53,MDM2\n", graph: "BRCA1-BRCA2 MDM2-TP53"},
	{text: "a\tb\nNew York\nb\tc\n", note: "line 2"},
	{text: "1\t2\n2 3\n3\t4\n", graph: "1-2 2-3 3-4"},
	{text: "source target weight\na b 1\nc 2\n", note: "line 3"},
	{text: "# Nodes: 5 Edges: 4\n1 2\n", graph: "1-2", note: "cut short"},
	{text: "% sym unweighted\n% 4 5 5\n1 2\n", graph: "1-2", note: "cut short"},
	{text: "a likes b\nb likes c\n", graph: "a-b b-c", opts: columns("1,3")},
	{text: "p,q,r\na,b,c\n", graph: "c>a", opts: Options{Columns: columns("r,P").Columns, Directed: Yes}},
	{text: "a,b\n", note: "no header has", opts: columns("p,q")},

	{text: "3 2\n0 1\n1 2\n", graph: "0-1 1-2", note: "counts"},
	{text: "5 2\n1 2\n2 3\n", graph: "1-2 2-3 4 5", note: "added 2 nodes"},
	{text: "3 3 2\n1 2\n2 3\n", graph: "1-2 2-3", note: "counts"},
	{text: "2 1\na b\nb a\n", graph: "a-b", note: "counts"},
	{text: "3\n10 20\n20 30\n", graph: "10-20 20-30", note: "count of nodes"},
	{text: "3 2\n1 2\n1 3\n", graph: "1-2 1-3 2-3", opts: Options{Header: No}},
	{text: "3 9\n0 1\n1 2\n", note: "cut short"},
	{text: "1 2\n2 3\n3 1\n", graph: "1-2 1-3 2-3"},

	{text: banner + "pattern symmetric\n% note\n4 4 2\n2 1\n3 2\n", graph: "1-2 2-3 4"},
	{text: banner + "pattern symmetric\n2 2 1\n2 1\n", graph: "1>2 2>1", opts: Options{Directed: Yes}},
	{text: banner + "real general\n2 2 1\n2 1 0.5\n", graph: "2>1", note: "values"},
	{text: banner + "real general\n2 2 2\n2 1 0.5\n", note: "cut short"},
	{text: banner + "real general\n2 3 1\n2 1 0.5\n", note: "not square"},
	{text: banner + "real general\n2 2 1\n0 1 0.5\n", note: "from 1 to 2"},
	{text: "%%MatrixMarket matrix array real general\n1 1\n1\n", note: "sparse"},
	{text: "a pp b c\nd\n", graph: "a-b a-c d", note: "SIF"},
	{text: "gene A\tpd\tgene B\n", graph: "gene A-gene B"},

	{text: "a b\nb c\nc\n", note: "line 3"},
	{text: "a b c\nb c d\n", note: "--columns"},
	{text: "1 likes 2\n2 likes 3\n", note: "--columns"},
	{text: "1 2\n2 3\n3 4 5 6\n", note: "line 3"},
	{text: "a,b\n#N/A,c\n", note: "spreadsheet"},
	{text: "a b\nMalm\xf6 c\n", note: "UTF-8"},
	{text: "# nothing\n", note: "no edges"},
}

func TestSamples(t *testing.T) {
	for _, s := range samples {
		var graph, notes string
		if space, report, err := Read(records.NewScanner("in", strings.NewReader(s.text)), s.opts); err != nil {
			notes = err.Error()
		} else {
			graph, notes = sketch(space), report.Why+"; "+strings.Join(report.Notes, "; ")
		}
		if graph != s.graph || !strings.Contains(notes, s.note) {
			t.Errorf("%q reads as %q (%s), want %q (%s)", s.text, graph, notes, s.graph, s.note)
		}
	}
}

// Whatever is read must survive being written as clean CSV and read again.
func FuzzRead(f *testing.F) {
	for _, s := range samples {
		f.Add(s.text, uint8(s.opts.Header))
	}
	f.Fuzz(func(t *testing.T, text string, mode uint8) {
		if strings.Contains(strings.ToLower(text), "matrixmarket") && hugeNumber.MatchString(text) {
			return // that many nodes are valid, and slow
		}
		opts := columns([]string{"", "2,3", "a,b"}[mode/3%3])
		opts.Header = Choice(mode % 3)
		space, _, err := Read(records.NewScanner([]string{"in", "in.sif"}[mode/9%2], strings.NewReader(text)), opts)
		if err != nil || space.Len() > 1000 {
			return
		}
		quote := func(x int32) string { return `"` + strings.ReplaceAll(space.Name(bfs.State(x)), `"`, `""`) + `"` }
		clean := "source,target\n"
		for from := range int32(space.Len()) {
			clean += quote(from) + "," + quote(from) + ",\n"
			for _, arc := range space.Adjacency().From(from) {
				clean += quote(from) + "," + quote(arc.To()) + "\n"
			}
		}
		direction := map[bool]Choice{true: Yes, false: No}[space.Directed()]
		again, _, err := Read(records.NewScanner("in", strings.NewReader(clean)), Options{Directed: direction})
		if !strings.Contains(clean, `"source","target"`) && (err != nil || !again.Equal(space)) {
			t.Fatalf("%q reads as %q, and that as another graph: %v", text, clean, err)
		}
	})
}

var hugeNumber = regexp.MustCompile(`\d{5}`)
