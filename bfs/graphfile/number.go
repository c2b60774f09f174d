package graphfile

import (
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// decimalMarks is what the numbers of a measure have shown of how they are written.
// One such as 1,250 could be thousands or have three decimals, and only others can tell.
type decimalMarks struct {
	certain  [2]bool         // by mark: the point, and the comma
	doubtful [2]records.Line // the first of each
	// 1.250 beside 980 is not how decimals are written, nor is a point between semicolons.
	padded, whole bool
}

// number reads a finite number, with a decimal point or comma, and with
// separators of thousands where they can be nothing else.
func (d *decimalMarks) number(text string, line records.Line) (float64, bool) {
	text = strings.Replace(text, "−", "-", 1)
	if !records.IsNumber(text) {
		return groupedNumber(text)
	}
	at := strings.IndexAny(text, ".,")
	d.whole = d.whole || at < 0 && text != "0"
	if at >= 0 {
		d.padded = d.padded || strings.HasSuffix(text, "0")
		mark := strings.IndexByte(".,", text[at])
		if at < 1 || at > 3 || text[0] == '0' || len(text)-at != 4 {
			d.certain[mark] = true
		} else if d.doubtful[mark].Number == 0 {
			d.doubtful[mark] = line
		}
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if value == 0 { // so is a number that is too small for a float64
		digits, _, _ := strings.Cut(strings.ToLower(text), "e")
		return 0, !strings.ContainsAny(digits, "123456789")
	}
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

// checkMarks refuses a mark that the file has not shown to be decimal. A point
// has the benefit of the doubt, unless a table gives cause for more.
func (r *reader) checkMarks(m *measure) {
	const point, comma = 0, 1
	const remedy = "write the numbers with a decimal point, and without separators of thousands"
	switch line := m.doubtful[point]; {
	case m.doubtful[comma].Number > 0 && (!m.certain[comma] || m.certain[point]):
		r.failAt(m.doubtful[comma], "the comma in the %s could mark thousands or decimals: "+remedy, m.name)
	case line.Number == 0:
	case m.certain[comma]:
		r.failAt(line, "other rows have a decimal comma, so the point in the %s could mark thousands: "+remedy, m.name)
	case m.certain[point] || r.opts.Decimals != nil || r.format != EdgeList && r.format != Matrix:
	case m.padded && m.whole, strings.Contains(line.Text, ";") && !strings.Contains(line.Text, ","):
		r.failAt(line, "the point in the %s could mark thousands or decimals: remove it, or use %v",
			m.name, optDecimals.With("3"))
	}
}
