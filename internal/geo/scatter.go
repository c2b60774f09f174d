package geo

import "math/rand/v2"

// Scatter returns up to count random points beside the roads, in random order. Half lie on one.
func (n *Network) Scatter(count int, random *rand.Rand) (points []Point, err error) {
	draws := make([]int, n.Pages()) // so that each page is decoded once
	for range count {
		draws[random.IntN(len(draws))]++
	}
	for number, wanted := range draws {
		if wanted == 0 {
			continue
		}
		p, err := n.roads.get(number)
		if err != nil {
			return nil, err
		}
		for tries := 4 * wanted; wanted > 0 && tries > 0; tries-- {
			r := &p.roads[random.IntN(len(p.roads))]
			if at := r.randomPoint(random); !r.NoStop && at.Valid() {
				points = append(points, at)
				wanted--
			}
		}
	}
	random.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	return points, nil
}

func (r *road) randomPoint(random *rand.Rand) Point {
	const aside = degree / 2000
	i := random.IntN(len(r.Shape) - 1)
	at := r.Shape[i].toward(r.Shape[i+1], random.Float64())
	if random.IntN(2) == 0 {
		return at
	}
	return pack(at.y()+random.Int64N(2*aside)-aside, at.x()+random.Int64N(2*aside)-aside)
}
