package records

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Float reads a number that is too small to have thousands, such as degrees or a
// speed. Its decimal mark may therefore be a comma.
func Float(field string) (float64, error) {
	if x, ok := shortFloat(field); ok {
		return x, nil
	}
	x, err := strconv.ParseFloat(plainSigns.Replace(field), 64)
	if err != nil || strings.ContainsAny(field, "xXnN_") { // hexadecimal, Inf and NaN
		return 0, notNumber(field)
	}
	return x, nil
}

// shortFloat reads up to 15 digits with a decimal mark. Both sides of its one division are
// exact, so it agrees with strconv, in half the time.
func shortFloat(field string) (float64, bool) {
	text, negative := strings.CutPrefix(field, "-")
	digits, mark := int64(0), -1
	for i := range len(text) {
		switch c := text[i]; {
		case c-'0' < 10:
			digits = 10*digits + int64(c-'0')
		case mark < 0 && (c == '.' || c == ','):
			mark = i
		default:
			return 0, false
		}
	}
	if negative {
		digits = -digits
	}
	return float64(digits) / math.Pow10(len(text)-1-mark), mark > 0 && len(text) <= 16
}

var plainSigns = strings.NewReplacer("−", "-", ",", ".")

func notNumber(field string) error {
	return fmt.Errorf("%s is not a number: write one in digits, as in 12.5", Quote(field))
}

// DecimalMark returns the mark that the numbers of a column have before their decimals,
// or "" if neither they nor the delimiter show it.
func DecimalMark(cells []string, d Delimiter) string {
	for _, cell := range cells {
		if m := decimal().FindStringSubmatch(cell); m != nil && !grouped().MatchString(cell) {
			return cell[len(m[1]):][:1]
		}
	}
	if d == Comma || d != Semicolon && !strings.Contains(strings.Join(cells, ""), ",") {
		return "."
	}
	return ""
}

// A Notation is what a table as a whole shows of its decimal mark.
type Notation struct {
	delimiter Delimiter
	commas    bool // its coordinates have decimal commas
}

// Notation returns that of the table, given whether its coordinates have decimal commas.
func (t *Table) Notation(commas bool) Notation {
	hasDecimalComma := func(cell string) bool { return DecimalMark([]string{cell}, t.Delimiter) == "," }
	if commas || slices.ContainsFunc(slices.Concat(t.Rows...), hasDecimalComma) {
		return Notation{Semicolon, commas} // that delimiter leaves 1,250 in doubt
	}
	return Notation{delimiter: t.Delimiter}
}

// DecimalMark returns that of one of the table's columns, or "" if nothing shows it.
func (n Notation) DecimalMark(cells []string) string {
	mark := DecimalMark(cells, n.delimiter)
	if mark == "" && n.commas {
		return ","
	}
	return mark
}

// NeedsMark reports whether a number, such as 1.250, has its value only by its column's decimal mark.
func NeedsMark(field string) bool {
	return decimal().MatchString(field) && grouped().MatchString(field)
}

// Decimal reads a number exactly. The column's [DecimalMark] says what 1,250 and 1.250 are.
func Decimal(field, mark string) (*big.Rat, error) {
	if len(field) > maxNumber {
		return nil, notNumber(field)
	}
	text := strings.Replace(field, "−", "-", 1)
	thousands, twoWays := grouped().MatchString(text), decimal().MatchString(text)
	switch {
	case thousands && twoWays && mark == "":
		const format = "%s could be thousands or a fraction: write it without the separator, or with more decimals"
		return nil, fmt.Errorf(format, Quote(field))
	case thousands && twoWays && !strings.Contains(text, mark):
		text = strings.NewReplacer(",", "", ".", "").Replace(text)
	case thousands && !twoWays:
		whole, fraction, _ := splitNumber(text, Comma)
		text = whole + "." + fraction
	}
	text = plainSigns.Replace(text)
	_, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	if !IsNumber(text) || len(strings.TrimLeft(exponent, "+-0")) > 2 {
		return nil, notNumber(field)
	}
	value, _ := new(big.Rat).SetString(text)
	return value, nil
}
