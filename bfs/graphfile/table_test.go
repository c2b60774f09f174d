package graphfile

import "testing"

func weight(column string) Options { return Options{Weight: column} }

func TestColumns(t *testing.T) {
	check(t, []sample{
		{text: "trip_id,to_stop_id,from_stop_id\n9,p,q\n", graph: "q>p", opts: directed},
		{text: "capacity,init_node,term_node\n9,5,6\n", graph: "5>6", opts: directed},
		{text: "d_zone_id,o_zone_id,volume\n5,6,9\n", graph: "6>5:9", opts: Options{Directed: Yes, Weighted: true}},
		{text: "NO;FROMNODEID;TONODEID\n9;5;6\n", graph: "5-6"},
		{text: "from_lat,from_node,to_lat,to_node\n1.5,5,2.5,6\n", graph: "5-6"},
		{text: "source_osm,target_osm,source,target\n70,80,5,6\n", graph: "5-6"},
		{text: "from_id,from_name,to_id,to_name\n5,p,6,q\n", note: `"from_id" and "to_id", or "from_name" and "to_name"`},
		{text: "from,to,u,v\np,q,5,6\n", note: `or "u" and "v"`},
		{text: "p,q,oops\nq,r,2\n", note: "Options.Header"},
		{text: "#user,item\n5,6\n", graph: "5-6"},
		{text: "owner,pet\np,q\nq,r\n", note: "Options.Header"},
		{text: "x1,y1,x2,y2\n1,2,3,4\n", note: "coordinate"},
		{text: "year,team1,team2\n2001,p,q\n", note: "Options.Columns"},
		{text: "user_id,film_id,stars\n5,6,3\n", graph: "5-6:3", opts: weighted},
		{text: "route_id,stop_id,next_stop_id\n1,5,6\n", note: "Options.Columns"},
		{text: "0 5 6 1.5\n1 6 7 2.5\n", note: "Options.Columns"},
		{text: "km,farm,mill\n2.5,p,q\n", graph: "p-q:2.5", opts: weight("km")},
		{text: "from,to,t,T\np,q,1,2\n", graph: "p-q:2", opts: weight("T")},
		{text: "from,to,2019,2020\np,q,1,2\n", graph: "p-q:2", opts: weight("2020")},
		{text: "from,to,km,KM\np,q,1,2\n", note: `"km" or "KM"`, opts: weight("Km")},
		{text: "from,to,lanes,Cost (EUR)\np,q,1,2\n", graph: "p-q:2", opts: weighted},
		{text: "from,to,street,km\np,q,Elm,2\n", graph: "p-q:2", note: `"km" as the weight`, opts: weighted},
		{text: "from,to,\"a\nb\"\np,q,c\n", graph: "p-q"},
		{text: "Netz 2026;;\nVon;Nach;Zeit\np;q;2\n", graph: "p-q:2", note: "title", opts: weighted},
		{text: "0,1,2\n7,8,3\n", note: "Options.Header", opts: weighted},
		{text: "0,1,2\n7,8,3\n0,1,2\n", graph: "0-1:2 7-8:3", opts: Options{Header: Yes, Weighted: true}},
		{text: "p;q;1.500\nq;r;2.250\n", note: "thousands", opts: weighted},
		{text: "p,q,1.500\nq,r,700\n", note: "thousands", opts: weighted},
		{text: "p,q,1.125\nq,r,7\n", graph: "p-q:1.125 q-r:7", opts: weighted},
		{text: "1 2 3\n2 6 4 5\n", note: "adjlist"},
	})
}

