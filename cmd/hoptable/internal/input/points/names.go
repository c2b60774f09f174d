package points

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// This file has the one rule for the column that names a list's points. Python reaches it through the server.

// A Header is the names of a list's columns, with what is known of its points.
type Header struct {
	Names  []string
	Points *Columns // nil if the points are in no column
	Side   int      // of a trip
}

// A candidate is a column whose name says that it may name the points.
type candidate struct {
	column int
	plain  bool // it surely does, even if it does not tell them apart
}

// maxCandidates bounds the columns whose cells are compared.
const maxCandidates = 20

// candidates returns the likeliest first, and of two that are as likely the left one.
func (h Header) candidates() (found []candidate) {
	add := func(plain bool, tests ...func(name string) bool) {
		for _, fits := range tests {
			for i, name := range h.Names[:min(len(h.Names), records.MaxColumns)] {
				taken := slices.ContainsFunc(found, func(c candidate) bool { return c.column == i })
				if !taken && len(found) < maxCandidates && (h.Points == nil || !h.Points.has(i)) && fits(name) {
					found = append(found, candidate{i, plain})
				}
			}
		}
	}
	var at Columns
	if h.Points != nil {
		at = *h.Points
	}
	if at.ofTrip { // a point may begin many trips, so its name may repeat
		if add(true, SideName(h.Side)...); found == nil {
			add(true, is("id"), is("name"))
		}
		return found
	}
	stem := strings.ReplaceAll(at.stem, " ", "")
	add(true, is("id"), is("name"), is(featureID), records.Called(stem+"id"))
	add(false, notOfRoute(isKey))
	add(true, is(featureIndex), records.Called(stem+"name"), records.Called("nombre", "nom", "nome", "naam"))
	add(false, notOfRoute(endsIn("name")), notOfRoute(isCode), isKey, endsIn("name"), isRowNumber)
	return found
}

func is(word string) func(string) bool {
	return func(name string) bool { return strings.EqualFold(name, word) }
}

// endsIn returns a test for names whose last word is one of some. A year may follow, as in GEOID20.
func endsIn(last ...string) func(string) bool {
	return func(name string) bool {
		words := slices.DeleteFunc(records.Words(name), records.IsDigits)
		return slices.Contains(last, records.Field(words, len(words)-1))
	}
}

// isRowNumber knows the columns in which a GIS numbers the rows.
var isRowNumber = records.Called("fid", "gid", "objectid", "ogcfid", "gmlid", "rowid")

// isKey knows names such as station_id and GEOID.
func isKey(name string) bool {
	return endsIn("id", "geoid", "osmid", "uid", "uuid", "fips")(name) && !isRowNumber(name)
}

// isCensusCode knows GEOID and the like, by which a census joins its tables.
var isCensusCode = endsIn("geoid", "fips")

// notOfRoute makes a test fail for names such as route_id, which say how a point is served and not which it is.
func notOfRoute(fits func(string) bool) func(string) bool {
	return func(name string) bool { return fits(name) && !records.Mentions("route", "tour")(name) }
}

// isCode knows names such as zone and customer_no, but not the parts of an address. A bare "number" is
// a house's, or a count.
func isCode(name string) bool {
	isOfAddress := records.Mentions("house", "street", "zip", "post", "postal", "country", "area", "phone", "time")
	return endsIn("code", "no", "nr", "number", "zone", "taz")(name) && !isOfAddress(name) && !is("number")(name)
}

// SideName returns tests for the name of a column that names the points of one side of a
// trip, as from_id and origin do.
func SideName(side int) []func(string) bool {
	ofSide := func(last string) func(string) bool {
		return func(name string) bool { return records.Side(name) == side && endsIn(last)(name) }
	}
	bare := [][]string{{"source", "from", "origin"}, {"target", "to", "destination"}}[side]
	return []func(string) bool{ofSide("id"), ofSide("name"), records.Called(bare...)}
}

// A Summary is what the rule needs to know of a column's cells, without its gaps.
type Summary struct {
	Distinct   int  // how many differ
	AreNumbers bool // all are numbers, and none is a code such as 0101
}

// NameColumn returns the column that names the points, or -1 if the rows are to be numbered. That is the
// likeliest one that tells all rows apart, or else the plain one that tells the most apart.
func (h Header) NameColumn(rows int, summarize func(column int) Summary) (column int, notice string) {
	const took = "took %s as the points' names"
	candidates := h.candidates()
	isCensus := slices.ContainsFunc(candidates, func(c candidate) bool {
		return isCensusCode(h.Names[c.column]) && summarize(c.column).Distinct >= rows
	})
	column, most := -1, 0
	for _, c := range candidates {
		switch name, cells := h.Names[c.column], summarize(c.column); {
		case isCensus && cells.AreNumbers && (is("name")(name) || name == featureID):
			// A tract's NAME, such as 201, is only its number within its county.
		case cells.Distinct >= rows:
			return c.column, fmt.Sprintf(took, records.Quote(name))
		case c.plain && cells.Distinct > most:
			column, most = c.column, cells.Distinct
		}
	}
	if column < 0 {
		return column, "numbered the rows, since no column of ids or names tells them apart"
	}
	return column, fmt.Sprintf(took+", though it repeats or has gaps", records.Quote(h.Names[column]))
}
