package roads

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// anyValue stands for every value that a key may have.
const anyValue = "*"

// A term of a pattern is key=value or key!=value, perhaps with several values.
type term struct {
	key     string
	values  []string
	negated bool
}

func (t term) matches(ts tags) bool {
	value := ts.get(t.key)
	has := value != "" && (t.values[0] == anyValue || slices.Contains(t.values, value))
	return has != t.negated
}

// parsePattern reads terms that are joined by &, such as highway=track&access=yes|permissive.
func parsePattern(word string) ([]term, error) {
	var terms []term
	for text := range strings.SplitSeq(word, "&") {
		t, err := parseTerm(text)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(terms, t.contradicts) {
			return nil, fmt.Errorf("%q can never match, since a key has one value: write key=a|b for either", word)
		}
		terms = append(terms, t)
	}
	if terms[0].negated {
		return nil, fmt.Errorf("%q must begin with a tag that a way has, as in highway=path&foot!=no", word)
	}
	return terms, nil
}

func parseTerm(text string) (t term, err error) {
	key, values, _ := strings.Cut(text, "=")
	if strings.ContainsAny(key, "<>≤≥") || strings.IndexAny(values, "<>≤≥") == 0 {
		return t, fmt.Errorf("%q can never match, since tags are not compared as numbers: "+
			"the rules vehicle and limit do that for sizes", text)
	}
	if key == "" || values == "" {
		return t, fmt.Errorf("expected a tag such as highway=primary, not %q", text)
	}
	t.key, t.negated = strings.CutSuffix(key, "!")
	t.values = strings.Split(values, "|")
	err = checkKey(t.key)
	for _, value := range t.values {
		if err == nil && values != anyValue {
			err = checkValue(value)
		}
		if err == nil && t.key == "highway" && value != strings.ToLower(value) {
			err = errors.New("the kinds of highway are in lower case")
		}
	}
	if err != nil {
		return t, fmt.Errorf("%q can never match: %w", text, err)
	}
	return t, nil
}

// contradicts reports whether no tags match both a term and an earlier one.
func (t term) contradicts(earlier term) bool {
	if t.key != earlier.key || t.negated && earlier.negated {
		return false
	}
	if t.negated {
		t, earlier = earlier, t
	}
	if t.values[0] == anyValue {
		return earlier.negated && earlier.values[0] == anyValue
	}
	return !slices.ContainsFunc(t.values, func(value string) bool { return earlier.matches(tags{{t.key, value}}) })
}

func checkKey(key string) error {
	for _, c := range key {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_:-.", c) {
			return fmt.Errorf("no key has %q in it", c)
		}
	}
	if key == "" || unicode.IsUpper(rune(key[0])) && key != strings.ToUpper(key) {
		return errors.New("a key begins with a small letter")
	}
	if strings.HasSuffix(key, conditionalSuffix) {
		return errors.New("a conditional tag counts as its plain key while it holds, so name that")
	}
	return nil
}

func checkValue(value string) error {
	switch {
	case value == "":
		return errors.New("a value is empty")
	case strings.ContainsAny(value, "*?"):
		return errors.New("* stands only for a whole value, as in bridge=*")
	case strings.ContainsAny(value, "=|"), strings.ContainsAny(value[:1], "!~^"):
		return errors.New("a tag is key=value or key!=value")
	case strings.ContainsAny(value[:1], `"'([`), strings.ContainsAny(value, "“”‘’"):
		return errors.New("a value has no quotes or brackets round it")
	case strings.HasSuffix(value, ";"), strings.ContainsAny(value, ",;") && !isNumeric(value):
		return errors.New("words are separated by spaces and a tag's values by |, not by commas or semicolons")
	}
	return nil
}

// isNumeric reports whether a value begins with a number, as 2,5 and -1;0 do.
func isNumeric(value string) bool {
	return strings.IndexAny(strings.TrimPrefix(value, "-"), "0123456789") == 0
}

// A rule gives a number that is more than 0 to the tags that match its patterns.
type rule struct {
	keys    []string        // those that patterns begin with; they rule out most tags in less time than the map
	entries map[tag][]entry // by the tag that the pattern begins with
}

type entry struct {
	rest   []term // of the pattern
	number float64
}

// add gives a pattern a number, in place of any that it had.
func (r *rule) add(pattern []term, number float64) {
	first, rest := pattern[0], pattern[1:]
	if r.entries == nil {
		r.entries = map[tag][]entry{}
	}
	if !slices.Contains(r.keys, first.key) {
		r.keys = append(r.keys, first.key)
	}
	same := func(e entry) bool {
		return slices.EqualFunc(e.rest, rest, func(a, b term) bool {
			return a.key == b.key && a.negated == b.negated && slices.Equal(a.values, b.values)
		})
	}
	for _, value := range first.values {
		t := tag{first.key, value}
		r.entries[t] = append(slices.DeleteFunc(r.entries[t], same), entry{rest, number})
	}
}

func (r *rule) empty() bool { return len(r.keys) == 0 }

// lowest returns the lowest number of the patterns that some tags match, or 0.
func (r *rule) lowest(ts tags) (number float64) {
	for _, key := range r.keys {
		value := ts.get(key)
		if value == "" {
			continue
		}
		for _, entries := range [2][]entry{r.entries[tag{key, value}], r.entries[tag{key, anyValue}]} {
			for _, e := range entries {
				if (number == 0 || e.number < number) && matchAll(e.rest, ts) {
					number = e.number
				}
			}
		}
	}
	return number
}

func (r *rule) matches(ts tags) bool { return r.lowest(ts) > 0 }

// highest returns the highest number in the rule.
func (r *rule) highest() (number float64) {
	for _, entries := range r.entries {
		for _, e := range entries {
			number = max(number, e.number)
		}
	}
	return number
}

func matchAll(terms []term, ts tags) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return !t.matches(ts) })
}
