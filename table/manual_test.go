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
	sections    []string
	fields      []byte // the layout's own
	pages       []plainPage
	moreEntries []byte
}

type plainPage struct {
	section    string
	start, end int
	plain      []byte
	frame      []byte // if set, it is written instead
}

func (s *skeleton) page(section string) *plainPage {
	return &s.pages[slices.IndexFunc(s.pages, func(p plainPage) bool { return p.section == section })]
}

func skeletonOf(data []byte) *skeleton {
	head, dir := data[24:][:8+le.Uint32(data[28:])], data[len(data)-int(le.Uint32(data[len(data)-8:])):]
	if crc(head, dir[:len(dir)-4]) != le.Uint32(dir[len(dir)-4:]) {
		panic("the directory's checksum is not as documented")
	}
	r := fieldsOf(dir[8 : len(dir)-8])
	s := &skeleton{version: le.Uint32(data[16:]), head: slices.Clone(head[8:])}
	for range r.u() {
		s.sections = append(s.sections, r.text())
	}
	s.fields = []byte(r.text())
	for at := 24 + len(head); r.Len() > 0; {
		entry := r.u()
		frame := data[at:][:entry/16]
		if crc(frame) != le.Uint32(r.Next(4)) {
			panic("a page's checksum is not as documented")
		}
		s.pages = append(s.pages, plainPage{section: s.sections[entry%16], start: at, end: at + len(frame), plain: must(testDecoder.DecodeAll(frame, nil))})
		at += len(frame)
	}
	return s
}

// seal returns a file whose checksums are valid, whatever its content.
func (s *skeleton) seal() []byte {
	head, dir := skippable(s.head), []byte{byte(len(s.sections))}
	for _, text := range append(slices.Clip(s.sections), string(s.fields)) {
		dir = append(binary.AppendUvarint(dir, uint64(len(text))), text...)
	}
	data := append(preamble(s.version), head...)
	for _, p := range s.pages {
		if p.frame == nil {
			p.frame = testEncoder.EncodeAll(p.plain, nil)
		}
		dir = le.AppendUint32(binary.AppendUvarint(dir, uint64(16*len(p.frame)+slices.Index(s.sections, p.section))), crc(p.frame))
		data = append(data, p.frame...)
	}
	dir = append(dir, s.moreEntries...)
	dir = skippable(le.AppendUint64(dir, uint64(len(dir)+16)))
	le.PutUint32(dir[len(dir)-4:], crc(head, dir[:len(dir)-4]))
	return append(data, dir...)
}

// A manualTable is what the second reader makes of a file.
type manualTable struct {
	sections            map[string][]fields
	rest, fields        fields // of the header, and of the layout
	measures, alongBits int
	zones               []int
	labels              bool
	directed            bool
	order               []int // index by position
	names               []string
	edges               map[[2]int]int
	distance            func(source, target int) bfs.Distance // by position
	sources             []int
}

