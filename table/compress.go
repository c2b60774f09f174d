package table

import (
	"context"
	"encoding/binary"
	"sync"

	"github.com/klauspost/compress/huff0"
	"github.com/klauspost/compress/zstd"

	"example.com/hoptable/internal/pipeline"
)

// A frame is a compressed page.
type frame struct {
	array array
	data  []byte
}

// A compressor turns pages into zstd frames.
type compressor struct {
	fast, strong *zstd.Encoder
	huffman      huff0.Scratch
	plain        []byte
}

func newCompressor() pipeline.Worker[[]page, []frame] {
	c := &compressor{fast: newEncoder(zstd.SpeedFastest), strong: newEncoder(zstd.SpeedBetterCompression)}
	c.huffman.Reuse = huff0.ReusePolicyNone
	return c.compress
}

func newEncoder(level zstd.EncoderLevel) *zstd.Encoder {
	return must(zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderConcurrency(1),
		zstd.WithWindowSize(1<<18), zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true)))
}

// compress looks for matches only where they pay. In pages that hardly repeat,
// matches save little and make both writing and reading several times slower,
// so once a page has shown that, the rest of its array in this task get
// Huffman coding alone.
func (c *compressor) compress(_ context.Context, pages []page) ([]frame, error) {
	frames := make([]frame, len(pages))
	var noisy [arrays]bool
	for i, p := range pages {
		c.plain = p.appendPlain(c.plain[:0])
		data := c.withoutMatches()
		if data == nil || !noisy[p.array] {
			matched := c.withMatches()
			if noisy[p.array] = data != nil && 3*len(matched) > 2*len(data); !noisy[p.array] {
				data = matched
			}
		}
		frames[i] = frame{p.array, data}
	}
	return frames, nil
}

// withMatches tries the strong level where the fast one shows that the page
// repeats itself, since it is then cheap too and saves a good share.
func (c *compressor) withMatches() []byte {
	data := c.fast.EncodeAll(c.plain, make([]byte, 0, len(c.plain)/2))
	if len(data) < len(c.plain)/8 {
		if other := c.strong.EncodeAll(c.plain, nil); len(other) < len(data) {
			return other
		}
	}
	return data
}

// withoutMatches returns a frame of one block that is all Huffman-coded
// literals (RFC 8878, section 3.1.1), which no level of the encoder offers. It
// returns nil if the page does not suit one.
func (c *compressor) withoutMatches() []byte {
	const (
		frameMagic      = 0xfd2fb528
		frameDescriptor = 2<<6 | 1<<5 // a 4-byte content size; a single segment
		lastCompressed  = 2<<1 | 1    // block type and last-block flag
		fourStreams     = 3<<2 | 2    // literals: 18-bit sizes; Huffman with its own tree
		noSequences     = 0
		overhead        = 5 + 1 // of the block: literals header and sequence count
	)
	size := len(c.plain)
	if size < 1<<10 || size > 128<<10 {
		return nil
	}
	coded, _, err := huff0.Compress4X(c.plain, &c.huffman)
	if err != nil || len(coded)+overhead >= size {
		return nil
	}
	le := binary.LittleEndian
	b := le.AppendUint32(make([]byte, 0, len(coded)+24), frameMagic)
	b = le.AppendUint32(append(b, frameDescriptor), uint32(size))
	block := uint64(len(coded)+overhead)<<3 | lastCompressed           // 3 bytes
	literals := uint64(len(coded))<<22 | uint64(size)<<4 | fourStreams // 5 bytes
	return append(append(le.AppendUint64(b, literals<<24|block), coded...), noSequences)
}

// decoder never writes past the capacity of its destination, whatever a frame claims.
var decoder = sync.OnceValue(func() *zstd.Decoder {
	return must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true),
		zstd.WithDecoderMaxMemory(1<<20)))
})

// must is for constructors that fail only on invalid options.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