func TestDirections(t *testing.T) {
	check(t, []sample{
		{text: "u,v,oneway\n1,2,yes\n2,3,\n3,4,-1\n", graph: "1>2 2>3 3>2 4>3"},
		{text: "u,v,oneway\n1,2,yes\n2,3,no\n", graph: "1-2 2-3", opts: Options{Directed: No}},
		{text: "u,v,oneway\n1,2,t\n2,3,f\n", graph: "1>2 2>3 3>2"},
		{text: "u,v,oneway\n1,2,F\n2,3,B\n", note: "not a known direction"},
		{text: "u,v,oneway,s\n1,2,no,4\n2,1,no,9\n2,3,no,1\n", graph: "1>2:4 2>1:9 2>3:1 3>2:1", opts: weighted},
		{text: "u,v,oneway,s\n1,2,no,4\n2,1,no,Inf\n", graph: "1>2:4", opts: weighted},
		{text: "id,u,v,oneway,s\n5,1,2,no,4\n6,2,1,no,9\n7,2,3,no,1\n8,3,4,no,1\n9,4,5,no,1\n", graph: "1-2:4 2-3:1 3-4:1 4-5:1", opts: weighted},
		{text: "u,v,cost,reverse_co\n1,2,5,-1\n", graph: "1>2:5", opts: weighted},
		{text: "u,v,cost,reverse_co,cost_s,reverse__1\n1,2,5,5,7,9\n", note: "was cut short", opts: Options{Weight: "cost_s"}},
		{text: "u,v,time,reverse_ti\n1,2,5,7\n", graph: "1>2:5 2>1:7", opts: Options{Weight: "time"}},
		{text: "u,v,FT_Minutes,TF_Minutes\n1,2,5,-1\n", graph: "1>2:5", opts: Options{Weight: "FT_Minutes"}},
		{text: "u,v,FT_Minutes,TF_Minutes\n1,2,5,-1\n", graph: "1>2"},
		{text: "u,v,ABTime,BATime\n1,2,5,9\n", graph: "1>2:5 2>1:9", opts: Options{Weight: "ABTime"}},
		{text: "u,v,len_ft,rev_len_ft\n1,2,5,9\n", graph: "1>2:5 2>1:9", opts: Options{Weight: "len_ft"}},
		{text: "u,v,balance,revenue\n1,2,5,9\n", graph: "1-2:5", opts: Options{Weight: "balance"}},
		{text: "u,v,oneway\n1,2,no\n", graph: "1>2 2>1", opts: directed},
		{text: "u,v,oneway,junction\n1,2,,roundabout\n", graph: "1>2"},
		{text: "u,v,oneway\n1,2,yes\n2,3,alternating\n", note: `line 3`, opts: directed},
		{text: "u,v,oneway,s\n1,2,False,9\n2,1,False,4\n2,3,True,1\n", graph: "1>2:9 2>1:4 2>3:1", opts: weighted},
		{text: "u,v,oneway,s\n1,2,False,9\n2,1,False,4\n", graph: "1>2:9 2>1:4", opts: weighted},
		{text: "from_node_id,to_node_id,directed\n1,2,TRUE\n2,3,FALSE\n", graph: "1>2 2>3 3>2"},
		{text: "from,to,is_bidirectional\n1,2,0\n2,3,1\n", graph: "1>2 2>3 3>2"},
		{text: "a_node,b_node,direction\n1,2,1.0\n2,3,0.0\n3,4,-1.0\n", graph: "1>2 2>3 3>2 4>3"},
		{text: "a_node,b_node,direction,t_ab,t_ba\n1,2,0,3,4\n2,3,-1,,5\n", graph: "1>2:3 2>1:4 3>2:5", opts: weight("t_ab")},
		{text: "from,to,direction\np,q,north\n", note: "north"},
		{text: "from,to,direction\np,q,north\n", graph: "p>q", opts: directed},
		{text: "from,to,type\np,q,rail\n", graph: "p-q"},
		{text: "source,target,cost,reverse_cost\n1,2,3,4\n2,3,-1,5\n", graph: "1>2:3 2>1:4 3>2:5", opts: weighted},
		{text: "source,target,cost,rcost\n1,2,3,4\n2,3,-1,5\n", graph: "1>2 2>1 3>2"},
		{text: "source,target,cost,reverse_cost,m\n1,2,3,-3,70\n", graph: "1>2:70", opts: weight("m")},
		{text: "source,target,cost,reverse_cost,cost_s,reverse_cost_s\n1,2,3,4,5,6\n", graph: "1>2:5 2>1:6", opts: weight("cost_s")},
		{text: "source,target,cost,reverse_cost\n1,2,4,3\n", graph: "1-2:3", opts: Options{Weighted: true, Directed: No}},

		{text: "p q\nq p\nq r\n", note: "Options.Directed Yes or Options.Directed No"},
		{text: "p q 1\nq p 2\n", note: "different costs", opts: weighted},
		{text: "p q\nq p\np q\nq r\nr q\n", graph: "p-q q-r"},
		{text: "protein1 protein2\np q\nq p\nq r\n", graph: "p-q q-r"},
		{text: "V1,V2\np,q\nq,p\nq,r\n", note: "Options.Directed Yes or Options.Directed No"},
		{name: "g.adjlist", text: "p q\nq p r\n", note: "Options.Directed Yes or Options.Directed No"},
	})
}

