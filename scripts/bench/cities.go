//go:build unix

package main

import (
	"encoding/binary"
	"slices"
)

const cityJunctions = 12_800

// cities makes maps of n by n cities. Each is a crooked grid of streets with gaps, of which
// every eighth is a main road and a third of the rest are one-way. Main roads join the cities.
func cities(n int) func(junctions int) []byte {
	return func(junctions int) []byte {
		const block = 9_000 // in 10⁻⁷ degrees, which is 100 m
		random, size := newRandom(), side(junctions)
		width := n * size
		var m osmWriter
		for i := range width * width {
			m.node(int64(i/width*block+random.IntN(block/2)), int64(i%width*block+random.IntN(block/2)))
		}
		for line := range 2 * width {
			number, step := line/2, []int64{1, int64(width)}[line%2]
			oneway := []string{"yes", "no", "no", "-1", "no", "no"}[number%6]
			tags := []string{"highway", "residential", "oneway", oneway}
			if number%8 == 4 {
				tags = []string{"highway", []string{"secondary", "primary", "tertiary", "trunk"}[number/8%4]}
			}
			var way []int64
			for i := range width {
				way = append(way, 1+int64(number)*(1+int64(width)-step)+int64(i)*step)
				gap := number%8 != 4 && random.IntN(4) == 0
				border := (i+1)%size == 0 && number%16 != 4
				if gap || border || i == width-1 {
					m.way(way, tags)
					way = nil
				}
			}
		}
		return m.finish()
	}
}

// perfectGrid makes a square of straight streets that are all alike, and so has no hierarchy.
func perfectGrid(junctions int) []byte {
	const block = 9_000
	var m osmWriter
	size := int64(side(junctions))
	for i := range size * size {
		m.node(i/size*block, i%size*block)
	}
	for line := range size {
		var row, column []int64
		for i := range size {
			row, column = append(row, 1+line*size+i), append(column, 1+i*size+line)
		}
		m.way(row, []string{"highway", "residential"})
		m.way(column, []string{"highway", "residential"})
	}
	return m.finish()
}

// An osmWriter writes as much of OpenStreetMap's PBF as the benchmark needs: all nodes, numbered
// from 1, and then all ways, without compression.
type osmWriter struct {
	file       []byte
	nodes      int64
	ways       uint64
	lats, lons []int64  // of the open block
	group      []byte   // its ways
	strings    []string // their tags
}

func field(b []byte, number int, value []byte) []byte {
	b = binary.AppendUvarint(b, uint64(number<<3|2))
	return append(binary.AppendUvarint(b, uint64(len(value))), value...)
}

func differences(values []int64) (b []byte) {
	last := int64(0)
	for _, v := range values {
		b, last = binary.AppendVarint(b, v-last), v
	}
	return b
}

func (m *osmWriter) blob(kind string, content []byte) {
	blob := field(nil, 1, content)
	header := binary.AppendUvarint(append(field(nil, 1, []byte(kind)), 3<<3), uint64(len(blob)))
	m.file = append(append(binary.BigEndian.AppendUint32(m.file, uint32(len(header))), header...), blob...)
}

func (m *osmWriter) node(lat, lon int64) {
	m.nodes++
	m.lats, m.lons = append(m.lats, lat), append(m.lons, lon)
	if len(m.lats) == 8000 {
		m.flush()
	}
}

func (m *osmWriter) way(nodes []int64, tags []string) {
	if len(nodes) < 2 {
		return
	}
	if len(m.lats) > 0 || len(m.group) > 1<<18 {
		m.flush()
	}
	var lists [2][]byte // keys and values
	for i, text := range tags {
		if !slices.Contains(m.strings, text) {
			m.strings = append(m.strings, text)
		}
		lists[i%2] = append(lists[i%2], byte(1+slices.Index(m.strings, text)))
	}
	m.ways++
	way := field(field(binary.AppendUvarint([]byte{1 << 3}, m.ways), 2, lists[0]), 3, lists[1])
	m.group = field(m.group, 3, field(way, 8, differences(nodes)))
}

// flush writes the open block.
func (m *osmWriter) flush() {
	if m.file == nil {
		m.blob("OSMHeader", field(field(nil, 4, []byte("OsmSchema-V0.6")), 4, []byte("DenseNodes")))
	}
	if len(m.lats) > 0 {
		ids := make([]int64, len(m.lats))
		for i := range ids {
			ids[i] = m.nodes - int64(len(ids)-1-i)
		}
		dense := field(nil, 1, differences(ids))
		dense = field(dense, 8, differences(m.lats))
		dense = field(dense, 9, differences(m.lons))
		m.group = field(nil, 2, dense)
	}
	table := field(nil, 1, nil)
	for _, text := range m.strings {
		table = field(table, 1, []byte(text))
	}
	m.blob("OSMData", field(field(nil, 1, table), 2, m.group))
	m.lats, m.lons, m.group = nil, nil, nil
}

func (m *osmWriter) finish() []byte {
	m.flush()
	return m.file
}
