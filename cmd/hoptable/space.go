package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/graphfile"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/table"
)

// spaceFlags are the flags that define a space.
type spaceFlags struct {
	bounds, moves        string
	graph, format        string
	directed, undirected bool
	header, columns      string
	columnsFlag          string
	weighted, diagonal   bool
	weight, along        string
	noThrough            string
	decimals             int
	noEdge               []string
	exactNames           bool
	roads                roadFlags
	onlyRoads            bool // the command takes no other kind of space
}

// add registers the flags of every kind of space. The one for a graph's columns is named by
// the caller, since query has columns of its own.
func (s *spaceFlags) add(cmd *cobra.Command, columnsFlag string) {
	s.addWithoutRoads(cmd, columnsFlag, "a graph, a game map or OpenStreetMap's roads")
	s.roads.add(cmd)
}

func (s *spaceFlags) addWithoutRoads(cmd *cobra.Command, columnsFlag, what string) {
	s.columnsFlag = columnsFlag
	cmd.Flags().StringVar(&s.graph, "graph", "", "a `FILE` of "+what+", or - for standard input")
	addEncodingFlag(cmd)
	s.addPuzzle(cmd)
	s.addGraph(cmd)
}

func (s *spaceFlags) addOnlyRoads(cmd *cobra.Command) {
	s.header, s.onlyRoads = "auto", true
	cmd.Flags().StringVar(&s.graph, "graph", "", "a `FILE` of OpenStreetMap's roads, or - for standard input")
	addChoiceFlag(cmd, &s.format, "graph-format", []string{"auto", "osm"}, "the `NAME` of that file's format")
	addEncodingFlag(cmd)
	s.roads.add(cmd)
}

func (s *spaceFlags) addPuzzle(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&s.bounds, "range", "",
		"the states, as `LO..HI`, or variables, as in a=0..3,b=0..5 (default 0..100000)")
	f.StringVar(&s.moves, "moves", "", "the moves, as a comma `LIST` (default \"x-1, x+1, 2*x\")")
}

func (s *spaceFlags) addGraph(cmd *cobra.Command) {
	f := cmd.Flags()
	formats := []string{"auto", "osm"}
	for _, format := range graphfile.Formats() {
		formats = append(formats, string(format))
	}
	addChoiceFlag(cmd, &s.format, "graph-format", formats,
		"the `NAME` of the graph file's format, such as edgelist, matrix or graphml")
	f.BoolVar(&s.directed, "directed", false, "read the graph's edges as one-way")
	f.BoolVar(&s.undirected, "undirected", false, "read the graph's edges as two-way")
	f.StringVar(&s.columns, cmp.Or(s.columnsFlag, "columns"), "",
		"the graph file's node columns, by name or number, as `A,B`")
	addChoiceFlag(cmd, &s.header, "header", []string{"auto", "yes", "no"},
		"whether the graph file's first line is something other than an edge")
	f.BoolVar(&s.weighted, "weighted", false, "take the graph's weights as costs, instead of counting hops")
	f.StringVar(&s.weight, "weight", "", "take this `COLUMN` or attribute of the graph as costs")
	f.StringVar(&s.along, "along", "", "also add up this `COLUMN` or attribute along the shortest route")
	f.StringVar(&s.noThrough, "no-through", "", "the nodes where a trip may begin or end but not pass, as a `SPEC`")
	f.StringArrayVar(&s.noEdge, "no-edge", nil,
		"leave out the graph's rows that have this `VALUE` as a node or as the cost")
	f.BoolVar(&s.exactNames, "exact-names", false,
		"take the graph's names as they are written, even NA, or 2.0 beside 2")
	f.IntVar(&s.decimals, "decimals", 0, "keep `N` decimals of the costs (default: exact up to 12 significant digits)")
	f.BoolVar(&s.diagonal, "diagonal", false, "move diagonally on a map too, at cost √2 and without cutting corners")
}

// files returns the inputs that no output may replace. Some may be "".
func (s *spaceFlags) files() []string {
	return append(s.roads.files(), s.graph, sources.File(s.noThrough))
}

