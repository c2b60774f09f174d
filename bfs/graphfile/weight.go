package graphfile

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// A cost is an edge's weight and its second measure. One that is not wanted is 1.
type cost struct{ weight, along float64 }

var (
	hop    = cost{1, 1}
	closed = cost{weight: math.Inf(1)}
)

// A measure is a column or an attribute whose numbers are added up.
type measure struct {
	wanted   bool
	name     string // that it is looked for under
	option   Option // that chooses it
	spelling string // of its name in the file, once that is known
	inDict   *regexp.Regexp
	decimalMarks
}

// weighing is what is known of a file's measures.
type weighing struct {
	weight, along measure
	unused        bool // there are weights, and they are not wanted
}

func newWeighing(opts Options) weighing {
	weighted := opts.Weighted || opts.Weight != ""
	return weighing{
		weight: measure{wanted: weighted, name: cmp.Or(opts.Weight, "weight"), option: optWeight},
		along:  measure{wanted: opts.Along != "", name: opts.Along, option: optAlong},
	}
}

// isMark reports whether a field is one of the user's marks for no edge.
func (r *reader) isMark(text string) bool {
	return slices.ContainsFunc(r.opts.NoEdge, func(mark string) bool {
		return mark == text || usualNumber(mark) == usualNumber(text)
	})
}

func (r *reader) isClosed(m *measure, text string) bool {
	return (text != "" || m.wanted) && (records.IsInfinite(text) || r.isMark(text))
}

// cost is costs for a format without a second measure.
func (r *reader) cost(weight string) cost { return r.costs(weight, "") }

// costs reads the measures of an edge. Each is empty if the edge lacks it, and
// either can close the edge.
func (r *reader) costs(weight, along string) cost {
	weight, along = strings.TrimSpace(weight), strings.TrimSpace(along)
	if r.isClosed(&r.weight, weight) || r.isClosed(&r.along, along) {
		return closed
	}
	r.unused = r.unused || !r.weight.wanted && weight != ""
	return cost{r.amount(&r.weight, weight), r.amount(&r.along, along)}
}

func (r *reader) amount(m *measure, text string) float64 {
	if !m.wanted {
		return 1
	}
	value, ok := m.number(text, r.line)
	switch {
	case text == "":
		r.failf("the edge has no %s: give it one, or choose another column or attribute with %v", m.name, m.option)
	case !ok:
		r.failf("the %s %s is not a number that a cost can be: if it marks a closed edge, give it to %v",
			m.name, records.Quote(text), optNoEdge)
	case value < 0:
		r.failf("the %s %s is negative, and a cost is 0 or more: if it marks a closed edge, give it to %v",
			m.name, records.Quote(text), optNoEdge)
	}
	return value
}

// dictCosts is costs for the attributes that NetworkX writes at the end of the
// current line, as in {'weight': 3}.
func (r *reader) dictCosts() cost { return r.costs(r.inDict(&r.weight), r.inDict(&r.along)) }

// dictValue is a pattern for a number as Python writes it, which may be as in np.float64(2.5).
const dictValue = `(?:(?:np\.\w+|numpy\.\w+|Decimal)\()?['"]*([^,})'"]*)`

func (r *reader) inDict(m *measure) string {
	// When hops are counted, a weight matters only if it may close the edge.
	if m.name == "" || !m.wanted && r.unused && r.opts.NoEdge == nil && !strings.Contains(r.line.Text, "inf") {
		return ""
	}
	if m.inDict == nil {
		name := regexp.QuoteMeta(strings.ToValidUTF8(m.name, ""))
		m.inDict = regexp.MustCompile(`[{,]\s*u?['"]+((?i)` + name + `)['"]+\s*:\s*` + dictValue)
	}
	found := attributes{}
	for _, match := range m.inDict.FindAllStringSubmatch(r.line.Text, -1) {
		found.add(match[1], match[2])
	}
	return r.attribute(m, found, m.name)
}

// wholeCost is costs for a shortcut's numbers, of which the given ones are the measures.
func (r *reader) wholeCost(numbers []int64, weight, along int) (c cost, ok bool) {
	r.unused = r.unused || !r.weight.wanted && 0 <= weight && weight < len(numbers)
	c = cost{r.weight.take(numbers, weight), r.along.take(numbers, along)}
	return c, r.opts.NoEdge == nil && c.weight >= 0 && c.along >= 0
}

// take returns the measure's number, or -1 if it is lacking.
func (m *measure) take(numbers []int64, at int) float64 {
	switch {
	case !m.wanted:
		return 1
	case at < 0 || at >= len(numbers):
		return -1
	}
	m.whole = m.whole || numbers[at] > 0
	return float64(numbers[at])
}