func TestNoEdge(t *testing.T) {
	check(t, []sample{
		{text: "from,to,cost\np,q,Inf\nq,r,2\n", graph: "q-r:2 p", opts: weighted},
		{text: "from,to,cost\np,q,inf\nq,r,2\n", graph: "q-r p"},
		{text: "1 2 9999.0\n2 3 5\n3 4 9999\n", graph: "2-3:5 1 4", opts: Options{Weighted: true, NoEdge: []string{"9999"}}},
		{text: "u,v,km,min\n1,2,Inf,Inf\n2,3,5,1\n", graph: "2-3 1"},
		{text: "u,v,km,min\n1,2,999,999\n2,3,5,1\n", graph: "2-3 1", opts: Options{NoEdge: []string{"999"}}},
		{text: "u,v,km\n1,2,shut\n2,3,5\n", graph: "2-3 1", opts: Options{NoEdge: []string{"shut"}}},
		{text: "u,v,km,min\n1,2,4,Inf\n2,3,5,1\n", note: `"min" closes the edge, but "km" does not`},
		{text: "parent,child\nNA,p\np,q\nNA,r\n", graph: "p-q r", opts: Options{NoEdge: []string{"NA"}}},
		{text: "parent,child\n,p\nq,r\n", graph: "q-r p", opts: Options{NoEdge: []string{""}}},
		{text: "source,'=p,q,r\n'=p,0,0,2\nq,-1,0,2\nr,-1,-1,0\n", graph: "=p>q:0 =p>r:2 q>r:2", opts: weighted},
		{text: "source,p,q\np,0,0\nq,3,0\n", note: "Options.NoEdge 0", opts: weighted},
		{text: "source,p,q\np,0,0\nq,3,0\n", graph: "q>p:3", opts: Options{Weighted: true, NoEdge: []string{"0"}}},
		{text: "source,5,6\n1,10,20\n2,30,40\n", note: "Options.Header"},
		{text: "source,p\nq,10\nr,-1\n", note: "looks like a matrix"},
		{text: "source,6\n1,150\n6,0\n", note: "looks like a matrix"},
		{text: "source\t5\t6\n5\t0\t2\n1\t3\t4\n2\t5\t9\n", note: "looks like a matrix", opts: weighted},
		{text: "source,sink\n1,2\n2,3\n", graph: "1-2 2-3"},
		{text: "source,target\np,2\nq,3\n", graph: "2-p 3-q"},
		{text: "source,1\n1,2\n2,3\n", graph: "1-2 1-source 2-3"},
		{text: "source,p,q\nr,10,20\ns,30,40\n", note: "Options.Columns"},
		{text: ",p,q\np,0,99\nq,3,0\n", graph: "q>p:3", opts: Options{Weighted: true, NoEdge: []string{"99"}}},
		{text: "0,,\n4,0,\n5,6,0\n", note: "Options.Directed No", opts: Options{Format: Matrix}},
		{text: "0\n4 0\n5 6 0\n", graph: "0-1:4 0-2:5 1-2:6", opts: Options{Format: Matrix, Weighted: true, Directed: No}},
		{text: "0 4 0\n4 0 2\n0 2 7\n", note: "Options.Format matrix"},
	})
}

func TestSlipsInNames(t *testing.T) {
	check(t, []sample{
		{text: "p,NULL\n", note: "Options.ExactNames"},
		{text: "NA,ZA\n", graph: "NA-ZA", opts: exact},
		{text: "5,7.0\n7,8\n", note: `"7" and "7.0"`},
		{text: "from,to\n5,1e+05\n100000,8\n", note: `"100000" and "1e+05"`},
		{text: "from,to\n5,4.71E+12\n", note: "lost digits"},
		{text: "p,Zo\u00eb\nZoe\u0308,q\n", note: "two spellings"},
		{text: "from,to\nAsh,Elm\nASH,Oak\n", note: `"ASH" and "Ash"`},
		{text: "from,to\nAsh,Elm\nASH,Oak\n", graph: "ASH-Oak Ash-Elm", opts: exact},
		{text: "a A\nA b\n", graph: "A-a A-b"},
		{text: "16 17\nl7 18\n", note: `"l7" looks like a mistyped number`},
		{text: "16 17\nl7 18\n", graph: "16-17 18-l7", opts: exact},
		{text: "1 2\n2 12a\n", graph: "1-2 2-12a"},
		{text: "O1 1\nO2 2\n1 2\n", graph: "1-2 1-O1 2-O2"},
		{text: "from,to\n1,2\n#2,3\n", graph: "1-2"},
		{text: "id,from,to\n#1,2,3\n2,3,4\n", note: "a comment or a row"},
		{name: "g.adjlist", text: "p;1\nq;{'weight': 2}\nq;0\n", graph: "p-q:2", opts: weighted},
	})
}
