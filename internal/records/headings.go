package records

import (
	"slices"
	"strings"
)

// This file has what the names of columns mean.

// families are the words that set a source's column apart from a target's.
var families = [][2]string{
	// These could hardly be anything else.
	{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"source", "dest"},
	{"source", "destination"}, {"origin", "destination"}, {"origin", "dest"}, {"orig", "dest"},
	// These could be times, or the names of nodes.
	{"start", "end"}, {"start", "goal"}, {"start", "finish"}, {"begin", "end"}, {"init", "term"},
	{"pickup", "dropoff"}, {"parent", "child"}, {"follower", "followee"}, {"citing", "cited"},
	{"sender", "receiver"}, {"n", "k"}, {"s", "t"}, {"u", "v"},
	// These mean something only beside a noun, as in o_zone_id and gene1.
	{"o", "d"}, {"f", "t"}, {"i", "j"}, {"a", "b"}, {"1", "2"},
}

const certainFamilies, wordFamilies = 10, 23

var (
	nouns = strings.Fields("id name index symbol node vertex state position pos gene protein user person " +
		"interactor stop station zone taz no")
	coordinates = strings.Fields("lat latitude lon lng long longitude x y easting northing geom geometry wkt")
	measures    = strings.Fields("weight cost len length dist distance time date year minutes seconds " +
		"km m miles metres meters score count value rating capacity freq strength amount w hours price trips flow")
	word = Pattern(`\p{Lu}+\p{Ll}*|\p{Ll}+|\d+|\pL+`)
)

// Words returns the words of a column's name in lower case, without a remark in
// brackets: "FromNodeId (OSM)" and "fromnodeid" give from, node and id.
func Words(name string) (words []string) {
	const longest = 200
	if at := strings.IndexByte(name, '('); at > 0 {
		name = name[:at]
	}
	for _, w := range word().FindAllString(name[:min(len(name), longest)], -1) {
		words = append(words, unglue(strings.ToLower(w))...)
	}
	return words
}

// unglue parts a noun from a known word that it is joined to.
func unglue(w string) []string {
	for _, noun := range nouns {
		if rest, ok := strings.CutPrefix(w, noun); ok && (rest == "a" || rest == "b" || sideOf(rest) >= 0) {
			return []string{noun, rest}
		}
		if rest, ok := strings.CutSuffix(w, noun); ok && rest != "" {
			parts := unglue(rest)
			if slices.Contains(nouns, parts[0]) || isInFamily(parts[0]) {
				return append(parts, noun)
			}
		}
	}
	return []string{w}
}

func isInFamily(w string) bool {
	return slices.ContainsFunc(families, func(f [2]string) bool { return slices.Contains(f[:], w) })
}

// sideOf returns 0 for a word that means a source by itself, 1 for a target, or -1.
func sideOf(w string) int {
	for _, f := range families {
		if side := slices.Index(f[:], w); side >= 0 && len(w) > 1 {
			return side
		}
	}
	return -1
}

// Called returns a test for names that are one of the given ones, in any case
// and however their words are joined.
func Called(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, strings.Join(Words(name), "")) }
}

// Mentions returns a test for names that have one of the given words.
func Mentions(words ...string) func(string) bool {
	return func(name string) bool {
		return slices.ContainsFunc(Words(name), func(w string) bool { return slices.Contains(words, w) })
	}
}

// IsCoordinate knows names such as lat, from_lon and x1.
func IsCoordinate(name string) bool { return Mentions(coordinates...)(name) }

// IsNode knows names such as node, nearest_vertex and node_id, but not node_type
// or dist_to_node.
func IsNode(name string) bool {
	words := slices.DeleteFunc(Words(name), Called("id", "ids", "index", "name", "no", "number"))
	endsInNode := Called("node", "vertex", "state", "junction")(Field(words, len(words)-1))
	return endsInNode && !IsAmount(name) || Called("nodes", "states", "vertices")(name)
}

// IsID knows the names of columns that number things and measure nothing.
func IsID(name string) bool {
	return Mentions("id", "key", "index", "osmid", "gid", "fid", "objectid", "edgeid", "linkid")(name)
}

