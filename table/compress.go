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

// compress spends effort only where it pays. In pages that hardly repeat,
// matches save little and make both writing and reading several times slower.
// Once a page has shown that, the rest of its array in this task get Huffman
// coding alone, and the tiny pages of refs among such leaves get none.
func (c *compressor) compress(_ context.Context, pages []page) ([]frame, error) {
	frames := make([]frame, len(pages))
	var noisy [arrays]bool
	for i, p := range pages {
		c.plain = p.appendPlain(c.plain[:0])
		data := c.withoutMatches()
		if noisy[leaves] && len(c.plain) < minHuffman {
			data = append(appendFrameHead(nil, len(c.plain), rawBlock, len(c.plain)), c.plain...)
		} else if data == nil || !noisy[p.array] {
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

// No level of the encoder leaves out matches or entropy coding, so these frames
// of one block are put together here, after RFC 8878, section 3.1.1.
const (
	rawBlock        = 0
	compressedBlock = 2

	minHuffman = 1 << 10 // bytes; for fewer, reading the code table is most of the work
	maxBlock   = 128 << 10
)

func appendFrameHead(b []byte, contentSize, blockType, blockSize int) []byte {
	const (
		magic      = 0xfd2fb528
		descriptor = 2<<6 | 1<<5 // a 4-byte content size; a single segment
		lastBlock  = 1
	)
	b = binary.LittleEndian.AppendUint32(b, magic)
	b = binary.LittleEndian.AppendUint32(append(b, descriptor), uint32(contentSize))
	return appendLow(b, uint64(blockSize<<3|blockType<<1|lastBlock), 3)
}

// appendLow appends the n low bytes of v.
func appendLow(b []byte, v uint64, n int) []byte {
	return binary.LittleEndian.AppendUint64(b, v)[:len(b)+n]
}

// withoutMatches returns a frame that is all Huffman-coded literals, or nil if
// the page does not suit one.
func (c *compressor) withoutMatches() []byte {
	const (
		fourStreams  = 3<<2 | 2 // literals with 18-bit sizes and a code table of their own
		literalsHead = 5
		noSequences  = 0
	)
	size := len(c.plain)
	if size < minHuffman || size > maxBlock {
		return nil
	}
	coded, _, err := huff0.Compress4X(c.plain, &c.huffman)
	blockSize := literalsHead + len(coded) + 1
	if err != nil || blockSize >= size {
		return nil
	}
	b := appendFrameHead(make([]byte, 0, blockSize+16), size, compressedBlock, blockSize)
	b = appendLow(b, uint64(len(coded))<<22|uint64(size)<<4|fourStreams, literalsHead)
	return append(append(b, coded...), noSequences)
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
