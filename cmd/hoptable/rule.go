package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// rule returns the space of --range and --moves. What they leave out is as in the given range.
func (s *spaceFlags) rule(given *bfs.Space) (*bfs.Space, error) {
	variables := given.Variables()
	if s.bounds != "" {
		parsed, err := parseRange(s.bounds)
		if err != nil {
			return nil, usagef("--range: %v", err)
		}
		sameName := func(a, b bfs.Variable) bool { return strings.EqualFold(a.Name, b.Name) }
		if s.moves == "" && !slices.EqualFunc(parsed, variables, sameName) {
			return nil, usagef("--range names its own variables, so it needs --moves")
		}
		variables = parsed
	}
	return bfs.NewPuzzle(variables, cmp.Or(s.moves, strings.Join(given.Moves(), ", ")))
}

// nextVariable finds where a variable's name and its "=" stand. A comma alone does not
// end a variable, since it may mark thousands.
const nextVariable = `(?:^|[,;\s])[,;\s]*([^=,;\s]+)\s*=`

// parseRange reads "0..9", which is x, or "a=0..3, b=0..5".
func parseRange(text string) (variables []bfs.Variable, err error) {
	if !strings.Contains(text, "=") {
		lo, hi, err := records.Range(text)
		return []bfs.Variable{{Name: "x", Lo: lo, Hi: hi}}, err
	}
	pattern := regexp.MustCompile(nextVariable)
	bounds := pattern.Split(text, -1)
	if bounds[0] != "" || len(bounds) == 1 {
		return nil, errors.New(`give each variable a name, as in "a=0..3, b=0..5"`)
	}
	for i, name := range pattern.FindAllStringSubmatch(text, -1) {
		lo, hi, err := records.Range(strings.Trim(bounds[i+1], ",; \r\n"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name[1], err)
		}
		variables = append(variables, bfs.Variable{Name: name[1], Lo: lo, Hi: hi})
	}
	return variables, nil
}
