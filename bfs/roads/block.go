package roads

import (
	"encoding/binary"

	"example.com/hoptable/internal/geo"
)

// A blockReader passes the elements in blocks of a PBF file to a visitor. It keeps its
// first error, and reads zeros after that.
type blockReader struct {
	visitor
	strings               []string
	granularity, lat, lon int64 // in nanodegrees: a coordinate's unit, and its origin
	element               element
	err                   error
}

func (r *blockReader) read(block []byte) error {
	r.strings, r.granularity, r.lat, r.lon = r.strings[:0], 100, 0, 0
	var groups [][]byte
	for f := range fields(block, &r.err) {
		switch f.number {
		case 1:
			for s := range fields(f.data, &r.err) {
				r.strings = append(r.strings, string(s.data))
			}
		case 2:
			groups = append(groups, f.data)
		case 17:
			r.granularity = int64(f.value)
		case 19:
			r.lat = int64(f.value)
		case 20:
			r.lon = int64(f.value)
		}
	}
	for _, group := range groups {
		for f := range fields(group, &r.err) {
			switch {
			case f.number == 1 && r.node != nil:
				r.readNode(r.split(f.data))
			case f.number == 2 && r.node != nil:
				r.readDenseNodes(r.split(f.data))
			case f.number == 3 && r.way != nil:
				r.readWay(r.split(f.data))
			case f.number == 4 && r.relation != nil:
				r.readRelation(r.split(f.data))
			}
		}
	}
	return r.err
}

// A message is the fields of an element, by number.
type message [11]field

func (r *blockReader) split(data []byte) (m message) {
	for f := range fields(data, &r.err) {
		if uint(f.number) < uint(len(m)) {
			m[f.number] = f
		}
	}
	return m
}

// next takes a number from a packed field.
func (r *blockReader) next(f *field) uint64 {
	v, size := binary.Uvarint(f.data)
	if size <= 0 {
		r.fail(errDamaged)
		f.data = nil
		return 0
	}
	f.data = f.data[size:]
	return v
}

func (r *blockReader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func signed(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }

func (r *blockReader) text(i uint64) string {
	if i >= uint64(len(r.strings)) {
		r.fail(errDamaged)
		return ""
	}
	return r.strings[i]
}

// begin starts an element with the tags of its message.
func (r *blockReader) begin(id int64, m *message) *element {
	e := &r.element
	e.id, e.tags, e.nodes, e.members = id, e.tags[:0], e.nodes[:0], e.members[:0]
	for keys, values := &m[2], &m[3]; len(keys.data) > 0; {
		e.tags = append(e.tags, tag{r.text(r.next(keys)), r.text(r.next(values))})
	}
	return e
}

func (r *blockReader) emit(visit func(*element) error) {
	if r.err == nil {
		r.err = visit(&r.element)
	}
}

func (r *blockReader) emitNode(lat, lon int64) {
	var ok bool
	r.element.at, ok = geo.At(float64(r.lat+r.granularity*lat)/1e9, float64(r.lon+r.granularity*lon)/1e9)
	if !ok {
		r.fail(errPlace)
	}
	r.emit(r.node)
}

func (r *blockReader) readNode(m message) {
	r.begin(signed(m[1].value), &m)
	r.emitNode(signed(m[8].value), signed(m[9].value))
}

func (r *blockReader) readDenseNodes(m message) {
	ids, lats, lons, words := &m[1], &m[8], &m[9], &m[10]
	e := &r.element
	var id, lat, lon int64
	for len(ids.data) > 0 {
		id += signed(r.next(ids))
		lat += signed(r.next(lats))
		lon += signed(r.next(lons))
		e.id, e.tags = id, e.tags[:0]
		for len(words.data) > 0 {
			key := r.next(words)
			if key == 0 {
				break
			}
			e.tags = append(e.tags, tag{r.text(key), r.text(r.next(words))})
		}
		r.emitNode(lat, lon)
	}
}

func (r *blockReader) readWay(m message) {
	e := r.begin(int64(m[1].value), &m)
	var id int64
	for ids := &m[8]; len(ids.data) > 0; {
		id += signed(r.next(ids))
		e.nodes = append(e.nodes, id)
	}
	r.emit(r.way)
}

func (r *blockReader) readRelation(m message) {
	e := r.begin(int64(m[1].value), &m)
	var id int64
	for roles, ids, kinds := &m[8], &m[9], &m[10]; len(ids.data) > 0; {
		id += signed(r.next(ids))
		kind := [...]string{"node", "way", "relation"}[min(r.next(kinds), 2)]
		e.members = append(e.members, member{id, kind, r.text(r.next(roles))})
	}
	r.emit(r.relation)
}
