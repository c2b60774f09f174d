package records

import (
	"slices"
	"strings"
)

// A guess takes the first two free columns as the nodes, for want of known names.
type guess struct {
	*Table
	free    []int  // the columns that serve no other purpose
	a, b, c string // the names of the first three of them
	faintly []Ends // the pairs of columns whose names are faintly like those of nodes
}

func (t *Table) newGuess(free []int, faintly []Ends) guess {
	g := guess{Table: t, free: free, a: t.Name(free[0]), b: t.Name(free[1]), faintly: faintly}
	if len(free) > 2 {
		g.c = t.Name(free[2])
	}
	return g
}

// doubts are the signatures of a table that has more than two free columns, and
// whose nodes may not be the first two. Each comes with a header that has it.
var doubts = []func(guess) bool{
	// year,team1,team2
	func(g guess) bool { return IsAmount(g.a) || IsAmount(g.b) },
	// line,stop,to
	func(g guess) bool { return Side(g.c) >= 0 },
	// line,from,stop
	func(g guess) bool { return (Side(g.a) < 0) != (Side(g.b) < 0) },
	// match,team1,team2
	func(g guess) bool {
		return len(g.faintly) > 0 && min(g.faintly[0].Source, g.faintly[0].Target) != g.free[0]
	},
	// id,home,work
	func(g guess) bool { return IsID(g.a) != IsID(g.b) },
	// route_id,stop_id,next_stop_id
	func(g guess) bool { return IsID(g.a) && IsID(g.c) },
	// hhno,home,work
	guess.startsWithSerial,
	// link,p,q
	guess.startsWithRowNumbers,
}

// isDoubtful reports whether one of the two columns may hold something other than nodes.
func (g guess) isDoubtful() bool {
	if len(g.free) == 2 {
		return isAxis(g.a) || isAxis(g.b)
	}
	return slices.ContainsFunc(doubts, func(applies func(guess) bool) bool { return applies(g) })
}

// isAxis knows the name of a coordinate, but for x and y, which may as well be nodes.
func isAxis(name string) bool { return IsCoordinate(name) && len(name) > 1 }

// startsWithSerial reports whether the first column is of serial numbers, and
// does not just make a pair with the second.
func (g guess) startsWithSerial() bool {
	if IsAmount(g.c) || !g.isSerial(g.free[0]) {
		return false
	}
	return !g.isSerial(g.free[1]) || g.isSerial(g.free[2])
}

var serial = Pattern(`(id|no|nr|num|number)$`)

// isSerial knows a column such as hhid or LINKNO by the end of its name, and from
// one such as plasmid by the digit at the end of its first cell.
func (t *Table) isSerial(column int) bool {
	name, cell := strings.Join(Words(t.Name(column)), ""), t.firstCell(column)
	return serial().MatchString(name) && strings.TrimRight(cell, "0123456789") != cell
}

// startsWithRowNumbers reports whether the first column never repeats, while the
// next two look like nodes.
func (g guess) startsWithRowNumbers() bool {
	if IsAmount(g.c) || Called("n", "d")(g.c) {
		return false
	}
	ids, next, third := Cells(g.Rows, g.free[0]), Cells(g.Rows, g.free[1]), Cells(g.Rows, g.free[2])
	if len(ids) < 2 || !IsDistinct(ids) {
		return false
	}
	if slices.ContainsFunc(third, func(cell string) bool { return IsDigits(cell) != IsDigits(next[0]) }) {
		return false // nodes are of one kind
	}
	return Overlap(next, third) || g.Names != nil && IsSequence(ids) && IsDigits(third[0])
}
