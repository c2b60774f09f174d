package graphfile

import (
	"strings"
	"testing"
)

func columns(spec string) Options { return Options{Columns: spec} }

var (
	directed = Options{Directed: Yes}
	exact    = Options{ExactNames: true}
)

var edgeLists = []sample{
	{text: "2 10\n2 007\n7 10\n", graph: "2-007 2-10 7-10", opts: exact},
	{text: "a b\nb a\na a\n", graph: "a-b", note: "1 duplicate edge; dropped 1 self-loop"},
	{text: "# Directed graph: x\r\n\r\n# FromNodeId\tToNodeId\r\n5\t6\r\n", graph: "5>6", note: "line 1"},
	{text: "# Directed graph\n5 6\n", graph: "5-6", note: "as Options.Directed says", opts: Options{Directed: No}},
	{text: "# Undirected graph\n5 6\n", graph: "5>6", opts: Options{Directed: Yes}},
	{text: "# Directed: no\n5 6\n", graph: "5-6"},
	{text: "% asym positive\n% 2 3 3\n5 6 1 99\n6 7 2 99\n", graph: "5>6 6>7", note: "weights"},
	{text: "% bip unweighted\n1 1\n", note: "bipartite"},
	{text: "a b {'w': 3, 'c': 1}\nb c {}\n", graph: "a-b b-c"},
	{text: "New York,\"Washington, DC\"\nZürich,New York\n", graph: "New York-Washington, DC New York-Zürich"},
	{text: "sp|P1|X sp|P2|Y\nsp|P2|Y sp|P3|Z\n", graph: "sp|P1|X-sp|P2|Y sp|P2|Y-sp|P3|Z"},
	{text: "1,2 3,4\n3,4 5,6\n", graph: "1,2-3,4 3,4-5,6"},
	{text: "a b\n#tag c\n", graph: "a-b"},

	{text: "Source,Target\na,b\nSource,Target\nb,c\n", graph: "a-b b-c", note: "header"},
	{text: "My network\n\nid;to;from\n1;a;b\n", graph: "b>a", note: "title", opts: Options{Directed: Yes}},
	{text: "Person.id|Person.id\n5|6\n", graph: "5-6", note: "header"},
	{text: "protein1 protein2 score\na b 9\n", graph: "a-b", note: "header"},
	{text: "author,paper\n5,6\n", graph: "5-6", note: "header"},
	{text: "x,y,score\na,b,9\n", note: "coordinate"},
	{text: "node1 node2\nnode2 node3\n", graph: "node1-node2 node2-node3"},
	{text: "start end\nend a\n", graph: "a-end end-start"},
	{text: "left right\na b\n", graph: "a-b left-right"},
	{text: "left right\na b\n", graph: "a-b", opts: Options{Header: Yes}},
	{text: "source target\na b\n", graph: "a-b source-target", opts: Options{Header: No}},
	{text: "Source,Target,Type\na,b,Directed\n", graph: "a>b"},
	{text: "Source,Target,Type\na,b,Directed\nb,c,Undirected\n", graph: "a>b b>c c>b"},
	{text: "source,weight\na,1\n", note: "two columns are needed"},
	{text: ",user,friend\n0,10,20\n1,20,30\n", graph: "10-20 20-30", note: `"user" and "friend"`},
	{text: ",0,1\n0,10,20\n", graph: "10-20"},
	{text: "id,a,b\n0,10,20\n", note: "may hold an id"},
	{text: "Target gene\tSource gene\na\tb\n", graph: "b>a", opts: Options{Directed: Yes}},
	{text: "BRCA1,BRCA2\nTP53,MDM2\n", graph: "BRCA1-BRCA2 MDM2-TP53"},
	{text: "a\tb\nNew York\nb\tc\n", note: "line 2"},
	{text: "1\t2\n2 3\n3\t4\n", graph: "1-2 2-3 3-4"},
	{text: "source target weight\na b 1\nc 2\n", note: "line 3"},
	{text: "# Nodes: 5 Edges: 4\n1 2\n", note: "cut short"},
	{text: "% sym unweighted\n% 4 5 5\n1 2\n", note: "cut short"},
	{text: "a likes b\nb likes c\n", graph: "a-b b-c", opts: columns("1,3")},
	{text: "p,q,r\na,b,c\n", graph: "c>a", opts: Options{Columns: "r,P", Directed: Yes}},
	{text: "a,b\n", note: `no column is called "p"`, opts: columns("p,q")},

	{text: "3 2\n0 1\n1 2\n", graph: "0-1 1-2", note: "counts"},
	{text: "5 2\n1 2\n2 3\n", graph: "1-2 2-3 4 5", note: "added 2 nodes"},
	{text: "3 3 2\n1 2\n2 3\n", graph: "1-2 2-3", note: "counts"},
	{text: "2 1\na b\nb a\n", graph: "a-b", note: "counts"},
	{text: "3\n10 20\n20 30\n", graph: "10-20 20-30", note: "counts"},
	{text: "3 2\n1 2\n1 3\n", graph: "1-2 1-3 2-3", opts: Options{Header: No}},
	{text: "3 9\n0 1\n1 2\n", note: "cut short"},
	{text: "1 2\n2 3\n3 1\n", graph: "1-2 1-3 2-3"},

	{text: "a b\nb c\nc\n", note: "line 3"},
	{text: "a b c\nb c d\n", note: "Options.Columns"},
	{text: "1 likes 2\n2 likes 3\n", note: "Options.Columns"},
	{text: "1 2\n2 3\n3 4 5 6\n", note: "line 3"},
	{text: "a,b\n#N/A,c\n", note: "spreadsheet"},
	{text: "a b\nMalm\xf6 c\n", note: "UTF-8"},
	{text: "# nothing\n", note: "no edges"},

	// As people save them.
	{text: "1\t2 1 100\n2\t3 1 101\n", graph: "1-2:1 2-3:1", opts: Options{Weight: "3"}},
	{text: "1 2\t0.5\n2 3\t2\n", graph: "1-2:0.5 2-3:2", opts: weighted},
	{text: "a\tb 1\nb\tc 2\nc\td 3\n", graph: "a-b:1 b-c:2 c-d:3", opts: weighted},
	{text: "Gate 1\tGate 2\nGate 2\tGate 3\n", graph: "Gate 1-Gate 2 Gate 2-Gate 3"},
	{text: "0 0\t0 1\n0 1\t1 1\n", graph: "0 0-0 1 0 1-1 1"},
	{text: "a b 0,5\nb c 1,250\n", graph: "a-b:0.5 b-c:1.25", opts: weighted},
	{text: "a;b;0,5\nb;c;1,25\n", graph: "a-b:0.5 b-c:1.25", opts: weighted},
	{text: "a;b;1.234,5\nb;c;1'000\n", graph: "a-b:1234.5 b-c:1000", opts: weighted},
	{text: "a;b;7\nb;c;1,250\n", note: "line 2", opts: weighted},
	{text: "a;b;0,5\nb;c;1.250\n", note: "thousands", opts: weighted},
	{text: "source,target,weight\na,b,0,5\nb,c,1,5\n", note: "4 fields where 3", opts: weighted},
	{text: "source,target,weight\n7,2,0,5\n2,3,1,5\n", note: "4 fields where 3", opts: weighted},
	{text: "\"p\" \"q\" \"n\"\n\"1\" 7 8 2\n\"4\" 8 9 1\n", graph: "7-8:2 8-9:1", opts: weighted},
	{text: "to\tfrom\n1\ta\tb\n2\tb\tc\n", graph: "b>a c>b", opts: Options{Directed: Yes}},
	{text: "from to\n1 7 8\n2 8 9\n", note: "row names"},
	{text: "from to\n1 7 8\n2 8 9\n", graph: "7-8 8-9", opts: columns("2,3")},
	{text: "from,to\na,\"b\nc\"\n\"b\nc\",d\n", graph: "a-b\nc b\nc-d"},
	{text: "from,to\na,\"b\nc,d\n", note: "not closed"},
	{text: "source,target,\na,b,\nb,c,x\n", graph: "a-b b-c"},
	{text: "source,target\na,b,3\nb,c,4\n", graph: "a-b:3 b-c:4", opts: weighted},
	{text: "source,target\na,b\nWashington, DC,c\n", note: "line 3"},
	{text: "s t {'weight': 3, 'c': 1}\nt a {'c': 2, 'weight': np.float64(0.5)}\n",
		graph: "a-t:0.5 s-t:3", opts: weighted},
	{text: "a b {'weight': 3, 'c': 1}\nb c {'c': 2}\n", graph: "a-b:1 b-c:2", opts: Options{Weight: "c"}},
	{text: "a b {'weight': 3}\nb c {}\n", note: "line 2", opts: weighted},
	{text: "7 8\n8 9 4\n9 5\n", note: "adjlist"},
	{text: "My title\na b 1\nb c 2\n", note: "Options.Header Yes"},
	{text: "7 8 4\n8 9\n9 5 1\n", graph: "5-9 7-8 8-9", opts: Options{Format: EdgeList}},
	{text: "from to weight\na b 4\nb c\n", graph: "a-b b-c"},
	{text: "Source,Target,Type\na,b,Undirected\n", graph: "a>b b>a", opts: directed},
	{text: "Source,Target,Type\na,b,Directed\nb,c,Undirected\n", graph: "a-b b-c", opts: Options{Directed: No}},
	{text: "Source,Target,Start,End\na,b,1,2\n", graph: "a-b"},
	{text: "% sym unweighted\n3 2\n2 1\n1 3\n", graph: "1-2 1-3 2-3"},
	{text: "% asym dynamic\n1 2 +1 5\n1 2 -1 6\n", note: "removes edges"},
	{text: "1 134217729\n1 99999999999999999999\n", graph: "1-134217729 1-99999999999999999999"},

	// Slips.
	{text: "a,b\nb,\\N\n", note: `\N looks like a missing value`},
	{text: "Source,Target,Type\na,b,Gerichtet\n", note: "Gerichtet"},
	{text: "#tag,a\na,b\n", note: "#tag,a"},
	{text: "a,#tag\n#tag,b\n", note: "in quotes"},

	{text: "from;to\na;1,23457E+11\n", note: "lost digits"},
	{text: "from;to\na;#NV\n", note: "spreadsheet"},
	{text: "from;to\n#¡VALOR!;a\na;b\n", note: "spreadsheet"},
	{text: "from;to\na;#ДЕЛ/0!\n", note: "spreadsheet"},
	{text: "from;to\na;#NV\n", graph: "#NV-a", opts: exact},
	{text: "from;to\na;#NVIDIA\n", graph: "#NVIDIA-a"},
	{text: "road,from,to\nHigh St,a,b\n# 2 Lane,b,c\n", note: "a comment or a row"},
	{text: "id,from,to\n1,a,b\n# 2,b,c\n# north, south, and west\n", graph: "a-b"},

	// Names in one word, and ids before the nodes.
	{text: "NO;FROMNODENO;TONODENO;LENGTH\n1;7;8;5\n", graph: "7-8"},
	{text: "line,tocity,fromcity\n1,7,8\n", graph: "8>7", opts: directed},
	{text: "hhid,otaz,dtaz\n1,7,8\n", graph: "7-8"},
	{text: "hhno,home,work\n1,7,8\n", note: "Options.Columns"},
	{text: "Nr;Von;Nach\n1;7;8\n", note: "Options.Columns"},
	{text: "lipid,enzyme,p\nsterol,lipase,8\n", graph: "lipase-sterol"},
	{text: "p,q,fromtime,totime\n7,8,1,2\n", graph: "7-8"},

	// The first line is no edge, whatever follows.
	{text: "1,2\na,b\nfrom,to\n", graph: "a-b from-to", opts: Options{Header: Yes}},
	{text: "0,1\nfrom,to\nto,a\n", graph: "a-to from-to", opts: Options{Header: Yes}},
	{text: "2,1\nto,from\na,b\n", graph: "b>a", opts: Options{Header: Yes, Directed: Yes}},

	// What only looks like an edge list.
	{text: "[1, 2],\n[2, 3],\n", note: "brackets"},
	{text: "1 2;\n2 3;\n", note: "punctuation"},
	{text: "1\t2,3,4\n2\t5\n", note: "list of nodes"},
	{text: "1\t2,3,4\n2\t5\n", graph: "1-2 1-3 1-4 2-5", opts: Options{Format: AdjacencyList}},
	{text: "a,\"['b', 'c']\"\nb,[]\n", note: "list of nodes"},
	{text: "1 -> 2 5\n2 -> 3 6\n", note: "arrow"},
	{text: "f(x) g(y)\n", graph: "f(x)-g(y)"},
	{text: "link,p,q\n1,7,8\n2,8,9\n", note: "Options.Columns"},
	{text: "link,p,q\ne9,7,8\ne5,8,9\n", note: "Options.Columns"},
	{text: "link,p,q\n1,7,8\n2,8,9\n", graph: "7-8 8-9", opts: columns("2,3")},
	{text: "p,q,cost\n1,2,8\n2,3,9\n", graph: "1-2 2-3"},
	{text: ",x,y,z\na,0,1,0\nb,1,0,1\n", note: "Options.Columns"},
	{text: ",V1,V2,V3\n1,0,5,2\n2,5,0,7\n3,2,7,0\n", note: "other names"},
	{text: "1 pp 2 3\n2 binds 4 5\n", note: "sif"},
	{text: "1 a\n2 b\n#\n1 2\n", note: "TGF"},
	{text: "1 a\n2 b\n#\n1 2\n", graph: "1-2 1-a 2-b", opts: Options{Format: EdgeList}},

	// Weights.
	{text: "a b 3\nb a 2\nb c 0\n",
		graph: "a-b:2 b-c:0", note: "cheapest", opts: Options{Weighted: true, Directed: No}},
	{text: "from,to,km,Weight\na,b,3,4\n", graph: "a-b:4", opts: weighted},
	{text: "from,to,km,min\na,b,3,4\n", note: `"km" or "min"`, opts: weighted},
	{text: "from,to,km,min\n1,2,3,4\n", graph: "1-2:4", opts: Options{Weight: "MIN"}},
	{text: "p,q,km,min\na,b,3,4\n", graph: "a-b:4", opts: Options{Weight: "min"}},
	{text: "# from to km min\n1 2 3 4\n", graph: "1-2:4", opts: Options{Weight: "min"}},
	{text: "a b 3 4\n", graph: "a-b:4", opts: Options{Weight: "4"}},
	{text: "a b 3\n", note: "beside those of the nodes", opts: Options{Weight: "2"}},
	{text: "from,to,km\na,b,3\n", note: `no column is called "min"`, opts: Options{Weight: "min"}},
	{text: "a b 3\n", note: `no column is called "min"`, opts: Options{Weight: "min"}},
	{text: "5 6 3\n6 7\n7 8 1\n", note: "line 2", opts: weighted},
	{text: "a b 3\nb c -1\n", note: `line 2: "b c -1": the weight "-1" is negative`, opts: weighted},
	{text: "a b 3\nb c NaN\n", note: "not a number", opts: weighted},
	{text: "a b NaN\nb c 3\n", note: "line 1", opts: weighted},
	{text: "a b 3\nb c 1e999\n", note: "not a number", opts: weighted},
	{text: "a b 0.26\nb c 0.01\n",
		graph: "a-b:0.3 b-c:0", note: "rounded 1 cost to 0", opts: Options{Weighted: true, Decimals: new(1)}},
	{text: "source,target\na,b\nsource,target\n", graph: "a-b"},
	{text: "source,target\na,b\nsource,target\n", graph: "a-b source-target", opts: exact},
	{text: "a b 100000.123456\n", graph: "a-b:100000.123456", opts: weighted},
	{text: "a b 100000.12345678\n",
		graph: "a-b:100000.1235",
		note:  "rounded 1 cost of more than 12 significant digits; the largest change is about 4.3e-05",
		opts:  weighted},
	{text: "a b\n", note: "hops have no decimals", opts: Options{Decimals: new(1)}},
}

func TestEdgeLists(t *testing.T) { check(t, edgeLists) }

func FuzzEdgeList(f *testing.F) { fuzz(f, "", edgeLists) }

// A space at the end of each line keeps the shortcut from it.
func FuzzShortcut(f *testing.F) {
	for _, text := range []string{"5 6\n6 7\n07 8\n8 9 1\n", "5,6,2\r\n6,7,3\r\n7,5\r\n",
		"5\t6\n6\t7\n7 8\n8\t134217729\n1\t1\n",
		"p sp 3 3\na 1 2 4\na 2 3 5\na 3 4 6\nc\n", banner + "integer symmetric\n3 3 3\n2 1 4\n3 2 5\n3 1 6\n%\n"} {
		f.Add(text, false)
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, weighted bool) {
		if claimsTooMany(text) || strings.Contains(text, `"`) {
			return
		}
		fast := sample{text: text, opts: Options{Weighted: weighted}}
		slow := fast
		slow.text = strings.NewReplacer("\r\n", " \n", "\n", " \n").Replace(text)
		got, _ := fast.read()
		if want, _ := slow.read(); got != want {
			t.Errorf("%q reads as %q, and without the shortcut as %q", text, got, want)
		}
	})
}
