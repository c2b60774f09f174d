package records

import (
	"strings"
	"testing"
)

func TestDecimal(t *testing.T) {
	for _, c := range []struct {
		d            Delimiter
		column, want string // of its first cell
	}{
		{Comma, "1.250", "5/4"}, {Comma, "1,250", "1250"}, {Comma, "1,250|0,5", "5/4"}, {Comma, "1,234,567.5", "2469135/2"},
		{Semicolon, "1.250|0,5", "1250"}, {Semicolon, "1,250|0,5", "5/4"}, {Semicolon, "1.250", "thousands or a fraction"},
		{Tab, "1.250", "5/4"}, {Tab, "1,250", "thousands or a fraction"}, {Tab, "1 250", "1250"},
		{Comma, "−2.5e-1", "-1/4"}, {Comma, "1/2", "not a number"}, {Comma, "1e999999999", "not a number"}, {Comma, "12%", "not a number"},
	} {
		cells := strings.Split(c.column, "|")
		value, err := Decimal(cells[0], DecimalMark(cells, c.d))
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && value.RatString() != c.want {
			t.Errorf("%q between %q gives %v, %v; want %s", c.column, c.d, value, err, c.want)
		}
	}
}
