package records

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Role is what a column is wanted for.
type Role struct {
	What   string // as in "the weight"
	Option Option // that chooses it
	Choice string // the option's value: a name, a number from 1, or nothing
	// Rename, if set, is the name to give the column, since no option can choose it.
	Rename string
	// Known are tests for the names that it may have, the surest first.
	Known []func(name string) bool
}

// Column returns the column that the user chose for a role, or else the one that
// has a known name, or else -1.
func (t *Table) Column(r Role) (int, error) {
	if n, err := strconv.Atoi(r.Choice); err == nil && n > 0 && (n <= t.Width || !slices.Contains(t.Names, r.Choice)) {
		return n - 1, nil
	}
	if t.shifted && r.Choice != "" {
		return -1, t.errShifted(r.Option)
	}
	if r.Choice != "" {
		r.Known = []func(string) bool{
			func(name string) bool { return name == r.Choice },
			func(name string) bool { return strings.EqualFold(name, r.Choice) },
		}
	}
	for _, fits := range r.Known {
		if found := t.Where(func(i int) bool { return fits(t.Name(i)) }); found != nil {
			return t.Only(r, found)
		}
	}
	if r.Choice != "" {
		return -1, t.Refusef("no column is called %s: give %v a name from the header, or a number from 1",
			Quote(r.Choice), r.Option)
	}
	return -1, nil
}

// Only returns the one candidate for a role, and refuses more or none.
func (t *Table) Only(r Role, candidates []int) (int, error) {
	switch n := len(candidates); {
	case n == 1:
		return candidates[0], nil
	case n == 0 && r.Rename != "":
		return -1, t.Refusef("no column is known to be %s: call one %q", r.What, r.Rename)
	case n == 0:
		return -1, t.Refusef("no column is known to be %s: choose one with %v", r.What, r.Option)
	case r.Rename != "":
		return -1, t.Refusef("%s could be %s: call it %q", r.What, t.Describe(" or ", candidates...), r.Rename)
	}
	return -1, t.Refusef("%s could be %s: choose with %v", r.What, t.Describe(" or ", candidates...), r.Option)
}

// Where returns the columns that pass a test, but for an index of the rows.
func (t *Table) Where(fits func(column int) bool) (columns []int) {
	for i := range t.Width {
		index := i == 0 && len(t.Names) > 1 && (t.Names[0] == "" || t.Names[0] == "Unnamed: 0")
		if !index && fits(i) {
			columns = append(columns, i)
		}
	}
	return columns
}

// Name returns the name of a column, which is empty if it has none.
func (t *Table) Name(column int) string { return Field(t.Names, column) }

func (t *Table) firstCell(column int) string {
	if len(t.Rows) == 0 {
		return ""
	}
	return Field(t.Rows[0], column)
}

// Describe names columns for a message.
func (t *Table) Describe(between string, columns ...int) string {
	var parts []string
	for _, i := range columns[:min(len(columns), 20)] {
		if name := t.Name(i); name != "" {
			parts = append(parts, Quote(name))
		} else {
			parts = append(parts, fmt.Sprint("column ", i+1))
		}
	}
	return strings.Join(parts, between)
}

// Columns is a user's choice of the source's and the target's column, each by
// name or by number. The zero value leaves the choice to the header.
type Columns [2]string

// ParseColumns reads a choice such as "from,to" or "2,3". It may be empty.
func ParseColumns(spec string) (Columns, error) {
	fields, err := Comma.Split(spec, nil)
	switch {
	case spec == "":
		return Columns{}, nil
	case err != nil || len(fields) != 2 || fields[0] == "" || fields[0] == fields[1]:
		return Columns{}, fmt.Errorf("%s does not choose two different columns: write them as from,to or 2,3",
			Quote(spec))
	}
	return Columns(fields), nil
}

// AreIn reports whether names are those chosen or, if none is, a known source and target.
func (c Columns) AreIn(names []string) bool {
	if c[0] != "" && !IsDigits(c[0]) {
		return HasName(names, c[0]) && (IsDigits(c[1]) || HasName(names, c[1]))
	}
	found := findEnds(names)
	if len(found) == 0 {
		return false
	}
	return found[0].rank == certain || found[0].rank == likely && !slices.ContainsFunc(names, IsValue)
}

// HasName reports whether one of the names is the given one, in any case.
func HasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// Ends chooses the columns of the source and the target, which every row must
// then fill. Unless the user has chosen it, it leaves the weight's column alone.
func (t *Table) Ends(c Columns, weight int) (e Ends, err error) {
	found := findEnds(t.Names)
	switch {
	case c[0] != "":
		if e.Source, err = t.Column(Role{What: "the source", Option: OptColumns, Choice: c[0]}); err == nil {
			e.Target, err = t.Column(Role{What: "the target", Option: OptColumns, Choice: c[1]})
		}
		if err == nil && e.Source == e.Target {
			err = t.Refusef("%v chooses one column twice", OptColumns)
		}
		e.Twins = slices.ContainsFunc(found, e.areTwins)
	case t.shifted:
		err = t.errShifted(OptColumns)
	case len(found) == 0 || found[0].rank == faint:
		e, err = t.firstTwo(weight, found)
	case len(found) > 1:
		var choices []string
		for _, e := range found[:min(len(found), 10)] {
			choices = append(choices, t.Describe(" and ", e.Source, e.Target))
		}
		err = t.Refusef("the source and the target could be %s: choose with %v",
			strings.Join(choices, ", or "), OptColumns)
	default:
		e = found[0]
	}
	t.Needed = []int{e.Source, e.Target}
	return e, err
}

func (e Ends) areTwins(other Ends) bool {
	return other.Twins && other.Source == e.Source && other.Target == e.Target
}

// firstTwo is Ends for columns with unknown names, or none.
func (t *Table) firstTwo(weight int, faintly []Ends) (Ends, error) {
	if t.Names == nil && t.Width < 4 {
		return Ends{Target: 1}, nil
	}
	indexed := t.Width >= 3 && Called("index", "row")(t.Name(0))
	free := t.Where(func(i int) bool { return i != weight && (i > 0 || !indexed) })
	if len(free) < 2 {
		const refusal = "two columns are needed for the source and the target: choose with %v"
		if t.optional {
			return Ends{}, t.Refusef(refusal+", or use %v", OptColumns, OptNoHeader)
		}
		return Ends{}, t.Refusef(refusal, OptColumns)
	}
	e := Ends{Source: free[0], Target: free[1]}
	if Side(t.Name(e.Source)) == 1 || Side(t.Name(e.Target)) == 0 {
		e.Source, e.Target = e.Target, e.Source
	}
	e.Twins = slices.ContainsFunc(faintly, e.areTwins)
	if t.newGuess(free, faintly).isDoubtful() {
		return e, t.Refusef("%s may hold an id, a coordinate or an amount, and no node: choose the nodes with %v",
			t.Describe(" or ", free[:2]...), OptColumns)
	}
	return e, nil
}
