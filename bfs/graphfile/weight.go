package graphfile

import (
	"cmp"
	"regexp"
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
}

// isWeight reports whether a column or an attribute is the one with the weights.
func (r *reader) isWeight(name string) bool {
	return strings.EqualFold(name, cmp.Or(r.opts.Weight, "weight"))
}

// cost returns the cost of an edge with the given weight, which is empty if the
// edge has none. Unless weights are wanted, it does not look at them.
func (r *reader) cost(weight string) float64 {
	if !r.weighted {
		r.unused = r.unused || weight != ""
		return 1
	}
	cost, ok := r.number(strings.TrimSpace(weight))
	switch {
	case strings.TrimSpace(weight) == "":
		r.failf("the edge has no weight: give it one, choose another column or attribute with --weight, or count hops")
	case !ok:
		r.failf("the weight %s is not a number", records.Quote(weight))
	case cost < 0:
		r.failf("the weight %s is negative, and a cost is 0 or more", records.Quote(weight))
	}
	return cost
}

// dictWeight returns the weight among the attributes that NetworkX writes at the
// end of the current line, as in {'weight': 3}.
func (r *reader) dictWeight() string {
	if r.inDict == nil {
		name := regexp.QuoteMeta(strings.ToValidUTF8(cmp.Or(r.opts.Weight, "weight"), ""))
		r.inDict = regexp.MustCompile(`(?i)[{,]\s*u?['"]+` + name + `['"]+\s*:\s*(?:[\w.]+\()?['"]*([^,})'"]*)`)
	}
	if !r.weighted && r.unused {
		return "" // one was enough to tell
	}
	return field(r.inDict.FindStringSubmatch(r.line.Text), 1)
}

// wholeCost is cost for a shortcut's numbers.
func (r *reader) wholeCost(numbers []int64, at int) (cost float64, ok bool) {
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
	if at := strings.IndexAny(text, ".,"); at >= 0 {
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
// has the benefit of the doubt.
func (r *reader) checkWeights() {
	const point, comma = 0, 1
	const remedy = "write the weights with a decimal point, and without separators of thousands"
	switch {
	case !r.weighted:
	case r.doubtful[comma].Number > 0 && (!r.certain[comma] || r.certain[point]):
		r.failAt(r.doubtful[comma], "the comma in the weight could mark thousands or decimals: "+remedy)
	case r.doubtful[point].Number > 0 && r.certain[comma]:
		r.failAt(r.doubtful[point], "other weights have a decimal comma, so this point could mark thousands: "+remedy)
	}
}
