package roads

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"example.com/hoptable/internal/pipeline"
)

// The format is that of https://wiki.openstreetmap.org/wiki/PBF_Format, where the
// fields' numbers come from. A file is a series of blobs, each a compressed block.
const (
	maxHeader = 64 << 10
	maxBlob   = 32 << 20
)

// The kinds of block.
const headerBlock, dataBlock = "OSMHeader", "OSMData"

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

func (f *mapFile) scanPBF(r io.Reader, v visitor) error {
	const jobs = 2 // enough to keep ahead of the one visitor
	blobs := func(_ context.Context, emit func(blob) error) error { return f.readBlobs(r, v, emit) }
	blocks := pipeline.Map(jobs, blobs, pipeline.Shared(func(_ context.Context, b blob) (_ blob, err error) {
		b.data, err = inflate(b.data)
		if err != nil {
			return b, b.fault(err)
		}
		return b, nil
	}))
	reader := blockReader{visitor: v, file: f}
	found := map[int64]contents{}
	err := blocks(context.Background(), func(b blob) (err error) {
		if b.kind == headerBlock {
			return f.readHeader(b.data)
		}
		if found[b.offset], err = reader.read(b.data); err != nil {
			return b.fault(err)
		}
		return nil
	})
	if err == nil && f.blocks == nil {
		f.blocks = found
	}
	return err
}

// readBlobs emits the blobs that may have something for a visitor.
func (f *mapFile) readBlobs(r io.Reader, v visitor, emit func(blob) error) error {
	f.unknownBlocks = 0
	for offset := int64(0); ; {
		b, size, err := readBlob(r)
		b.offset = offset
		offset += size
		known, seen := f.blocks[b.offset]
		switch {
		case size == 0 && errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return b.fault(err)
		case seen && !known.interest(v):
		case b.kind == headerBlock, b.kind == dataBlock:
			if err := emit(b); err != nil {
				return err
			}
		case isDamagedKind(b.kind):
			return b.fault(errDamaged)
		default:
			f.unknownBlocks++ // the format lets a tool add blocks of its own
		}
	}
}

// isDamagedKind reports whether an unknown kind of block is rather a block of data with a
// wrong byte, since no checksum covers the kind.
func isDamagedKind(kind string) bool {
	if len(kind) != len(dataBlock) {
		return kind == ""
	}
	wrong := 0
	for i := range len(kind) {
		if kind[i] != dataBlock[i] {
			wrong++
		}
	}
	return wrong == 1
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
		} else if f.number <= 7 { // the others are one for each compression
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

// readHeader takes the map's date, and refuses a file that requires what the reader cannot do.
func (f *mapFile) readHeader(header []byte) (err error) {
	const requiredFeature, replicationTime = 4, 32
	for entry := range fields(header, &err) {
		if entry.number == replicationTime {
			f.stated = time.Unix(int64(entry.value), 0)
		}
		if entry.number != requiredFeature {
			continue
		}
		switch feature := string(entry.data); feature {
		case "OsmSchema-V0.6", "DenseNodes", "LocationsOnWays", "Has_Metadata", "Sort.Type_then_ID":
		case "HistoricalInformation":
			return errHistory
		default:
			return fmt.Errorf("the file needs a reader that knows %q", feature)
		}
	}
	return err
}
