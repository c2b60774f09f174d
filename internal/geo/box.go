package geo

import (
	"maps"
	"slices"
)

// A Box is a range of latitudes and longitudes. If it spans the 180th meridian, its western
// corner has the higher longitude.
type Box struct{ SouthWest, NorthEast Point }

// appendTo appends the box to those of an index, which do not span the 180th meridian.
func (b Box) appendTo(boxes []box) []box {
	south, west := uint32(b.SouthWest.y()), uint32(b.SouthWest.x())
	north, east := uint32(b.NorthEast.y()), uint32(b.NorthEast.x())
	if west > east {
		return append(boxes, box{south, west, north, fullTurn}, box{south, 0, north, east})
	}
	return append(boxes, box{south, west, north, east})
}

// EachIn visits the stretches whose boxes overlap one. It must not change them.
func (n *Network) EachIn(b Box, visit func(*Stretch)) error {
	return n.eachNear(b.appendTo(nil), func(r *road) { visit(&r.Stretch) })
}

// eachNear visits, once and in order, the roads whose boxes overlap any of some. It may also visit
// roads that lie between the boxes.
func (n *Network) eachNear(boxes []box, visit func(*road)) error {
	wanted := boxesByPage{}
	for _, b := range boxes {
		n.index.overlapping(len(n.index)-1, 0, b, func(page int) { wanted.add(page, b) })
	}
	for _, number := range slices.Sorted(maps.Keys(wanted)) {
		p, err := n.roads.get(number)
		if err != nil {
			return err
		}
		p.index.overlapping(len(p.index)-1, 0, wanted[number], func(i int) { visit(&p.roads[i]) })
	}
	return nil
}

// boxesByPage has one box for each of some pages, around all that were added to that page.
type boxesByPage map[int]box

func (m boxesByPage) add(page int, b box) {
	if before, ok := m[page]; ok {
		b = b.union(before)
	}
	m[page] = b
}
