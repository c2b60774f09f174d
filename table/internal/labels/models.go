package labels

import "example.com/hoptable/internal/graph"

// nearestModels chooses the models for a page of a full table: each node's nearest neighbour
// earlier in the page, or else the node before it.
func nearestModels(graphs []*graph.Graph, first, end int) []int {
	models := make([]int, end-first)
	for v := first; v < end; v++ {
		best, least := max(v-1, first), graph.TooFar
		for _, g := range graphs {
			for id := g.First[v]; id < g.First[v+1]; id++ {
				if w := int(g.Heads[id]); first <= w && w < v && g.Weight(id) <= least {
					best, least = w, g.Weight(id)
				}
			}
		}
		models[v-first] = best - first
	}
	return models
}

// alikeModels chooses the models for a page whose labelled nodes are seldom neighbours: the
// most alike of the few labels before each.
func alikeModels[D distance](labels [][]entry[D]) []int {
	const tries = 16
	models := make([]int, len(labels))
	var earlier []int
	var own sketch[D]
	for i, label := range labels {
		if label == nil {
			continue
		}
		models[i] = i
		most := -1
		own.set(label)
		for _, k := range earlier[max(0, len(earlier)-tries):] {
			if saved := own.likeness(labels[k]); saved >= most {
				models[i], most = k, saved
			}
		}
		own.unset(label)
		earlier = append(earlier, i)
	}
	return models
}

// A sketch is a label by the low bits of its hubs, which it counts from 1. Of two hubs that share
// those bits it keeps one, which can cost a page some bytes and nothing else.
type sketch[D distance] [512]entry[D]

func (s *sketch[D]) set(label []entry[D]) {
	for _, e := range label {
		s[e.hub%uint32(len(s))] = entry[D]{e.hub + 1, e.distance}
	}
}

func (s *sketch[D]) unset(label []entry[D]) {
	for _, e := range label {
		s[e.hub%uint32(len(s))].hub = 0
	}
}

// likeness returns roughly how many bytes a model saves the label. Which hubs they share is hard
// to foresee, so its conditions are simple enough to need no branch.
func (s *sketch[D]) likeness(model []entry[D]) (saved int) {
	var lastChange D
	for _, e := range model {
		own := &s[e.hub%uint32(len(s))]
		change, gain := own.distance-e.distance, 1
		if change == lastChange {
			gain = 4
		}
		if own.hub != e.hub+1 {
			change, gain = lastChange, 0
		}
		saved, lastChange = saved+gain, change
	}
	return saved
}