func (s *spaceFlags) check(cmd *cobra.Command) error {
	needText := []string{"range", "moves", "graph", "weight", "along", "no-through", "table", "input", "sources"}
	for _, name := range needText {
		if f := cmd.Flag(name); f != nil && f.Changed && f.Value.String() == "" {
			return usagef("--%s is empty", name)
		}
	}
	switch {
	case s.directed && s.undirected:
		return usagef("--directed and --undirected contradict each other")
	case s.graph != "" && (s.bounds != "" || s.moves != ""):
		return usagef("a space is either --graph, or --range and --moves")
	case s.decimals < 0 || s.decimals > bfs.MaxDecimals:
		return usagef("--decimals is from 0 to %d", bfs.MaxDecimals)
	case s.graph == "" && (s.columns != "" || s.header != "auto"):
		return usagef("--%s and --header describe a graph file, so they need --graph", s.columnsFlag)
	case s.graph == "" && (s.format != "auto" || s.weight+s.along+s.noThrough != "" || s.noEdge != nil || s.exactNames):
		const reason = "--graph-format, --weight, --along, --no-through, --no-edge and --exact-names " +
			"describe a graph file, so they need --graph"
		return usagef(reason)
	}
	return nil
}

// space returns the space that the flags define. What they leave out is as in
// the given one.
func (s *spaceFlags) space(cmd *cobra.Command, given *bfs.Space) (*bfs.Space, error) {
	if s.onlyRoads && s.graph != "" {
		s.format = "osm"
	}
	if s.isRoads() || roads.Of(given) != nil {
		if err := s.refuseGraphFlags(cmd); err != nil {
			return nil, err
		}
	}
	if err := s.check(cmd); err != nil {
		return nil, err
	}
	switch {
	case s.isRoads():
		return s.readRoads(cmd)
	case s.roads.given() && s.graph != "":
		return nil, s.roads.checkStored(cmd, bfs.Classic()) // the file is a graph, so they are refused
	case s.roads.given():
		return given, s.roads.checkStored(cmd, given)
	case s.graph != "":
		return s.readGraph(cmd)
	case !given.IsGraph() && (s.directed || s.undirected):
		return nil, usagef("--directed and --undirected apply to a graph, and this space is a range")
	case !given.IsGraph() && (s.weighted || s.diagonal || cmd.Flags().Changed("decimals")):
		const reason = "--weighted, --decimals and --diagonal apply to a graph, and this space is a range: " +
			"a move has its cost in --moves"
		return nil, usagef(reason)
	case s.bounds == "" && s.moves == "":
		return given, nil
	case given.IsGraph():
		given = bfs.Classic()
	}
	return s.rule(given)
}

// open returns the table at path, which the flags must not contradict, or
// without a path a live table of the flags' space. No command closes its table: the
// end of the process does, and sooner.
func (s *spaceFlags) open(cmd *cobra.Command, path string, opts table.Options) (*table.Table, error) {
	if path == "" {
		space, err := s.space(cmd, bfs.Classic())
		if err != nil {
			return nil, err
		}
		if err := setCache(cmd, &opts); err != nil {
			return nil, err
		}
		return table.Live(space, opts), nil
	}
	t, err := openTable(cmd, path, opts)
	if err != nil {
		return nil, err
	}
	stored := t.Space()
	flagged, err := s.space(cmd, stored)
	if err == nil && (flagged != stored && !flagged.Equal(stored) || s.graph == "" && s.contradict(cmd, stored)) {
		err = usagef("the flags contradict the space of %s (%s): leave them out, or build another table", path, stored)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// contradict reports whether the flags that need no graph file are untrue of a space.
func (s *spaceFlags) contradict(cmd *cobra.Command, space *bfs.Space) bool {
	_, _, isMap := space.Map()
	return s.directed && !space.Directed() || s.undirected && space.Directed() ||
		s.weighted && !space.Weighted() || s.diagonal && (!isMap || !space.Weighted()) ||
		cmd.Flags().Changed("decimals") && s.decimals < space.Measure().Decimals
}
