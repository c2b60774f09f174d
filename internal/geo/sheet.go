package geo

import (
	"slices"
	"unsafe"
)

// A sheet is roads of one page, with what it takes to choose among them for a map.
type sheet struct {
	roads   []road
	boxes   []box
	streets []*Street // nil if the network has none
}

// noStreet is that of every road in a network without streets.
var noStreet Street

func (s *sheet) drawn(i int) Drawn {
	r, street := &s.roads[i], &noStreet
	if s.streets != nil {
		street = s.streets[i]
	}
	return Drawn{road: r, Street: street, Rank: rankOf(r, street)}
}

// wholeSheet returns all the roads of a page.
func (n *Network) wholeSheet(number int) (*sheet, error) {
	p, err := n.roads.get(number)
	if err != nil {
		return nil, err
	}
	s := &sheet{roads: p.roads, boxes: p.index[0]}
	if !n.HasStreets() {
		return s, nil
	}
	streets, err := n.streets.get(number)
	if err != nil {
		return nil, err
	}
	s.streets = *streets
	return s, nil
}

// decodeOverview keeps only the main roads of a page. Those of a whole country fit
// in a cache that its pages would pass through at every look.
func (n *Network) decodeOverview(number int, data []byte, main *sheet) (bytes int, err error) {
	var p page
	if _, err := n.decodePage(number, data, &p); err != nil {
		return 0, err
	}
	all := sheet{roads: p.roads, boxes: p.index[0]}
	if n.HasStreets() {
		if _, err := n.streets.load(number, &all.streets); err != nil {
			return 0, err
		}
	}
	const perRoad = int(unsafe.Sizeof(road{}) + unsafe.Sizeof(box{}) + unsafe.Sizeof(Street{}))
	for i, r := range all.roads {
		if drawn := all.drawn(i); drawn.Rank <= Ferry {
			r.Shape = slices.Clone(r.Shape) // so that the other shapes of the page can be freed
			main.roads = append(main.roads, r)
			main.boxes = append(main.boxes, all.boxes[i])
			main.streets = append(main.streets, drawn.Street)
			bytes += perRoad + 8*len(r.Shape)
		}
	}
	return bytes, nil
}
