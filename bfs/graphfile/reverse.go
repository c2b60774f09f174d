package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// This file reads edge lists in which each way of a row has a column of its own.

const (
	forthWords = "forward|fwd|ab|ft"
	backWords  = "reversed?|rev|backward|back|bwd|ba|tf"
)

// These match at either end of a word, since ABTime is one word.
var (
	forthMark = records.Pattern(`\b(` + forthWords + `)|(` + forthWords + `)\b`)
	backMark  = records.Pattern(`\b(` + backWords + `)|(` + backWords + `)\b|\br\b`)
)

// stem returns a name without the marks of a way, and how many of them were for the way back.
func stem(name string) (rest string, backs int) {
	rest = strings.Replace(strings.Join(records.Words(name), " "), "rcost", "r cost", 1)
	backs = len(backMark().FindAllString(rest, -1))
	rest = forthMark().ReplaceAllString(backMark().ReplaceAllString(rest, ""), "")
	return strings.ReplaceAll(rest, " ", ""), backs
}

// uncut undoes a shapefile's cutting of a name to ten letters, as in reverse_co.
func (l *edgeList) uncut(name string) string {
	start, ok := strings.CutPrefix(strings.ToLower(name), "reverse_")
	if !ok || len(name) != 10 {
		return name
	}
	for _, whole := range append([]string{"cost"}, l.Names...) {
		if strings.HasPrefix(strings.ToLower(whole), start) {
			return "reverse_" + whole
		}
	}
	return name
}

// hasLostItsMeasure reports whether a name is what a shapefile makes of a second
// reverse_co, as reverse__1 is.
func hasLostItsMeasure(name string) bool {
	number, ok := strings.CutPrefix(strings.ToLower(name), "reverse__")
	return ok && len(number) == 1 && records.IsNumber(number)
}

// reverseOf returns the column for the way back of one with the given name, as
// reverse_cost is for cost, time_ba for time_ab and TF_Minutes for FT_Minutes, or -1.
func (l *edgeList) reverseOf(name string) int {
	if name == "" {
		return -1
	}
	name, backs := stem(name)
	return slices.IndexFunc(l.Names, func(other string) bool {
		other, otherBacks := stem(l.uncut(other))
		return other == name && name != "" && otherBacks > backs
	})
}

// pairOf returns the columns of a measure, and keeps them if they are two.
func (l *edgeList) pairOf(forth int, name string) pair {
	back := l.reverseOf(name)
	if forth < 0 || back < 0 || back == forth || back == l.alongColumn {
		return pair{forth, forth}
	}
	if !slices.Contains(l.pairs, pair{forth, back}) {
		l.pairs = append(l.pairs, pair{forth, back})
	}
	return pair{forth, back}
}

// findReverse finds the measures' columns for the way back. If the weight has
// none, a pair of costs, or of times without a column of marks, still says which ways are open.
func (l *edgeList) findReverse() {
	name := l.Name(l.weightColumn)
	isCostForth := records.Called("cost", "costforward", "forwardcost", "costfwd", "costab")
	if l.reverseOf(name) < 0 && !slices.ContainsFunc(l.Names, isCostForth) {
		name = "cost" // a lone reverse_cost belongs to the weight
	}
	l.weights = l.pairOf(l.weightColumn, name)
	unpaired := l.weightColumn >= 0 && l.weights[0] == l.weights[1]
	if lost := slices.IndexFunc(l.Names, hasLostItsMeasure); lost >= 0 && unpaired {
		l.failf("%s was cut short, so it may be the weight of the way back: "+
			"give it its whole name, such as reverse_cost_s", l.Describe("", lost))
	}
	for i := 0; i < len(l.Names) && l.pairs == nil; i++ {
		name, _ := stem(l.Names[i])
		isTime := records.Called("time", "traveltime", "minutes", "seconds")(name)
		if strings.HasPrefix(name, "cost") || l.mark < 0 && isTime {
			l.pairOf(i, l.Names[i])
		}
	}
	l.alongs = l.pairOf(l.alongColumn, l.Name(l.alongColumn))
}

// wayCost is rowCost where each way has columns of its own, which close it if negative.
func (l *edgeList) wayCost(fields []string, side int, open bool) cost {
	empty := -1
	for _, p := range l.pairs {
		switch cell := field(fields, p[side]); {
		case isNegative(cell), records.IsInfinite(cell), l.isMark(cell):
			open = false
		case cell == "" || records.IsMissing(cell):
			empty = p[side]
		}
	}
	if !open {
		return closed
	}
	if empty >= 0 {
		l.failf("%s is empty: write a cost, or -1 for a way that is closed, or give its mark to %v",
			l.Describe("", empty), optNoEdge)
	}
	return l.rowCost(fields, side)
}

func isNegative(cell string) bool {
	belowZero := records.IsNumber(cell) && cell[0] == '-' && strings.Trim(cell, "-0.,") != ""
	return belowZero || strings.HasPrefix(cell, "−")
}
