package labels

import (
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// A top is a node with a label that a climb came to, and the slack that it had then.
type top struct {
	position uint32
	left     slack
}

// climb follows the ways from some ends, whose nodes are positions, as far as the nodes
// that have labels. It leaves in f all that it reached.
//
// It takes the nodes as they come, and again if it finds a shorter way to one. A climb
// has a few dozen steps, so that is quicker than to keep them in order.
func climb[D distance](m *merger, f *found, s side, ends []graph.End) error {
	f.clear(m.outline.Nodes)
	for _, e := range ends {
		if left := slackOf(e.Offset); left > f.slacks[e.Node] {
			f.slacks[e.Node] = left
			f.hubs, f.arrivals = append(f.hubs, uint32(e.Node)), append(f.arrivals, left)
		}
	}
	for done := 0; done < len(f.hubs); { // the list grows meanwhile
		v, left := f.hubs[done], f.arrivals[done]
		done++
		if left != f.slacks[v] { // a shorter way came later
			continue
		}
		hubs, distances, ways, err := entriesAt[D](m, s, v)
		switch {
		case err != nil:
			return err
		case ways:
			follow(f, hubs, distances, left)
		default:
			f.tops = append(f.tops, top{v, left})
			simd.Warm([]simd.Label[D]{{Hubs: hubs, Distances: distances}})
		}
	}
	return nil
}

// follow adds to f the nodes to which some ways are the shortest so far. Which those
// are is hard to foresee, so the loop does not branch on it.
func follow[D distance](f *found, heads []uint32, distances []D, left slack) {
	n, most := len(f.hubs), len(f.hubs)+len(heads)
	hubs, arrivals := slices.Grow(f.hubs, len(heads))[:most], slices.Grow(f.arrivals, len(heads))[:most]
	for i, v := range heads {
		there, before := left-slack(distances[i]), f.slacks[v]
		f.slacks[v] = max(there, before)
		hubs[n], arrivals[n] = v, there
		n += int(uint64(before-there) >> 63) // 1 if it is shorter
	}
	f.hubs, f.arrivals = hubs[:n], arrivals[:n]
}

// entriesAt returns the label of a node without its padding, or else its ways. They are
// valid until the next call. Two slices stay in registers, which a simd.Label would not.
func entriesAt[D distance](m *merger, s side, position uint32) (hubs []uint32, distances []D, ways bool, err error) {
	p, err := m.hold(s, int32(position))
	if err != nil {
		return nil, nil, false, err
	}
	i := m.within(int32(position))
	start, end := p.starts[i]&^hasWays, p.starts[i+1]&^hasWays
	for !m.partial && p.words[end-1] == simd.NoHub {
		end--
	}
	return p.words[start:end], distancesOf[D](p)[start:end], p.starts[i]&hasWays != 0, nil
}
