package geo

import (
	"errors"
	"math"
	"slices"
)

// ErrForeignPlace is the error for a place that was not located on this network.
var ErrForeignPlace = errors.New("the place was not located on these roads")

// A Place is a point, and where it lands on a road. It names that road by number, so it
// keeps nothing in memory but itself.
type Place struct {
	Point, On Point
	Metres    float32 // from Point to On
	stretch   int32
	offset    offset
	network   uint16
	barred    uint8 // a bit for each side of the stretch from which the traveller does not come
	onRoad    bool  // a trip begins and ends at On, whether or not the profile counts a walk
}

// A stop is a place with its road at hand.
type stop struct {
	Place
	*road
}

// owns reports whether a place was located on this network.
func (n *Network) owns(at *Place) bool { return at.network == n.id && int(at.stretch) < n.stretches }

func (n *Network) stop(at Place) (stop, error) {
	if !n.owns(&at) {
		return stop{}, ErrForeignPlace
	}
	p, err := n.roads.get(int(at.stretch) / pageSize)
	if err != nil {
		return stop{}, err
	}
	return stop{at, &p.roads[at.stretch%pageSize]}, nil
}

// place returns that of a point with a foot on a road.
func (n *Network) place(p Point, r *road, at foot) Place {
	i := at.segment
	place := Place{Point: p, On: r.Shape[i].toward(r.Shape[i+1], at.t), stretch: r.number, network: n.id}
	switch {
	case place.On == r.end(0) && i == 0:
		place.offset = 0
	case place.On == r.end(1) && i+2 == len(r.Shape):
		place.offset = whole
	default:
		offsets := r.offsets(make([]offset, 0, 32))
		place.offset = offsets[i] + offset(at.t*float64(offsets[i+1]-offsets[i]))
	}
	place.Metres = float32(math.Sqrt(at.gap))
	if place.Metres > flat || place.On == p {
		place.Metres = float32(Distance(p, place.On))
	}
	return place
}

// from returns the place of a traveller who comes from that side of its stretch only.
func (p Place) from(side int) Place {
	p.barred = 1 << (1 - side)
	return p
}

// atJunction reports whether the traveller may use every road that ends at the place.
func (p *Place) atJunction() bool { return p.offset%whole == 0 && p.barred == 0 }

// past returns how far the place lies from one side of its stretch.
func (p *Place) past(side int) offset {
	if side == 0 {
		return p.offset
	}
	return whole - p.offset
}

// passable reports whether the traveller may come from a side, and go on to the other.
func (s *stop) passable(side int) bool { return s.open(side) && s.barred>>side&1 == 0 }

// Page returns the number of the page that has the place's road.
func (p Place) Page() int { return int(p.stretch) / pageSize }

// A Location says which road a place is on, and where.
type Location struct {
	Way      int64
	Street   Street  // empty if the network has none
	Offset   float64 // metres along the stretch, in the direction of its way
	Passable [2]bool // by side
}

// Location describes a place.
func (n *Network) Location(at Place) (Location, error) {
	s, err := n.stop(at)
	if err != nil {
		return Location{}, err
	}
	l := Location{
		Way:      s.Way,
		Offset:   Length(s.Shape) * float64(s.offset) / float64(whole),
		Passable: [2]bool{s.passable(0), s.passable(1)},
	}
	if !n.HasStreets() {
		return l, nil
	}
	street, err := n.street(s.number)
	if err != nil {
		return Location{}, err
	}
	l.Street = *street
	return l, nil
}

// StreetName returns that of a place's road. It is empty if the network has no streets.
func (n *Network) StreetName(at Place) (string, error) {
	switch {
	case !n.owns(&at):
		return "", ErrForeignPlace
	case !n.HasStreets():
		return "", nil
	}
	street, err := n.street(at.stretch)
	if err != nil {
		return "", err
	}
	return street.Name, nil
}

// Headings returns the place once for each direction in which a traveller who may not turn
// round can pass it: along its road, or along any of those that meet there. On a road
// that is closed, it returns the place as it is.
func (n *Network) Headings(at Place) (headings []Place, err error) {
	add := func(s stop, side int) {
		heading := s.from(side)
		if s.passable(side) && !slices.Contains(headings, heading) {
			headings = append(headings, heading)
		}
	}
	s, err := n.stop(at)
	switch {
	case err != nil:
		return nil, err
	case at.atJunction():
		err = n.meeting(at.On, func(r *road, side int) {
			s.road, s.stretch, s.offset = r, r.number, offset(side)*whole
			// Where turns are free, whoever arrives may leave by any road. To begin on one
			// would only add a way through a private road that the junction does not have.
			for from := range 2 {
				if n.Turns || from != side {
					add(s, from)
				}
			}
		})
	default:
		add(s, 0)
		add(s, 1)
	}
	if headings == nil {
		return []Place{at}, err
	}
	return headings, err
}
