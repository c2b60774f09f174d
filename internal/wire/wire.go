// Package wire reads and writes the fields that a table is made of: varints, and text
// that follows its length.
package wire

import (
	"encoding/binary"
	"math"
)

// A Cursor reads the fields of a header, a directory or a page. Every read
// checks its bounds; after one fails, all return zero and Bad stays set.
type Cursor struct {
	Rest []byte
	Bad  bool
}

// Require fails unless ok.
func (c *Cursor) Require(ok bool) {
	if !ok {
		c.Rest, c.Bad = nil, true
	}
}

// Done reports whether all was read, and nothing failed.
func (c *Cursor) Done() bool { return !c.Bad && len(c.Rest) == 0 }

// Number reads an unsigned varint that may be at most limit.
func (c *Cursor) Number(limit uint64) uint64 {
	if len(c.Rest) > 0 && uint64(c.Rest[0]) <= min(limit, 0x7f) { // nearly always
		v := c.Rest[0]
		c.Rest = c.Rest[1:]
		return uint64(v)
	}
	v, n := binary.Uvarint(c.Rest)
	if c.Require(n > 0 && v <= limit); c.Bad {
		return 0
	}
	c.Rest = c.Rest[n:]
	return v
}

// UpTo is Number for a small limit, which nothing meets if it is negative.
func (c *Cursor) UpTo(limit int) int {
	c.Require(limit >= 0)
	return int(c.Number(uint64(limit)))
}

// Between reads a signed varint that must be from least to most. After a fault it returns
// least, so that what is worked out from it stays in bounds.
func (c *Cursor) Between(least, most int64) int64 {
	zigzag := c.Number(math.MaxUint64)
	v := int64(zigzag>>1 ^ -(zigzag & 1))
	if c.Require(least <= v && v <= most); c.Bad {
		return least
	}
	return v
}

// Count reads how many items follow. Each takes a byte or more, so the result
// is safe to allocate for.
func (c *Cursor) Count() int { return c.UpTo(len(c.Rest)) }

// Bytes returns the next n bytes, which the caller has bounded.
func (c *Cursor) Bytes(n int) []byte {
	if c.Require(n <= len(c.Rest)); c.Bad {
		return make([]byte, n)
	}
	b := c.Rest[:n]
	c.Rest = c.Rest[n:]
	return b
}

// Text reads a length, and that many bytes.
func (c *Cursor) Text() string { return string(c.Bytes(c.Count())) }

// AppendNumber appends what [Cursor.Number] reads.
func AppendNumber(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

// AppendStep appends what [Numbers.Step] reads.
func AppendStep(b []byte, from, to int) []byte { return binary.AppendVarint(b, int64(to-from)) }

// AppendText appends what [Cursor.Text] reads.
func AppendText(b []byte, s string) []byte { return append(AppendNumber(b, len(s)), s...) }
