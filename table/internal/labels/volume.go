package labels

import (
	"math"

	"example.com/hoptable/internal/simd"
	"example.com/hoptable/internal/wire"
	"example.com/hoptable/table/internal/container"
)

// The sections of each side. A table has the main ones, and a partial table also those of its top.
var (
	mainSections = [2]string{from: "label", to: "reverse label"}
	topSections  = [2]string{from: "top label", to: "reverse top label"}
)

const maxPageBits = 10

// A volume is the labels of some nodes, numbered from 0, and how they are cut into pages.
type volume struct {
	*form
	sections    [2]string
	nodes, hubs int      // every hub is below hubs
	pageBits    int      // a page has 1<<pageBits nodes
	sizes       [2][]int // by side and page: its entries, with padding
	bytes       int64    // of all pages when they are decoded
	regionScale uint64
}

func (h *header) newVolume(sections [2]string, nodes, hubs int) *volume {
	return &volume{form: &h.form, sections: sections, nodes: nodes, hubs: hubs, regionScale: regionScale(nodes)}
}

func padded(entries int) int { return container.CeilDiv(entries, simd.LabelAlign) * simd.LabelAlign }

// pages returns the number of pages on one side.
func (v *volume) pages() int { return container.CeilDiv(v.nodes, 1<<v.pageBits) }

// span returns the nodes first to end-1 of a page.
func (v *volume) span(page int) (first, end int) {
	return page << v.pageBits, min((page+1)<<v.pageBits, v.nodes)
}

// within returns the index of a node in its page.
func (v *volume) within(node int32) int { return int(node) & (1<<v.pageBits - 1) }

// localHubs returns how many hubs of a local label come before its access nodes.
func (v *volume) localHubs(hubs []uint32) int {
	n := len(hubs)
	for n > 0 && int(hubs[n-1]) >= v.nodes {
		n--
	}
	return n
}

// decodesWide reports whether a decoded page has distances of 64 bits. In a partial table
// they always have, so that one search serves all.
func (v *volume) decodesWide() bool { return v.wide || v.partial }

// words returns how many 32-bit words a decoded page takes.
func (v *volume) words(s side, page int) int {
	perEntry := 2
	if v.decodesWide() {
		perEntry = 3
	}
	return perEntry*v.sizes[s][page] + padded(1<<v.pageBits+1)
}

// addUp sets bytes, once the sizes are known.
func (v *volume) addUp() {
	for s, sizes := range v.sizes {
		for page := range sizes {
			v.bytes += 4 * int64(v.words(side(s), page))
		}
	}
}

func (v *volume) appendSizes(b []byte) []byte {
	b = wire.AppendNumber(b, v.pageBits)
	for _, sizes := range v.sizes {
		for _, size := range sizes {
			b = wire.AppendNumber(b, size/simd.LabelAlign)
		}
	}
	return b
}

func (v *volume) readSizes(c *wire.Cursor, sides []side) {
	v.pageBits = c.UpTo(maxPageBits)
	most := min(int64(padded(v.nodes))<<v.pageBits, math.MaxInt32/64) / simd.LabelAlign
	for _, s := range sides {
		v.sizes[s] = make([]int, min(v.pages(), len(c.Rest)))
		for i := range v.sizes[s] {
			v.sizes[s][i] = c.UpTo(int(most)) * simd.LabelAlign
		}
		c.Require(len(v.sizes[s]) == v.pages())
	}
}
