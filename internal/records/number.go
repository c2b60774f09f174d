package records

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Pattern compiles an expression on first use, to keep it out of start-up time.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// maxNumber is the length of the longest field that the patterns are tried on.
const maxNumber = 400

const groupMarks = "_'’ \u00a0\u2009\u202f"

var (
	// Thousands, with the decimals that each kind of separator leaves possible.
	grouped = Pattern(`^([+-]?[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$` +
		`|^([+-]?[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$` +
		`|^([+-]?[1-9]\d{0,2}(?:[` + groupMarks + `]\d{3})+)(?:[.,](\d*))?$`)
	decimal    = Pattern(`^([+-]?\d+)[.,](\d*)$`)
	scientific = Pattern(`^[+-]?\d(?:\.(\d{1,20}))?[eE]\+?(\d{1,3})$`)
	numeric    = Pattern(`^[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d+)?$`)
	twoWays    = Pattern(`^[1-9]\d{0,2}[,\x{a0}\x{2009}\x{202f}]0\d\d$`)
)

// IsNumber reports whether a field is a number of any kind, as a weight is.
func IsNumber(field string) bool {
	return IsDigits(field) || len(field) <= maxNumber && numeric().MatchString(field)
}

// IsMissing knows how R, pandas, databases and people write that there is no value.
func IsMissing(field string) bool {
	switch field {
	case "NA", "N/A", "n/a", "<NA>", `\N`, "NULL", "null", "NaN", "nan", "None", "nil", "undefined", "?", "-":
		return true
	}
	return false
}

// IsInfinite knows the spellings of infinity.
func IsInfinite(field string) bool {
	field = strings.TrimPrefix(field, "+")
	return strings.EqualFold(field, "inf") || strings.EqualFold(field, "infinity") || field == "∞"
}

// IsQuantity reports whether a field is a number, perhaps with its thousands
// marked, or stands where one is lacking.
func IsQuantity(field string) bool {
	if IsNumber(field) || IsMissing(field) || IsInfinite(field) {
		return true
	}
	return len(field) <= maxNumber && !strings.Contains(field, " ") && grouped().MatchString(field)
}

// IsDigits reports whether a field is one or more digits and nothing else.
func IsDigits(field string) bool {
	return field != "" && !strings.ContainsFunc(field, func(r rune) bool { return r < '0' || r > '9' })
}

// OneOrTwo reports whether a whole line, such as "1,000", could be one number
// as well as two.
func OneOrTwo(text string) bool { return twoWays().MatchString(trimSpace(text)) }

// Integer reads a whole number as a person or a spreadsheet writes it: 5, +5,
// 005, 5.0, 1,000 or 1e+05. It refuses a spelling with two possible values.
// Between semicolons, where a comma is usually decimal, 1,000 is one of those.
func Integer(field string, d Delimiter) (int64, error) {
	if len(field) > maxNumber {
		return 0, fmt.Errorf("%s is too long for a 64-bit integer: check for a missing separator", Quote(field))
	}
	if n, err := strconv.ParseInt(strings.TrimSuffix(field, ".0"), 10, 64); err == nil {
		return n, nil
	}
	whole, fraction, err := splitNumber(strings.Replace(strings.Trim(trimSpace(field), "'"), "−", "-", 1), d)
	if err == nil && strings.Trim(fraction, "0") != "" {
		err = errors.New("is a fraction: write a whole number")
	}
	if err != nil {
		return 0, fmt.Errorf("%s %w", Quote(field), err)
	}
	switch n, err := strconv.ParseInt(whole, 10, 64); {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is too large for a 64-bit integer: check for a missing separator", Quote(field))
	case err != nil:
		return 0, fmt.Errorf("%s is not an integer: write one in digits, as in 17", Quote(field))
	default:
		return n, nil
	}
}

// splitNumber returns the digits before and after the decimal mark.
func splitNumber(text string, d Delimiter) (whole, fraction string, err error) {
	g, plain := grouped().FindStringSubmatch(text), decimal().FindStringSubmatch(text)
	switch {
	case g != nil && plain != nil && (d == Semicolon || strings.Contains(text, ".")):
		return "", "", errors.New("could be thousands or a fraction: write it without the separator")
	case g != nil:
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(",."+groupMarks, r) {
				return -1
			}
			return r
		}, g[1]+g[3]+g[5]), g[2] + g[4] + g[6], nil
	case plain != nil && (d == Semicolon || d == Tab || strings.Contains(text, ".") || len(plain[2]) == 2):
		return plain[1], plain[2], nil
	}
	if m := scientific().FindStringSubmatch(text); m != nil {
		// R writes 1e+05 and NumPy 1.234560000000000000e+05. A spreadsheet's
		// 1.23E+05 has lost digits.
		exponent, _ := strconv.Atoi(m[2])
		if m[1] != "" && len(m[1]) < exponent {
			return "", "", errors.New("may have been rounded: write all its digits")
		}
		if value, ok := new(big.Rat).SetString(text); ok {
			whole, fraction, _ = strings.Cut(value.FloatString(len(m[1])), ".")
			return whole, fraction, nil
		}
	}
	return text, "", nil
}

// Range reads "LO..HI".
func Range(text string) (lo, hi int64, err error) {
	from, to, found := strings.Cut(text, "..")
	if !found {
		return 0, 0, fmt.Errorf("%s is not a range: write LO..HI, as in 0..100000", Quote(text))
	}
	if lo, err = Integer(from, Space); err != nil {
		return 0, 0, err
	}
	hi, err = Integer(to, Space)
	return lo, hi, err
}
