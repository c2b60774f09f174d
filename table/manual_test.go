package table

// This file is a second reader, and a writer of frames, from docs/format.md alone.

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"

	"github.com/klauspost/compress/zstd"

	"example.com/hoptable/bfs"
)

var (
	le          = binary.LittleEndian
	testEncoder = must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<18)))
	testDecoder = must(zstd.NewReader(nil))
)

func crc(parts ...[]byte) uint32 {
	return crc32.Checksum(slices.Concat(parts...), crc32.MakeTable(crc32.Castagnoli))
}

func skippable(payload []byte) []byte {
	return append(le.AppendUint32([]byte("\x58\x2a\x4d\x18"), uint32(len(payload))), payload...)
}

func preamble(version uint32) []byte {
	b := skippable(le.AppendUint64([]byte("HOPTABLE"), uint64(version)))[:20]
	return le.AppendUint32(b, crc(b))
}

type fields struct{ *bytes.Buffer }

func fieldsOf(b []byte) fields { return fields{bytes.NewBuffer(b)} }
func (f fields) u() int        { return int(must(binary.ReadUvarint(f))) }
func (f fields) s() int        { return int(must(binary.ReadVarint(f))) }
func (f fields) text() string  { return string(f.Next(f.u())) }

// A skeleton is a table's content, without the sizes and checksums around it.
type skeleton struct {
	version     uint32
	head        []byte
	totals      [2]uint64
	pages       []plainPage
	moreEntries []byte
}

type plainPage struct {
	array, start, end int
	plain             []byte
	frame             []byte // if set, it is written instead
}

func (s *skeleton) page(array int) *plainPage {
	return &s.pages[slices.IndexFunc(s.pages, func(p plainPage) bool { return p.array == array })]
}

func skeletonOf(data []byte) *skeleton {
	head, dir := data[24:][:8+le.Uint32(data[28:])], data[len(data)-int(le.Uint32(data[len(data)-8:])):]
	if crc(head, dir[:len(dir)-4]) != le.Uint32(dir[len(dir)-4:]) {
		panic("the directory's checksum is not as documented")
	}
	r := fieldsOf(dir[8 : len(dir)-8])
	s := &skeleton{version: le.Uint32(data[16:]), head: slices.Clone(head[8:]), totals: [2]uint64{uint64(r.u()), uint64(r.u())}}
	for at := 24 + len(head); r.Len() > 0; {
		entry := r.u()
		frame := data[at:][:entry>>(s.version+1)]
		if crc(frame) != le.Uint32(r.Next(4)) {
			panic("a page's checksum is not as documented")
		}
		s.pages = append(s.pages, plainPage{array: entry % (2 << s.version), start: at, end: at + len(frame), plain: must(testDecoder.DecodeAll(frame, nil))})
		at += len(frame)
	}
	return s
}

// seal returns a file whose checksums are valid, whatever its content.
func (s *skeleton) seal() []byte {
	head, dir := skippable(s.head), binary.AppendUvarint(binary.AppendUvarint(nil, s.totals[0]), s.totals[1])
	data := append(preamble(s.version), head...)
	for _, p := range s.pages {
		if p.frame == nil {
			p.frame = testEncoder.EncodeAll(p.plain, nil)
		}
		dir = le.AppendUint32(binary.AppendUvarint(dir, uint64(len(p.frame)<<(s.version+1)|p.array)), crc(p.frame))
		data = append(data, p.frame...)
	}
	dir = append(dir, s.moreEntries...)
	dir = skippable(le.AppendUint64(dir, uint64(len(dir)+16)))
	le.PutUint32(dir[len(dir)-4:], crc(head, dir[:len(dir)-4]))
	return append(data, dir...)
}

// A manualTable is what the second reader makes of a file.
type manualTable struct {
	arrays   [6][]fields
	rest     fields // of the header
	labels   bool
	directed bool
	order    []int // index by position
	names    []string
	edges    map[[2]int]int
	distance func(source, target int) bfs.Distance // by position
	sources  []int
}

func readByTheManual(data []byte) *manualTable {
	s := skeletonOf(data)
	m := &manualTable{rest: fieldsOf(s.head), edges: map[[2]int]int{}}
	for _, p := range s.pages {
		m.arrays[p.array] = append(m.arrays[p.array], fieldsOf(p.plain))
	}
	r := m.rest
	if s.version == 1 {
		r.Next(3)
	} else {
		m.labels = r.u() == 1
	}
	kind := r.u()
	switch m.directed = kind == 2; {
	case kind == 0:
		r.u()
		for i := range r.u() {
			m.order = append(m.order, i)
		}
		r.text()
	case s.version == 1:
		m.readWholeGraph()
	default:
		m.readPieces()
	}
	if m.labels {
		m.readLabels()
	} else {
		r.Next(3 * int(s.version-1))
		m.readTiles()
	}
	return m
}

func (m *manualTable) addEdge(from, to, cost int) {
	if !m.directed {
		from, to = min(from, to), max(from, to)
	}
	m.edges[[2]int{from, to}] = cost
}

