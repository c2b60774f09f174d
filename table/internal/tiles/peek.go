package tiles

import (
	"encoding/binary"

	"example.com/hoptable/table/internal/container"
)

// pairReader returns a reader for so many pairs. If they are a table's first and only one, as in a
// process that answers one pair, it peeks. To touch the memory of three whole pages would take longer
// than all the rest of the answer.
func (t *Table) pairReader(pairs int) reader {
	r := t.reader()
	if !t.asked.Load() {
		r.peeks = !t.asked.Swap(true) && pairs == 1
	}
	return r
}

// peek returns word i of a page, and keeps nothing.
func (t *Table) peek(a array, number, i int) (word []byte, err error) {
	words := t.pageWords(a, number)
	err = t.sections[a].Page(number, maxRefSize*words, func(plain []byte) error {
		if a == leaves {
			if len(plain) != 8*words {
				return container.ErrMalformed
			}
			word = append(word, plain[8*i:][:8]...)
			return nil
		}
		base, plain, hasBase := sumSteps(plain, i+1)
		_, plain, hasOtherBases := sumSteps(plain, words-i-1)
		pointer, _, hasPointer := sumSteps(plain, i+1)
		if !hasBase || !hasOtherBases || !hasPointer || base >= 1<<t.packing || pointer >= t.pointersOf(a) {
			return container.ErrMalformed
		}
		word = binary.LittleEndian.AppendUint64(word, t.packing.pack(ref{pointer, base}))
		return nil
	})
	return word, err
}

// sumSteps adds up n of the differences that appendRefs writes.
func sumSteps(plain []byte, n int) (sum uint64, rest []byte, ok bool) {
	for range n {
		step, size := binary.Varint(plain)
		if size <= 0 {
			return 0, nil, false
		}
		sum, plain = sum+uint64(step), plain[size:]
	}
	return sum, plain, true
}
