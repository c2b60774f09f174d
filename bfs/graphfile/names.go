package graphfile

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/hoptable/internal/records"
)

func compareNames(a, b string) int {
	switch aNumber, bNumber := records.IsDigits(a), records.IsDigits(b); {
	case aNumber && bNumber:
		x, y := strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(len(x)-len(y), strings.Compare(x, y), len(a)-len(b))
	case aNumber:
		return -1
	case bNumber:
		return 1
	default:
		return strings.Compare(a, b)
	}
}

// noteOddNames points out what is often a slip, though names count exactly as
// given: two spellings of one name, or a few words among numbers.
func (g *reader) noteOddNames(names []string) {
	var words []string
	spellings, twice := map[string]string{}, false
	for _, name := range names {
		if !records.IsNumber(name) {
			words = append(words, name)
		}
		key := strings.ToLower(norm.NFKC.String(name))
		if records.IsNumber(key) {
			if n, err := records.Integer(key, records.Space); err == nil {
				key = strconv.FormatInt(n, 10)
			}
		}
		if key == name {
			continue // the usual spelling, which any other will find
		}
		other, seen := spellings[key]
		if _, plain := g.states[key]; plain {
			other, seen = key, true
		}
		if spellings[key] = name; seen && !twice {
			twice = true
			g.notef("names count exactly as given, so %+q and %+q are two nodes", other, name)
		}
	}
	if len(words) > 0 && 4*len(words) < len(names) {
		g.notef("all names are numbers but %d, such as %s", len(words), records.Quote(words[0]))
	}
}
