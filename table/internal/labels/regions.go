package labels

// The positions are cut into regionCount runs, called regions. Neighbours have positions that are
// close, so the local hubs of a place lie in a few regions, and two places whose regions
// differ have no local hub in common. That is the locality filter of transit node routing.
const regionCount = 256

// regions are a set, with a bit for each.
type regions [regionCount / 64]uint64

var allRegions = regions{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

// regionScale returns the regions for each of so many nodes, with 32 bits after the point.
func regionScale(nodes int) uint64 { return regionCount << 32 / uint64(max(nodes, 1)) }

func (v *volume) regionOf(position uint32) uint8 {
	return uint8(uint64(position) * v.regionScale >> 32)
}

func (r *regions) add(region uint8) { r[region/64] |= 1 << (region % 64) }

func (r *regions) addAll(other *regions) {
	r[0], r[1], r[2], r[3] = r[0]|other[0], r[1]|other[1], r[2]|other[2], r[3]|other[3]
}

func (r *regions) overlap(other *regions) bool {
	return r[0]&other[0]|r[1]&other[1]|r[2]&other[2]|r[3]&other[3] != 0
}
