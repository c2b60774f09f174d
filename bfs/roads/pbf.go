package roads

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/paulmach/protoscan"
	"github.com/pierrec/lz4/v4"

	"example.com/hoptable/internal/pipeline"
)

// The format is that of https://wiki.openstreetmap.org/wiki/PBF_Format, where the
// fields' numbers come from. A file is a series of blobs, each a compressed block.
const (
	maxHeader = 64 << 10
	maxBlob   = 32 << 20
)

var errDamaged = errors.New("the file is damaged or cut short")

type blob struct {
	offset int64
	kind   string
	data   []byte
}

func (b blob) fault(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errDamaged
	}
	return fmt.Errorf("the block at byte %d: %w", b.offset, err)
}

func scanPBF(r io.Reader, v visitor) error {
	blobs := func(_ context.Context, emit func(blob) error) error {
		for offset := int64(0); ; {
			b, size, err := readBlob(r)
			b.offset = offset
			if size == 0 && errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return b.fault(err)
			}
			if err := emit(b); err != nil {
				return err
			}
			offset += size
		}
	}
	const jobs = 2 // enough to keep ahead of the one visitor
	blocks := pipeline.Map(jobs, blobs, pipeline.Shared(func(_ context.Context, b blob) (_ blob, err error) {
		b.data, err = inflate(b.data)
		if err != nil {
			return b, b.fault(err)
		}
		return b, nil
	}))
	reader := blockReader{visitor: v}
	return blocks(context.Background(), func(b blob) error {
		switch b.kind {
		case "OSMHeader":
			return checkFeatures(b.data)
		case "OSMData":
			if err := reader.read(b.data); err != nil {
				return b.fault(err)
			}
			return nil
		}
		return b.fault(errDamaged)
	})
}

// readBlob also returns how many bytes it has read.
func readBlob(r io.Reader) (b blob, size int64, err error) {
	read := func(n, most uint64) []byte {
		if err == nil && n > most {
			err = errDamaged
		}
		if err != nil {
			return nil
		}
		data := make([]byte, n)
		var got int
		got, err = io.ReadFull(r, data)
		size += int64(got)
		return data
	}
	length := read(4, 4)
	if err != nil {
		return b, size, err
	}
	var blobSize uint64
	for f := range fields(read(uint64(binary.BigEndian.Uint32(length)), maxHeader), &err) {
		switch f.number {
		case 1:
			b.kind = string(f.data)
		case 3:
			blobSize = f.value
		}
	}
	b.data = read(blobSize, maxBlob)
	return b, size, err
}

func inflate(blob []byte) (block []byte, err error) {
	var packed field
	var size uint64
	for f := range fields(blob, &err) {
		if f.number == 2 {
			size = f.value
		} else {
			packed = f
		}
	}
	if err != nil || size > maxBlob {
		return nil, errDamaged
	}
	switch packed.number {
	case 1:
		return packed.data, nil
	case 3:
		block, err = inflateZlib(packed.data, int(size))
	case 6:
		block = make([]byte, size)
		var n int
		n, err = lz4.UncompressBlock(packed.data, block)
		block = block[:max(n, 0)]
	case 7:
		var d *zstd.Decoder
		d, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBlob))
		if err == nil {
			block, err = d.DecodeAll(packed.data, make([]byte, 0, size))
		}
	default:
		return nil, errors.New("it is damaged, or compressed with none of zlib, lz4 and zstd")
	}
	if err != nil || len(block) != int(size) {
		return nil, errDamaged
	}
	return block, nil
}

func inflateZlib(data []byte, size int) ([]byte, error) {
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	block := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = block.ReadFrom(io.LimitReader(r, int64(size)+1)) // the checksum is read at the end
	return block.Bytes(), err
}

// checkFeatures refuses a header that requires what the reader cannot do.
func checkFeatures(header []byte) (err error) {
	for f := range fields(header, &err) {
		switch feature := string(f.data); {
		case f.number != 4, feature == "OsmSchema-V0.6", feature == "DenseNodes":
		case feature == "HistoricalInformation":
			return errHistory
		default:
			return fmt.Errorf("the file needs a reader that knows %q", feature)
		}
	}
	return err
}

// A field of a protocol buffer is a number or some bytes.
type field struct {
	number int
	value  uint64
	data   []byte
}

// fields returns those of a message. A fault ends them, and is stored in err.
func fields(message []byte, err *error) func(yield func(field) bool) {
	return func(yield func(field) bool) {
		m := protoscan.New(message)
		for *err == nil && m.Next() {
			f := field{number: m.FieldNumber()}
			var fault error
			switch m.WireType() {
			case protoscan.WireTypeVarint:
				f.value, fault = m.Varint64()
			case protoscan.WireTypeLengthDelimited:
				f.data, fault = m.Bytes()
			default:
				m.Skip()
			}
			if fault != nil {
				*err = errDamaged
			} else if !yield(f) {
				return
			}
		}
		if m.Err() != nil {
			*err = errDamaged
		}
	}
}
