package graph

// An End is a node at which a trip may begin or end, and the weight of the path
// between that node and the place itself. A point on a two-way road has two.
type End struct {
	Node   Node
	Offset Weight
}

// Places is a list of places, each of which is any number of ends. The zero value
// is empty.
type Places struct {
	Ends []End
	Last []int32 // the ends of place i stop before Ends[Last[i]]
}

// Len returns the number of places.
func (p *Places) Len() int { return len(p.Last) }

// At returns the ends of place i.
func (p *Places) At(i int) []End {
	if i == 0 {
		return p.Ends[:p.Last[0]]
	}
	return p.Ends[p.Last[i-1]:p.Last[i]]
}

// Slice returns the places first to end-1. They share their ends with p.
func (p *Places) Slice(first, end int) *Places {
	start := int32(0)
	if first > 0 {
		start = p.Last[first-1]
	}
	part, stop := &Places{Last: make([]int32, end-first)}, start
	for i := range part.Last {
		stop = p.Last[first+i]
		part.Last[i] = stop - start
	}
	part.Ends = p.Ends[start:stop:stop]
	return part
}

// Add appends a place.
func (p *Places) Add(ends ...End) {
	p.Ends = append(p.Ends, ends...)
	p.Last = append(p.Last, int32(len(p.Ends)))
}

// Plain reports whether every place is just a node. Place i is then Ends[i].Node.
func (p *Places) Plain() bool {
	for i, last := range p.Last {
		if int(last) != i+1 || p.Ends[i].Offset != 0 {
			return false
		}
	}
	return true
}

// Nearest returns the least weight to any of the ends, given those to all nodes.
func Nearest(ends []End, weights []Weight) Weight {
	best := Unreachable
	for _, e := range ends {
		best = Least(best, Add(weights[e.Node], e.Offset))
	}
	return best
}