func readByTheManual(data []byte) *manualTable {
	s := skeletonOf(data)
	m := &manualTable{rest: fieldsOf(s.head), fields: fieldsOf(s.fields), sections: map[string][]fields{}, edges: map[[2]int]int{}}
	for _, p := range s.pages {
		m.sections[p.section] = append(m.sections[p.section], fieldsOf(p.plain))
	}
	r := m.rest
	m.labels = r.u() == 1
	if kind := r.u(); kind == 0 {
		states := 1
		for range r.u() {
			_, _ = r.text(), r.u()
			states *= r.u()
		}
		for i := range states {
			m.order = append(m.order, i)
		}
	} else {
		m.directed = kind == 2
		m.readPieces()
	}
	if m.labels {
		m.readLabels()
	} else {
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

func (m *manualTable) readPieces() {
	r := m.rest
	n, _, costs := r.u(), r.u(), r.u()
	m.measures = r.u()
	for range m.measures {
		_, _, _ = r.text(), r.u(), r.u()
	}
	m.alongBits, _ = r.u(), r.u()
	next := 0
	for range r.u() {
		next += r.u() + 1
		m.zones, m.directed = append(m.zones, next-1), true
	}
	switch r.u() {
	case 1:
		for i, first := 0, r.u(); i < n-len(m.zones); i++ {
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
	for _, page := range m.sections["name"] {
		for page.Len() > 0 {
			m.names = append(m.names, page.text())
		}
	}
	m.order = make([]int, n)
	for piece, page := range m.sections["edge"] {
		first, end, previous := 4096*piece, min(4096*(piece+1), n), 0
		for node := first; node < end; node++ {
			position := node
			if pages := m.sections["position"]; pages != nil {
				previous += pages[piece].s()
				position = previous
			}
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
	r, slots, position := m.fields, map[int][2]int{}, 0
	planes := r.u()
	r.Next(3)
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
	for a, section := range []string{"top", "block"} {
		for _, page := range m.sections[section] {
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
	for _, page := range m.sections["leaf"] {
		leaves = append(leaves, page.Bytes()...)
	}
	cell := func(source, target int) bfs.Distance {
		top := refs[0][slots[source][0]*((planes*len(m.order)+255)/256)+target/256]
		entry := refs[1][top.pointer*256+target%256]
		size := 4 << (entry.pointer % 4)
		at := entry.pointer/4*256 + slots[source][1]*size
		cell := le.Uint64(leaves[at/64*8:]) >> (at % 64) % (1 << size)
		if bits.OnesCount64(cell) == size {
			return bfs.Unreachable
		}
		return bfs.Distance(top.base + entry.base + int(cell))
	}
	m.distance = func(source, target int) bfs.Distance {
		d := cell(source, target)
		for plane := 1; plane < planes && d != bfs.Unreachable; plane++ {
			d += cell(source, plane*len(m.order)+target) << (31 * plane)
		}
		return d
	}
}

// change reads one, of two measures if there are two.
func (m *manualTable) change(f fields) int {
	if m.alongBits == 0 {
		return f.s()
	}
	first := f.s()
	return first<<m.alongBits + f.s()
}

// A manualNode has a label or upward arcs, each a position and a distance.
type manualNode struct{ label, arcs [][2]int }

// A manualVolume is the pages of some labels.
type manualVolume struct {
	sections        [2]string
	nodes, pageSize int
	partial         bool
}

func (m *manualTable) readLabelPage(page fields, nodes []manualNode, v manualVolume) []manualNode {
	list, hub := make([][2]int, page.u()), 0
	for i := range list {
		hub += page.u()
		list[i][0] = hub
	}
	edits, arcs := fieldsOf(page.Next(page.u())), fields{}
	if v.partial {
		arcs = fieldsOf(page.Next(page.u()))
	}
	for range min(v.pageSize, v.nodes-len(nodes)) {
		var node manualNode
		count := 0
		if v.partial {
			count = arcs.u()
		}
		for i, arc := 1, [2]int{len(nodes), 0}; i < count; i++ {
			arc[0] += arcs.s()
			arc[1] += m.change(arcs)
			node.arcs = append(node.arcs, arc)
		}
		if count == 0 {
			node.label = m.readLabel(page, edits, list, nodes)
		}
		nodes = append(nodes, node)
	}
	return nodes
}

func (m *manualTable) readLabel(page, edits fields, list [][2]int, before []manualNode) (label [][2]int) {
	var model [][2]int
	if back := page.u(); back > 0 {
		model = before[len(before)-back].label
	}
	step, listed := 0, 0
	if m.alongBits > 0 {
		step = m.change(page)
	} else {
		step = page.u()
	}
	for edit := int(must(edits.ReadByte())); edit/32 != 7; edit = int(must(edits.ReadByte())) {
		change := map[int]int{0: step, 1: -step}[edit/32]
		if edit/32 == 3 {
			change = m.change(page)
		}
		for range edit%32 + 1 {
			switch edit / 32 {
			case 4:
				model = model[1:]
			case 5:
				listed += page.u()
				list[listed][1] += m.change(page)
				label = append(label, list[listed])
			case 6:
				label = append(label, [2]int{len(before), 0})
			default:
				label, model = append(label, [2]int{model[0][0], model[0][1] + change}), model[1:]
			}
		}
	}
	return label
}

// hubsOf adds the hubs of a node, each farther by an offset. Those of top labels count on from n.
func hubsOf(nodes, top []manualNode, position, offset int, hubs map[int]int) map[int]int {
	add := func(hub, d int) {
		if before, ok := hubs[hub]; !ok || offset+d < before {
			hubs[hub] = offset + d
		}
	}
	add(position, 0)
	for _, e := range nodes[position].label {
		if e[0] < len(nodes) {
			add(e[0], e[1])
			continue
		}
		for _, beyond := range top[e[0]-len(nodes)].label {
			add(len(nodes)+beyond[0], e[1]+beyond[1])
		}
	}
	for _, arc := range nodes[position].arcs {
		hubsOf(nodes, top, arc[0], offset+arc[1], hubs)
	}
	return hubs
}

// readSizes reads the fields of a volume.
func (m *manualTable) readSizes(nodes int, sections ...string) manualVolume {
	v := manualVolume{sections: [2]string(sections), nodes: nodes, pageSize: 1 << m.fields.u()}
	for range len(m.sections[sections[0]]) + len(m.sections[sections[1]]) {
		m.fields.u()
	}
	return v
}

func (m *manualTable) readVolume(v manualVolume, side int) (nodes []manualNode) {
	for _, page := range m.sections[v.sections[side]] {
		nodes = m.readLabelPage(page, nodes, v)
	}
	return nodes
}

// readShortcuts returns the middle node of each shortcut, by its tail and its head.
func (m *manualTable) readShortcuts() map[[2]int]int {
	middles := map[[2]int]int{}
	for number, page := range m.sections["shortcut"] {
		for list := 0; page.Len() > 0; list++ {
			node, side := 256*number+list/2, list%2
			count, arc, middle := page.u(), [2]int{node, node}, node
			for range count / 2 {
				arc[1-side] += page.s()
				if middle += page.s(); middle != node {
					middles[arc] = middle
				}
				if count%2 == 1 && page.u() == 1 {
					m.change(page)
				}
			}
		}
	}
	return middles
}

func (m *manualTable) readLabels() {
	main, top := m.readSizes(len(m.order), "label", "reverse label"), manualVolume{}
	m.fields.u()
	if main.partial = m.fields.u() >= 2; main.partial {
		m.fields.u()
		count := m.fields.u()
		for range count {
			m.fields.u()
		}
		top = m.readSizes(count, "top label", "reverse top label")
		top.partial = true
	}
	var hubs [2][]map[int]int
	for side := range hubs {
		nodes, topNodes := m.readVolume(main, side), m.readVolume(top, side)
		for position := range nodes {
			hubs[side] = append(hubs[side], hubsOf(nodes, topNodes, position, 0, map[int]int{}))
		}
	}
	if !m.directed {
		hubs[1] = hubs[0]
	}
	for position := range m.order {
		m.sources = append(m.sources, position)
	}
	m.distance = func(source, target int) bfs.Distance {
		best := bfs.Unreachable
		for hub, out := range hubs[0][source] {
			if in, ok := hubs[1][target][hub]; ok && (best < 0 || bfs.Distance(out+in) < best) {
				best = bfs.Distance(out + in)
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
			row[index] = m.distance(source, position) >> m.alongBits
		}
		for i, zone := range m.zones {
			row[zone] = row[len(m.names)+i]
		}
		if index := m.order[source]; m.names == nil || index < len(m.names) {
			row[index] = 0
			rows[index] = row[:len(row)-len(m.zones)]
		}
	}
	return rows
}
