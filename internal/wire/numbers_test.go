package wire

import (
	"encoding/binary"
	"testing"

	"pgregory.net/rapid"
)

func TestNumbersReadWhatTheStandardLibraryWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.Int64()).Draw(t, "values")
		var data []byte
		for _, v := range values {
			data = binary.AppendUvarint(binary.AppendVarint(data, v), uint64(v))
		}
		n := Unpack(data)
		for _, want := range values {
			if signed, unsigned := n.Signed(), n.Unsigned(); signed != want || unsigned != uint64(want) {
				t.Fatalf("got %d and %d, want %d", signed, unsigned, want)
			}
		}
		if !n.Close() {
			t.Fatal("a fault, though all was read")
		}
	})
}

func TestNumbersNoteFaults(t *testing.T) {
	for name, c := range map[string]struct {
		data []byte
		read func(*Numbers) int64
		want int64
	}{
		"one is left":     {[]byte{4, 1}, (*Numbers).Signed, 2},
		"none is left":    {nil, (*Numbers).Signed, 0},
		"cut short":       {[]byte{4, 0x81}, (*Numbers).Signed, 2},
		"above the limit": {[]byte{4}, func(n *Numbers) int64 { return int64(n.UpTo(3)) }, 0},
		"below the least": {[]byte{4}, func(n *Numbers) int64 { return n.Between(3, 9) }, 3},
	} {
		n := Unpack(c.data)
		if got := c.read(n); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
		if n.Close() {
			t.Errorf("%s: no fault", name)
		}
	}
}
