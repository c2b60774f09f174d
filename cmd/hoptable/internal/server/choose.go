package server

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"example.com/hoptable/cmd/hoptable/internal/server/osrm"
)

// tableKey is the parameter that chooses a table on the server's own routes.
const tableKey = "table"

// onTable makes a handler answer from the table that the request names.
func onTable(handle handler) handler {
	return func(c *call) (reply, error) {
		name, err := tableParameter(c.request.URL.RawQuery)
		if err != nil {
			return reply{}, err
		}
		if err := c.borrow(func(all []*edition) (*edition, error) { return chooseByName(all, name) }); err != nil {
			return reply{}, err
		}
		return handle(c)
	}
}

// tableParameter returns the name that a query gives, or "".
func tableParameter(query string) (name string, err error) {
	for part := range strings.SplitSeq(query, "&") {
		text, isTable := strings.CutPrefix(part, tableKey+"=")
		if !isTable {
			continue
		}
		if name != "" {
			return "", badf("%s is given twice", tableKey)
		}
		if name, err = url.QueryUnescape(text); err != nil {
			return "", badf("%s: %v", tableKey, err)
		}
	}
	return name, nil
}

// chooseByName needs no name if there is only one table.
func chooseByName(all []*edition, name string) (*edition, error) {
	switch i := indexByName(all, name); {
	case i >= 0:
		return all[i], nil
	case name != "":
		const format = "there is no table %.80q, only %s"
		return nil, refusef(http.StatusNotFound, causeUnknownTable, format, name, listNames(all))
	case len(all) > 1:
		return nil, badf("choose a table with ?%s=NAME: there are %s", tableKey, listNames(all))
	}
	return all[0], nil
}

// profileSynonyms are the words that OSRM's clients send for the built-in profiles.
var profileSynonyms = map[string]string{"driving": "car", "cycling": "bike", "bicycle": "bike", "walking": "foot"}

// chooseForOSRM picks a table by the PROFILE word of a request, and by the classes that it excludes.
func chooseForOSRM(all []*edition, word string, exclude []string) (*edition, error) {
	chosen, err := chooseByWord(all, word)
	if err != nil || len(exclude) == 0 || !chosen.hasRoads {
		return chosen, err
	}
	// The table that stands in for the chosen one must not open a road which that one avoids.
	classes := slices.Concat(exclude, chosen.avoid())
	slices.Sort(classes)
	if classes = slices.Compact(classes); len(classes) > len(exclude) {
		const format = "exclude must also name what the table %q avoids, as in exclude=%.200s"
		return nil, invalidValuef(format, chosen.name, strings.Join(classes, ","))
	}
	for _, e := range slices.Concat([]*edition{chosen}, all) {
		if e.isVariantOf(chosen) && slices.Equal(e.avoid(), exclude) {
			return e, nil
		}
	}
	const format = "exclude=%.80s needs a table of its own: if the profile has such classes, " +
		"build one as %q was, with --avoid %.80[1]s, and serve both"
	return nil, invalidValuef(format, strings.Join(exclude, ","), chosen.name)
}

// chooseByWord takes a word for a table's name, or else for its profile. As in OSRM, any word
// will do if there is only one table.
func chooseByWord(all []*edition, word string) (*edition, error) {
	if len(all) == 1 {
		return all[0], nil
	}
	if i := indexByName(all, word); i >= 0 {
		return all[i], nil
	}
	var fitting []*edition
	for _, e := range all {
		if e.hasRoads && (e.profile() == word || e.profile() == profileSynonyms[word]) {
			fitting = append(fitting, e)
		}
	}
	if len(fitting) == 0 {
		return nil, invalidValuef("the profile %.80q fits no table: there are %s", word, listNames(all))
	}
	// A variant of a table that avoids nothing is there for exclude, and is no rival to that table.
	rivals := slices.DeleteFunc(slices.Clone(fitting), func(variant *edition) bool {
		isOriginal := func(e *edition) bool { return len(e.avoid()) == 0 && variant.isVariantOf(e) }
		return len(variant.avoid()) > 0 && slices.ContainsFunc(fitting, isOriginal)
	})
	if len(rivals) > 1 {
		return nil, invalidValuef("the profile %.80q fits several tables: name one of %s", word, listNames(rivals))
	}
	return rivals[0], nil
}

// isVariantOf reports whether two tables of roads differ at most in what they avoid.
func (e *edition) isVariantOf(original *edition) bool {
	return e.hasRoads && e.network.IsVariantOf(original.network)
}

func invalidValuef(format string, args ...any) error {
	return &osrm.Error{Code: "InvalidValue", Message: fmt.Sprintf(format, args...)}
}

func indexByName(all []*edition, name string) int {
	return slices.IndexFunc(all, func(e *edition) bool { return e.name == name })
}

func listNames(all []*edition) string {
	names := make([]string, len(all))
	for i, e := range all {
		names[i] = e.name
	}
	return strings.Join(names, ", ")
}
