package records

import (
	"math/rand/v2"
	"strconv"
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

func TestFloatAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		text := strconv.FormatFloat(360*random.Float64()-180, 'f', random.IntN(18), 64)
		want, _ := strconv.ParseFloat(text, 64)
		for _, field := range []string{text, strings.Replace(text, ".", ",", 1)} {
			if got, err := Float(field); got != want || err != nil {
				t.Fatalf("%s gives %v, %v", field, got, err)
			}
		}
	}
	for _, field := range []string{"", "-", ".", "1.2.3", "NaN", "inf", "0x1p2", "47°"} {
		if got, err := Float(field); err == nil {
			t.Errorf("%q gives %v", field, got)
		}
	}
}
