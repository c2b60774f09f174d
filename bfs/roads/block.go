package roads

import (
	"encoding/binary"
	"time"

	"example.com/hoptable/internal/geo"
)

// contents says which kinds of element a block has.
type contents struct{ nodes, ways, relations bool }

func (c contents) interest(v visitor) bool {
	return c.nodes && v.node != nil || c.ways && v.way != nil || c.relations && v.relation != nil
}

// A blockReader passes the elements in blocks of a PBF file to a visitor. It keeps its
// first error, and reads zeros after that.
type blockReader struct {
	visitor
	file                  *mapFile
	strings               []string
	granularity, lat, lon int64 // in nanodegrees: a coordinate's unit, and its origin
	dateGranularity       int64 // in milliseconds
	element               element
	err                   error
}

func (r *blockReader) read(block []byte) (contents, error) {
	r.strings = r.strings[:0]
	r.granularity, r.lat, r.lon, r.dateGranularity = 100, 0, 0, 1000
	var groups [][]byte
	for f := range fields(block, &r.err) {
		switch f.number {
		case 1:
			r.readStrings(f.data)
		case 2:
			groups = append(groups, f.data)
		case 17:
			r.granularity = int64(f.value)
		case 18:
			r.dateGranularity = int64(f.value)
		case 19:
			r.lat = int64(f.value)
		case 20:
			r.lon = int64(f.value)
		}
	}
	var found contents
	for _, group := range groups {
		r.readGroup(group, &found)
	}
	return found, r.err
}

func (r *blockReader) readStrings(table []byte) {
	for f := range fields(table, &r.err) {
		if f.number == 1 {
			r.strings = append(r.strings, string(f.data))
		}
	}
}

func (r *blockReader) readGroup(group []byte, found *contents) {
	var dense field
	for f := range fields(group, &r.err) {
		found.nodes = found.nodes || f.number <= 2
		found.ways = found.ways || f.number == 3
		found.relations = found.relations || f.number == 4
		switch {
		case f.number == 1 && r.node != nil:
			r.readNode(r.split(f.data))
		case f.number == 2 && r.node != nil:
			dense.merge(f)
		case f.number == 3 && r.way != nil:
			r.readWay(r.split(f.data))
		case f.number == 4 && r.relation != nil:
			r.readRelation(r.split(f.data))
		}
	}
	r.readDenseNodes(r.split(dense.data))
}

// A message is the fields of an element, by number.
type message [11]field

func (r *blockReader) split(data []byte) (m message) {
	for f := range fields(data, &r.err) {
		if f.number < len(m) {
			m[f.number].merge(f)
		}
	}
	return m
}

// next takes a number from a list.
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

// finish fails if lists that go together were not all used up.
func (r *blockReader) finish(lists ...*field) {
	for _, f := range lists {
		if len(f.data) > 0 {
			r.fail(errDamaged)
		}
	}
}

func (r *blockReader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *blockReader) text(i uint64) string {
	if i >= uint64(len(r.strings)) {
		r.fail(errDamaged)
		return ""
	}
	return r.strings[i]
}

func (r *blockReader) point(lat, lon int64) geo.Point {
	p, ok := geo.At(float64(r.lat+r.granularity*lat)/1e9, float64(r.lon+r.granularity*lon)/1e9)
	if !ok {
		return missing
	}
	return p
}

// begin starts an element with the tags of its message. It returns nil for one that was deleted.
func (r *blockReader) begin(kind string, id int64, m *message) *element {
	for f := range fields(m[4].data, &r.err) {
		switch {
		case f.number == 2 && kind == "way":
			r.file.noteEdit(time.UnixMilli(int64(f.value) * r.dateGranularity))
		case f.number == 6 && f.value == 0:
			return nil
		}
	}
	e := &r.element
	e.reset(kind, id)
	keys, values := &m[2], &m[3]
	for len(keys.data) > 0 {
		e.tags = append(e.tags, tag{r.text(r.next(keys)), r.text(r.next(values))})
	}
	r.finish(values)
	return e
}

func (r *blockReader) emit(visit func(*element) error) {
	if r.err == nil {
		r.err = visit(&r.element)
	}
}

func (r *blockReader) emitNode(lat, lon int64) {
	if r.element.at = r.point(lat, lon); r.element.at == missing {
		r.fail(errPlace)
	}
	r.emit(r.node)
}

func (r *blockReader) readNode(m message) {
	if r.begin("node", signed(m[1].value), &m) != nil {
		r.emitNode(signed(m[8].value), signed(m[9].value))
	}
}

func (r *blockReader) readDenseNodes(m message) {
	ids, lats, lons, words := &m[1], &m[8], &m[9], &m[10]
	visible := r.split(m[5].data)[6]
	e := &r.element
	var id, lat, lon int64
	for len(ids.data) > 0 {
		id += signed(r.next(ids))
		lat += signed(r.next(lats))
		lon += signed(r.next(lons))
		e.kind, e.id, e.tags = "node", id, e.tags[:0]
		for len(words.data) > 0 {
			key := r.next(words)
			if key == 0 {
				break
			}
			e.tags = append(e.tags, tag{r.text(key), r.text(r.next(words))})
		}
		if len(visible.data) == 0 || r.next(&visible) != 0 {
			r.emitNode(lat, lon)
		}
	}
	r.finish(lats, lons)
}

func (r *blockReader) readWay(m message) {
	e := r.begin("way", int64(m[1].value), &m)
	if e == nil {
		return
	}
	ids, lats, lons := &m[8], &m[9], &m[10]
	located := len(lats.data) > 0
	var id, lat, lon int64
	for len(ids.data) > 0 {
		id += signed(r.next(ids))
		e.nodes = append(e.nodes, id)
		if located {
			lat += signed(r.next(lats))
			lon += signed(r.next(lons))
			e.points = append(e.points, r.point(lat, lon))
		}
	}
	r.finish(lats, lons)
	r.emit(r.way)
}

func (r *blockReader) readRelation(m message) {
	e := r.begin("relation", int64(m[1].value), &m)
	if e == nil {
		return
	}
	roles, ids, kinds := &m[8], &m[9], &m[10]
	var id int64
	for len(ids.data) > 0 {
		id += signed(r.next(ids))
		kind := [...]string{"node", "way", "relation"}[min(r.next(kinds), 2)]
		e.members = append(e.members, member{id, kind, r.text(r.next(roles))})
	}
	r.finish(roles, kinds)
	r.emit(r.relation)
}