func (m *manualTable) readWholeGraph() {
	r := m.rest
	m.order = make([]int, r.u())
	for range m.order {
		m.names = append(m.names, r.text())
	}
	for from := range m.order {
		to := 0
		for range r.u() {
			to += r.u()
			m.addEdge(from, to, 1)
		}
	}
	for i := range m.order {
		m.order[i] = r.u()
	}
}

func (m *manualTable) readPieces() {
	r := m.rest
	n, _, costs, _, _ := r.u(), r.u(), r.u(), r.u(), r.u()
	switch r.u() {
	case 1:
		for i, first := 0, r.u(); i < n; i++ {
			m.names = append(m.names, fmt.Sprint(first+i))
		}
	case 2:
		for width, _, cell := r.u(), r.u(), 0; len(m.names) < n; {
			cell += r.u()
			for range r.u() {
				m.names, cell = append(m.names, fmt.Sprintf("%d:%d", cell%width, cell/width)), cell+1
			}
		}
	}
	for _, page := range m.arrays[4] {
		for page.Len() > 0 {
			m.names = append(m.names, page.text())
		}
	}
	m.order = make([]int, n)
	for piece, page := range m.arrays[3] {
		first, end, position := 4096*piece, min(4096*(piece+1), n), 0
		for node := first; node < end; node++ {
			position += m.arrays[5][piece].s()
			m.order[position] = node
		}
		var ends [][2]int
		for inward := 0; inward == 0 || inward == 1 && m.directed; inward++ {
			for node := first; node < end; node++ {
				pair := [2]int{node, node}
				for range page.u() {
					pair[1-inward] += page.s()
					ends = append(ends, pair)
				}
			}
		}
		for _, e := range ends {
			if m.addEdge(e[0], e[1], 1); costs > 0 {
				m.addEdge(e[0], e[1], page.u())
			}
		}
	}
}

func (m *manualTable) readTiles() {
	r, slots, position := m.rest, map[int][2]int{}, 0
	for stripe := range r.u() {
		lane := 0
		for range r.u() {
			position += r.u()
			for range r.u() {
				slots[position], m.sources = [2]int{stripe, lane}, append(m.sources, position)
				position, lane = position+1, lane+1
			}
		}
	}
	type ref struct{ base, pointer int }
	var refs [2][]ref
	for a := range refs {
		for _, page := range m.arrays[a] {
			var steps []int
			for page.Len() > 0 {
				steps = append(steps, page.s())
			}
			var at ref
			for i := range len(steps) / 2 {
				at = ref{at.base + steps[i], at.pointer + steps[len(steps)/2+i]}
				refs[a] = append(refs[a], at)
			}
		}
	}
	var leaves []byte
	for _, page := range m.arrays[2] {
		leaves = append(leaves, page.Bytes()...)
	}
	m.distance = func(source, target int) bfs.Distance {
		top := refs[0][slots[source][0]*((len(m.order)+255)/256)+target/256]
		entry := refs[1][top.pointer*256+target%256]
		size := 4 << (entry.pointer % 4)
		at := entry.pointer/4*256 + slots[source][1]*size
		cell := le.Uint64(leaves[at/64*8:]) >> (at % 64) % (1 << size)
		if bits.OnesCount64(cell) == size {
			return bfs.Unreachable
		}
		return bfs.Distance(top.base + entry.base + int(cell))
	}
}

func (m *manualTable) readLabels() {
	var labels [2][][][2]int
	for a := range labels {
		for _, page := range m.arrays[a] {
			list, hub := make([][2]int, page.u()), 0
			for i := range list {
				hub += page.u()
				list[i][0] = hub
			}
			for edits := fieldsOf(page.Next(page.u())); edits.Len() > 0; {
				var label, model [][2]int
				if back := page.u(); back > 0 {
					model = labels[a][len(labels[a])-back]
				}
				step, listed := page.u(), 0
				for edit := int(must(edits.ReadByte())); edit/32 != 7; edit = int(must(edits.ReadByte())) {
					change := map[int]int{0: step, 1: -step}[edit/32]
					if edit/32 == 3 {
						change = page.s()
					}
					for range edit%32 + 1 {
						switch edit / 32 {
						case 4:
							model = model[1:]
						case 5:
							listed += page.u()
							list[listed][1] += page.s()
							label = append(label, list[listed])
						case 6:
							label = append(label, [2]int{len(labels[a]), 0})
						default:
							label, model = append(label, [2]int{model[0][0], model[0][1] + change}), model[1:]
						}
					}
				}
				labels[a] = append(labels[a], label)
			}
		}
	}
	if !m.directed {
		labels[1] = labels[0]
	}
	for position := range m.order {
		m.sources = append(m.sources, position)
	}
	m.distance = func(source, target int) bfs.Distance {
		best := bfs.Unreachable
		for _, a := range labels[0][source] {
			for _, b := range labels[1][target] {
				if d := bfs.Distance(a[1] + b[1]); a[0] == b[0] && (best < 0 || d < best) {
					best = d
				}
			}
		}
		return best
	}
}

// rows returns those of the stored sources, by index.
func (m *manualTable) rows() map[int][]bfs.Distance {
	rows := map[int][]bfs.Distance{}
	for _, source := range m.sources {
		row := make([]bfs.Distance, len(m.order))
		for position, index := range m.order {
			row[index] = m.distance(source, position)
		}
		rows[m.order[source]] = row
	}
	return rows
}
