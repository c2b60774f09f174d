package graphfile

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// weighing is what is known of a file's weights.
type weighing struct {
	weighted bool // they are the costs
	unused   bool // there are some, and they are not
	inDict   *regexp.Regexp
	// A number such as 1,250 could be thousands or have three decimals. Only the
	// other numbers can tell. These are by decimal mark: the point, and the comma.
	certain  [2]bool
	doubtful [2]records.Line
	// 1.250 beside 980 is not how decimals are written, nor is a point between semicolons.
	padded, whole bool
}

// isWeight reports whether a column or an attribute is the one with the weights.
func (r *reader) isWeight(name string) bool {
	return strings.EqualFold(name, cmp.Or(r.opts.Weight, "weight"))
}

// isMark reports whether a field is one of the user's marks for no edge.
func (r *reader) isMark(text string) bool {
	return slices.ContainsFunc(r.opts.NoEdge, func(mark string) bool { return mark == text || usualNumber(mark) == usualNumber(text) })
}

func (r *reader) isClosed(weight string) bool {
	return records.IsInfinite(weight) || r.isMark(weight) && (weight != "" || r.weighted)
}

// cost returns the cost of an edge with the given weight, which is empty if the
// edge has none. Unless weights are wanted, it is 1. For a closed edge it is infinite.
func (r *reader) cost(weight string) float64 {
	weight = strings.TrimSpace(weight)
	if r.isClosed(weight) {
		return math.Inf(1)
	}
	if !r.weighted {
		r.unused = r.unused || weight != ""
		return 1
	}
	cost, ok := r.number(weight)
	switch {
	case weight == "":
		r.failf("the edge has no weight: give it one, choose another column or attribute with --weight, or count hops")
	case !ok:
		r.failf("the weight %s is not a number: if it marks a closed edge, give it to --no-edge", records.Quote(weight))
	case cost < 0:
		r.failf("the weight %s is negative, and a cost is 0 or more: if it marks a closed edge, give it to --no-edge", records.Quote(weight))
	}
	return cost
}

// dictWeight returns the weight among the attributes that NetworkX writes at the
// end of the current line, as in {'weight': 3}.
func (r *reader) dictWeight() string {
	if r.inDict == nil {
		name := regexp.QuoteMeta(strings.ToValidUTF8(cmp.Or(r.opts.Weight, "weight"), ""))
		r.inDict = regexp.MustCompile(`(?i)[{,]\s*u?['"]+` + name + `['"]+\s*:\s*(?:(?:np\.\w+|numpy\.\w+|Decimal)\()?['"]*([^,})'"]*)`)
	}
	if !r.weighted && r.unused && r.opts.NoEdge == nil && !strings.Contains(r.line.Text, "inf") {
		return "" // one was enough to tell
	}
	return field(r.inDict.FindStringSubmatch(r.line.Text), 1)
}

// wholeCost is cost for a shortcut's numbers.
func (r *reader) wholeCost(numbers []int64, at int) (cost float64, ok bool) {
	if r.opts.NoEdge != nil {
		return 0, false
	}
	has := 0 <= at && at < len(numbers)
	if r.weighted && has {
		return float64(numbers[at]), true
	}
	r.unused = r.unused || has
	return 1, !r.weighted
}

// number reads a finite number, with a decimal point or comma, and with
// separators of thousands where they can be nothing else.
func (r *reader) number(text string) (float64, bool) {
	text = strings.Replace(text, "−", "-", 1)
	if !records.IsNumber(text) {
		return groupedNumber(text)
	}
	at := strings.IndexAny(text, ".,")
	r.whole = r.whole || at < 0 && text != "0"
	if at >= 0 {
		r.padded = r.padded || strings.HasSuffix(text, "0")
		mark := strings.IndexByte(".,", text[at])
		if at < 1 || at > 3 || text[0] == '0' || len(text)-at != 4 {
			r.certain[mark] = true
		} else if r.doubtful[mark].Number == 0 {
			r.doubtful[mark] = r.line
		}
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value, err == nil
}

// groupedNumber reads 1,234,567 and 1.234,5 and 1'234.
func groupedNumber(text string) (float64, bool) {
	whole, fraction := text, "0"
	if at := strings.LastIndexAny(text, ".,"); at >= 0 && strings.IndexByte(text, text[at]) == at {
		whole, fraction = text[:at], text[at+1:]
	}
	n, err := records.Integer(strings.NewReplacer(".", "_", ",", "_").Replace(whole), records.Space)
	if err != nil || !records.IsDigits(fraction) {
		return 0, false
	}
	value, err := strconv.ParseFloat(strconv.FormatInt(n, 10)+"."+fraction, 64)
	return value, err == nil
}

// checkWeights refuses a mark that the file has not shown to be decimal. A point
// has the benefit of the doubt, unless a table gives cause for more.
func (r *reader) checkWeights() {
	const point, comma = 0, 1
	const remedy = "write the weights with a decimal point, and without separators of thousands"
	switch {
	case !r.weighted:
	case r.doubtful[comma].Number > 0 && (!r.certain[comma] || r.certain[point]):
		r.failAt(r.doubtful[comma], "the comma in the weight could mark thousands or decimals: "+remedy)
	case r.doubtful[point].Number == 0:
	case r.certain[comma]:
		r.failAt(r.doubtful[point], "other weights have a decimal comma, so this point could mark thousands: "+remedy)
	case r.certain[point] || r.opts.Decimals != nil || r.format != EdgeList && r.format != Matrix:
	case r.padded && r.whole, strings.Contains(r.doubtful[point].Text, ";") && !strings.Contains(r.doubtful[point].Text, ","):
		r.failAt(r.doubtful[point], "the point in the weight could mark thousands or decimals: remove it, or use --decimals 3")
	}
}
