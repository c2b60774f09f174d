package roads

import (
	"encoding/binary"
	"iter"
)

// This file reads the encoding of https://protobuf.dev/programming-guides/encoding.

// The wire types.
const (
	wireVarint = iota
	wireFixed64
	wireBytes
	wireStartGroup
	wireEndGroup
	wireFixed32
)

// A field of a protocol buffer is a number or some bytes. A number has its own encoding
// as its data, so it also reads as a packed list of one.
type field struct {
	number int
	value  uint64
	data   []byte
}

// fields returns those of a message, but for the fixed-width ones and groups, which no
// map needs. A fault ends them, and is stored in err.
func fields(message []byte, err *error) iter.Seq[field] {
	return func(yield func(field) bool) {
		groups := 0 // that are open
		for len(message) > 0 && *err == nil {
			f, wire, size := firstField(message)
			switch wire {
			case wireStartGroup:
				groups++
			case wireEndGroup:
				groups--
			}
			if size == 0 || groups < 0 {
				*err = errDamaged
				return
			}
			message = message[size:]
			if groups == 0 && (wire == wireVarint || wire == wireBytes) && !yield(f) {
				return
			}
		}
		if groups > 0 {
			*err = errDamaged
		}
	}
}

// firstField returns the field that a message begins with. Its size is 0 if it is damaged.
func firstField(message []byte) (f field, wire uint64, size int) {
	key, start := binary.Uvarint(message)
	if start <= 0 || key>>3 == 0 || key>>32 != 0 {
		return f, 0, 0
	}
	f.number, wire = int(key>>3), key&7
	var length uint64
	switch wire {
	case wireVarint, wireBytes:
		value, n := binary.Uvarint(message[start:])
		if n <= 0 {
			return f, 0, 0
		}
		if wire == wireVarint {
			f.value, length = value, uint64(n)
		} else {
			start, length = start+n, value
		}
	case wireFixed64:
		length = 8
	case wireFixed32:
		length = 4
	case wireStartGroup, wireEndGroup:
	default:
		return f, 0, 0
	}
	if length > uint64(len(message)-start) {
		return f, 0, 0
	}
	size = start + int(length)
	f.data = message[start:size:size]
	return f, wire, size
}

// merge adds a later occurrence of a field. Of numbers the last counts, while the parts
// of a list or of a message are joined.
func (f *field) merge(later field) {
	if f.data != nil {
		later.data = append(f.data, later.data...) // firstField leaves no room, so this copies
	}
	*f = later
}

// signed undoes the ZigZag encoding.
func signed(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }
