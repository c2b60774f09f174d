package graphfile

import (
	"strings"
	"testing"
)

func TestWhatIsNoWeight(t *testing.T) {
	for _, s := range []sample{
		{text: "u,v,key,length\n1,2,0,5.5\n", opts: weighted, graph: "1-2:5.5"},
		{text: "from,to,linkId,length\na,b,100,1\n", opts: weighted, graph: "a-b:1"},
		{text: "from,to,paid\na,b,100\n", opts: weighted, graph: "a-b:100"},
		{text: "a b 0.5\nb c 0.25\na c 1e99\n", opts: weighted, graph: "a-b:0.5 b-c:0.25", note: "1 edge too costly"},
		{name: "g.adj", text: "1 2 5\n2 3 6\n", note: "edgelist or adjlist"},
		{name: "g.adj", text: "1 2 5\n1 3 6\n", graph: "1-2 1-3"},
		{name: "g.dot", text: "1 2\n2 3\n", note: "Options.Format"},
	} {
		graph, notes := s.read()
		if graph != s.graph || !strings.Contains(notes, s.note) || strings.Contains(notes, "duplicate") {
			t.Errorf("%q: got %q; %s", s.text, graph, notes)
		}
	}
}
