package isochrone

import (
	"slices"
	"sort"

	"example.com/hoptable/internal/geo"
)

// A belt is a range of latitudes whose roads are painted on one grid. A grid's pixels are square at one
// latitude only, so sources that lie far north and south of each other need several.
type belt struct{ south, north float64 }

// beltGap is the degrees between two belts, at least. No area strays half as far from its roads, since
// that would be over five pixels of the coarsest grain. So the areas of two belts never touch.
const beltGap = 1

// belts returns those of some parts of roads, from south to north.
func belts(lists ...[]geo.Part) (all []belt) {
	for _, parts := range lists {
		for _, part := range parts {
			all = beltAround(part.Shape).mergeInto(all)
		}
	}
	return all
}

func beltAround(shape []geo.Point) belt {
	return belt{slices.Min(shape).Lat(), slices.Max(shape).Lat()} // points sort by their latitude first
}

// mergeInto adds a belt to some that are in order, and makes one of it and those that are near it.
func (b belt) mergeInto(all []belt) []belt {
	first := sort.Search(len(all), func(i int) bool { return all[i].north >= b.south-beltGap })
	end := first
	for ; end < len(all) && all[end].south <= b.north+beltGap; end++ {
		b = belt{min(b.south, all[end].south), max(b.north, all[end].north)}
	}
	return slices.Replace(all, first, end, b)
}

func (b belt) middle() float64 { return (b.south + b.north) / 2 }

// choose returns the parts that lie in the belt. It may return the list itself.
func (b belt) choose(parts []geo.Part) []geo.Part {
	// A part that a shorter limit has cut may end a rounding beyond the belt.
	isOutside := func(part geo.Part) bool {
		lat := part.Shape[0].Lat()
		return lat < b.south-beltGap/2.0 || lat > b.north+beltGap/2.0
	}
	if !slices.ContainsFunc(parts, isOutside) {
		return parts
	}
	return slices.DeleteFunc(slices.Clone(parts), isOutside)
}
