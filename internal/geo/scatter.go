package geo

import "math/rand/v2"

// Scatter returns up to count random points beside the roads. Half lie on one.
func (n *Network) Scatter(count int, random *rand.Rand) (points []Point, err error) {
	for tries := 0; len(points) < count && tries < 2*count; tries++ {
		p, err := n.roads.get(random.IntN(n.Pages()))
		if err != nil {
			return nil, err
		}
		r := &p.roads[random.IntN(len(p.roads))]
		if r.NoStop {
			continue
		}
		shape := r.Shape
		i := random.IntN(len(shape) - 1)
		at := shape[i].toward(shape[i+1], random.Float64())
		if random.IntN(2) == 0 {
			const aside = degree / 2000
			at = pack(at.y()+random.Int64N(2*aside)-aside, at.x()+random.Int64N(2*aside)-aside)
		}
		if at.Valid() {
			points = append(points, at)
		}
	}
	return points, nil
}
