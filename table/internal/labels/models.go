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
	for i, label := range labels {
		if label == nil {
			continue
		}
		models[i] = i
		most := -1
		for _, k := range earlier[max(0, len(earlier)-tries):] {
			if saved := likeness(label, labels[k]); saved >= most {
				models[i], most = k, saved
			}
		}
		earlier = append(earlier, i)
	}
	return models
}

// likeness returns roughly how many bytes a model saves a label.
func likeness[D distance](label, model []entry[D]) (saved int) {
	var lastChange D
	for _, x := range label {
		for len(model) > 0 && model[0].hub < x.hub {
			model = model[1:]
		}
		if len(model) == 0 || model[0].hub != x.hub {
			continue
		}
		change := x.distance - model[0].distance
		saved++
		if change == lastChange {
			saved += 3
		}
		lastChange = change
	}
	return saved
}