// Side returns 0 for the name of a column of sources, 1 for targets, or -1.
func Side(name string) int {
	for _, w := range Words(name) {
		if side := sideOf(strings.TrimSuffix(w, "s")); side >= 0 && !IsAmount(name) {
			return side
		}
	}
	return -1
}

// IsAmount knows the names of measures and coordinates, which are no nodes.
func IsAmount(name string) bool { return IsCoordinate(name) || Mentions(measures...)(name) }

// Ends are the columns of a source and a target.
type Ends struct {
	Source, Target int  // from 0
	Twins          bool // their names, such as geneA and geneB, say that neither comes first
	rank           int
	rival          bool // of even a certain pair, as u and v are beside from and to
}

// How surely the names of two columns mean a source and a target.
const (
	certain = iota // source and target, from_node_id and to_node_id
	likely         // start and end, source_osm and target_osm, gene1 and gene2
	faint          // a and b, team1 and team2
)

// OnlyEnds returns the source and the target among some names, if those point to one choice.
func OnlyEnds(names []string) (Ends, bool) {
	if found := findEnds(names); len(found) == 1 {
		return found[0], true
	}
	return Ends{}, false
}

// findEnds returns the pairs of names that most surely are a source and a target.
func findEnds(names []string) []Ends {
	type stem struct {
		family int
		rest   string // the name without the family's word
	}
	var found []Ends
	var sides [2][]int
	seen := [2]map[stem][]int{{}, {}}
	for column, name := range names[:min(len(names), MaxColumns)] {
		if IsAmount(name) || IsNumber(name) {
			continue
		}
		if side := Side(name); side >= 0 {
			sides[side] = append(sides[side], column)
		}
		whole := Words(name)
		for family, f := range families {
			words := partSide(whole, family)
			at := slices.IndexFunc(words, func(w string) bool { return w == f[0] || w == f[1] })
			if at < 0 {
				continue
			}
			side, rest := slices.Index(f[:], words[at]), slices.Delete(slices.Clone(words), at, at+1)
			key := stem{family, strings.Join(rest, " ")}
			for _, other := range seen[1-side][key] {
				e := Ends{Source: other, Target: column, rank: rankOf(family, rest)}
				if side == 0 {
					e.Source, e.Target = column, other
				}
				e.Twins = (f[0] == "a" || f[0] == "1") && at > 0 && !isUnnamed(rest)
				mayBeTimes := f[0] == "start" || f[0] == "begin"
				e.rival = len(rest) == 0 && family < wordFamilies && !mayBeTimes
				found = append(found, e)
			}
			seen[side][key] = append(seen[side][key], column)
		}
	}
	oneEach := len(sides[0]) == 1 && len(sides[1]) == 1
	if oneEach && !slices.ContainsFunc(found, func(e Ends) bool { return e.rank < faint }) {
		return []Ends{{Source: sides[0][0], Target: sides[1][0], rank: likely}} // as in origin,target
	}
	slices.SortStableFunc(found, func(a, b Ends) int { return a.rank - b.rank })
	return slices.DeleteFunc(slices.Clone(found), func(e Ends) bool { return e.rank > found[0].rank && !e.rival })
}

// partSide parts the word of a certain family from whatever it is joined to, as in
// fromcity. That makes to and wn of town, which does no harm without a fromwn.
func partSide(words []string, family int) []string {
	if family >= certainFamilies || Overlap(words, families[family][:]) {
		return words
	}
	for _, side := range families[family] {
		if rest, ok := strings.CutPrefix(Field(words, 0), side); ok && !IsAmount(rest) {
			return append([]string{side, rest}, words[1:]...)
		}
	}
	return words
}

// rankOf ranks two names that differ only in the words of a family.
func rankOf(family int, rest []string) int {
	plain := !slices.ContainsFunc(rest, func(w string) bool { return !slices.Contains(nouns, w) })
	switch {
	case family < certainFamilies && plain:
		return certain
	case len(families[family][0]) > 1, family < wordFamilies && plain,
		len(rest) > 0 && slices.Contains(nouns, rest[len(rest)-1]), family == len(families)-1 && isUnnamed(rest):
		return likely
	}
	return faint
}

// isUnnamed knows the stem of what programs call columns without names, such as V1.
func isUnnamed(rest []string) bool {
	return len(rest) == 1 && slices.Contains([]string{"v", "col", "column"}, rest[0])
}
