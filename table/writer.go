package table

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"slices"

	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
)

// pagesPerTask makes a task long enough to be worth handing to a goroutine.
const pagesPerTask = 64

// writeTable streams a table to w. The source gives one band for each stripe
// of the header.
func writeTable(ctx context.Context, w io.Writer, h *header, bands pipeline.Source[*band.Band], jobs int, progress Progress) (Info, error) {
	head, err := skippable(h.encode())
	if err != nil {
		return Info{}, err
	}
	out := bufio.NewWriterSize(w, 1<<16)
	size := int64(0)
	write := func(b []byte) error {
		size += int64(len(b))
		_, err := out.Write(b)
		return err
	}
	if err := write(append(preamble(formatVersion), head...)); err != nil {
		return Info{}, err
	}

	tiles := newTiler(h.pageBits)
	var entries []byte
	frames := pipeline.Map(jobs, tiles.pages(bands, totalHeight(h.stripes), progress), newCompressor)
	err = frames(ctx, func(frames []frame) error {
		for _, f := range frames {
			entries = appendEntry(entries, f)
			if err := write(f.data); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Info{}, err
	}
	directory, err := encodeDirectory(head, tiles.words, entries)
	if err != nil {
		return Info{}, err
	}
	if err := write(directory); err != nil {
		return Info{}, err
	}
	return h.info(size, tiles.words), out.Flush()
}

// pages returns the source of the pages that the bands make, a few at a time.
func (t *tiler) pages(bands pipeline.Source[*band.Band], total int, progress Progress) pipeline.Source[[]page] {
	return func(ctx context.Context, emit func([]page) error) error {
		done := 0
		err := bands(ctx, func(b *band.Band) error {
			full, err := t.add(b)
			if err != nil {
				return err
			}
			done += b.Height
			progress.report(done, total)
			return pipeline.From(slices.Chunk(full, pagesPerTask))(ctx, emit)
		})
		if err != nil {
			return err
		}
		return emit(t.finish())
	}
}

func appendEntry(b []byte, f frame) []byte {
	return binary.LittleEndian.AppendUint32(appendNumber(b, len(f.data)<<2|int(f.array)), checksum(f.data))
}

// encodeDirectory returns the last frame, whose checksum also covers head.
func encodeDirectory(head []byte, words lengths, entries []byte) ([]byte, error) {
	payload := binary.AppendUvarint(binary.AppendUvarint(nil, words[blocks]), words[leaves])
	frame, err := skippable(slices.Concat(payload, entries, make([]byte, footerSize)))
	if err != nil {
		return nil, err
	}
	end := len(frame)
	binary.LittleEndian.PutUint32(frame[end-8:], uint32(end))
	binary.LittleEndian.PutUint32(frame[end-4:], checksum(head, frame[:end-4]))
	return frame, nil
}
