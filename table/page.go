package table

import (
	"encoding/binary"
	"errors"
)

// A page is a piece of one array, as little-endian words.
type page struct {
	array array
	data  []byte
}

func refAt(data []byte, i int) ref { return ref(binary.LittleEndian.Uint64(data[8*i:])) }

// maxPlainSize bounds the bytes that a page of n words decompresses to. A ref
// takes at most 4 bytes for its base and 6 for its pointer.
func maxPlainSize(n int) int { return 10 * n }

// appendPlain appends the bytes that are compressed. Leaves go as they are.
// Refs go as differences, first of all bases and then of all pointers, which
// turns the slopes of a distance matrix into runs of one byte.
func (p page) appendPlain(b []byte) []byte {
	if p.array == leaves {
		return append(b, p.data...)
	}
	for _, field := range []func(ref) uint64{ref.base, ref.pointer} {
		previous := uint64(0)
		for i := range len(p.data) / 8 {
			v := field(refAt(p.data, i))
			b, previous = binary.AppendVarint(b, int64(v-previous)), v
		}
	}
	return b
}

var errPlain = errors.New("its content is malformed")

// readRefs is the inverse of appendPlain for a page of refs. Every pointer must
// be below end.
func (p page) readRefs(plain []byte, end uint64) error {
	clear(p.data)
	plain, ok := readField(p.data, plain, 0, 1<<baseBits)
	if ok {
		plain, ok = readField(p.data, plain, baseBits, min(end, maxPointer+1))
	}
	if !ok || len(plain) > 0 {
		return errPlain
	}
	return nil
}

// readField adds one field, below end, to every word of data.
func readField(data, plain []byte, shift uint8, end uint64) (rest []byte, ok bool) {
	v, at := uint64(0), 0
	for i := 0; i+8 <= len(data); i += 8 {
		if at >= len(plain) {
			return nil, false
		}
		zigzag, n := uint64(plain[at]), 1
		if zigzag >= 0x80 { // rare
			zigzag, n = binary.Uvarint(plain[at:])
		}
		if v += zigzag>>1 ^ -(zigzag & 1); n <= 0 || v >= end {
			return nil, false
		}
		word := data[i : i+8]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|v<<(shift%64))
		at += n
	}
	return plain[at:], true
}

// decode fills the page from its zstd frame, given the length of each array.
func (p page) decode(frame []byte, words lengths, scratch *[]byte) error {
	if p.array == leaves {
		plain, err := decoder().DecodeAll(frame, p.data[:0:len(p.data)])
		if err == nil && len(plain) != len(p.data) {
			return errPlain
		}
		if err == nil && &plain[0] != &p.data[0] { // the decoder is free to move its output
			copy(p.data, plain)
		}
		return err
	}
	if limit := maxPlainSize(len(p.data) / 8); cap(*scratch) < limit {
		*scratch = make([]byte, 0, limit)
	}
	plain, err := decoder().DecodeAll(frame, *scratch)
	if err != nil {
		return err
	}
	if p.array == tops {
		return p.readRefs(plain, words[blocks]/blockWords)
	}
	return p.readRefs(plain, words[leaves]/leafAlign<<2)
}
