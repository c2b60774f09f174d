package space

import (
	"fmt"
	"strings"
)

// String describes the space in one line.
func (s *Space) String() string {
	if rule, ok := s.Moves.(*Rule); ok {
		return fmt.Sprintf("range %s, moves %s", rule.Variables, strings.Join(rule.Texts, ", "))
	}
	if roads := s.Roads(); roads != nil {
		return fmt.Sprintf("roads for the profile %s, %d junctions, in %s and %s",
			roads.Network.Profile, roads.Len(), s.Units.Measures[0].Name, s.Units.Measures[1].Name)
	}
	kind := "undirected graph"
	if cells, ok := s.Names.(*Cells); ok {
		kind = fmt.Sprintf("map of %d by %d cells", cells.Width, cells.Height)
	} else if s.Directed {
		kind = "directed graph"
	}
	text := fmt.Sprintf("%s, %d nodes, %d edges", kind, s.Names.Len(), s.Edges)
	if s.Moves.Outline().Weighted {
		text += ", with costs" + s.Units.Measures[0].steps()
	}
	for _, m := range s.Units.Measures[1:] {
		text += ", and " + m.Name + m.steps()
	}
	if zones := s.Zones(); zones != nil {
		text += fmt.Sprintf("; no trip passes through %d of the nodes", len(zones))
	}
	return text
}

func (m Measure) steps() string {
	if m.Decimals == 0 {
		return ""
	}
	return " in steps of 0." + strings.Repeat("0", m.Decimals-1) + "1"
}
