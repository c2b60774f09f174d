package container

import (
	"encoding/binary"
	"sync"

	"github.com/klauspost/compress/huff0"
	"github.com/klauspost/compress/zstd"
)

// A Frame is a compressed page.
type Frame struct {
	Section string
	Data    []byte
}

// A Compressor turns pages into zstd frames, by several methods that trade time for
// size. It is not safe for concurrent use.
type Compressor struct {
	fast, medium, strong *zstd.Encoder
	huffman              huff0.Scratch
}

// NewCompressor returns a Compressor.
func NewCompressor() *Compressor {
	c := &Compressor{
		fast:   newEncoder(zstd.SpeedFastest),
		medium: newEncoder(zstd.SpeedDefault),
		strong: newEncoder(zstd.SpeedBetterCompression),
	}
	c.huffman.Reuse = huff0.ReusePolicyNone
	return c
}

func newEncoder(level zstd.EncoderLevel) *zstd.Encoder {
	return must(zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderConcurrency(1),
		zstd.WithWindowSize(1<<18), zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true)))
}

// Strong compresses well.
func (c *Compressor) Strong(plain []byte) []byte { return c.strong.EncodeAll(plain, nil) }

// Medium takes half the time, and does nearly as well where little repeats.
func (c *Compressor) Medium(plain []byte) []byte { return c.medium.EncodeAll(plain, nil) }

// Fast takes a fraction of the time, and none of the 4 MiB that Strong must set up.
func (c *Compressor) Fast(plain []byte) []byte {
	return c.fast.EncodeAll(plain, make([]byte, 0, len(plain)/2))
}

// No level of the encoder leaves out matches or entropy coding, so these frames
// of one block are put together here, after RFC 8878, section 3.1.1. With
// EncodeAll alone a social graph's table is a fifth smaller, but takes a fifth
// longer to build and a third longer to ask.
const (
	rawBlock        = 0
	compressedBlock = 2

	maxBlock = 128 << 10
)

// MinHuffman is the size of page below which reading a code table is most of the work.
const MinHuffman = 1 << 10

// Raw returns a frame that does not compress a page of fewer than MinHuffman bytes.
func Raw(plain []byte) []byte {
	return append(appendFrameHead(nil, len(plain), rawBlock, len(plain)), plain...)
}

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

// WithoutMatches returns a frame that is all Huffman-coded literals, or nil if
// the page does not suit one.
func (c *Compressor) WithoutMatches(plain []byte) []byte {
	const (
		fourStreams  = 3<<2 | 2 // literals with 18-bit sizes and a code table of their own
		literalsHead = 5
		noSequences  = 0
	)
	size := len(plain)
	if size < MinHuffman || size > maxBlock {
		return nil
	}
	coded, _, err := huff0.Compress4X(plain, &c.huffman)
	blockSize := literalsHead + len(coded) + 1
	if err != nil || blockSize >= size {
		return nil
	}
	b := appendFrameHead(make([]byte, 0, blockSize+16), size, compressedBlock, blockSize)
	b = appendLow(b, uint64(len(coded))<<22|uint64(size)<<4|fourStreams, literalsHead)
	return append(append(b, coded...), noSequences)
}

// maxWindow is the most that a frame may ask a reader to keep.
const maxWindow = 1 << 20

// decoders never write past the capacity of a destination, whatever a frame claims.
// One for all processors would take its parts in turn, and touch the memory of each.
var decoders = sync.Pool{New: func() any {
	return must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(1),
		zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxWindow(maxWindow)))
}}

// decompress returns up to limit bytes, in a buffer that it grows as needed. A
// frame that does not give its size may hold one window.
func decompress(frame []byte, buffer *[]byte, limit int) ([]byte, error) {
	const margin = 32 // lets the decoder copy in whole vectors
	var h zstd.Header
	if err := h.Decode(frame); err != nil {
		return nil, err
	}
	size := min(limit, maxWindow)
	if h.HasFCS {
		most := uint64(len(frame)) * maxBlock / 4 // a block takes 4 bytes or more
		size = int(min(h.FrameContentSize, uint64(limit), most))
	}
	if cap(*buffer)-margin < size {
		// Once is enough for most pages, and what is never touched costs nothing.
		*buffer = make([]byte, 0, uint(max(size, maxBlock))+margin)
	}
	decoder := decoders.Get().(*zstd.Decoder)
	defer decoders.Put(decoder)
	plain, err := decoder.DecodeAll(frame, (*buffer)[:0:uint(size)+margin])
	if err == nil && len(plain) > size {
		return nil, ErrMalformed
	}
	return plain, err
}

// must is for constructors that fail only on invalid options.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
