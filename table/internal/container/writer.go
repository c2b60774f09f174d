package container

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/pipeline"
)

// A Writer streams a table.
type Writer struct {
	out     *bufio.Writer
	summary Summary
	headSum uint32
	entries []byte // of the directory
}

// NewWriter writes the header and the space, in the oldest version that holds them.
func NewWriter(ctx context.Context, out io.Writer, h Header, jobs int) (*Writer, error) {
	space := h.Numbering.Space
	places, err := h.Numbering.Places()
	if err == nil && space.IsGraph() {
		err = space.Load(ctx)
	}
	if err != nil {
		return nil, err
	}
	w := &Writer{out: bufio.NewWriterSize(out, 1<<16), summary: Summary{Version: h.version(), Layout: h.Layout, States: space.Len()}}
	if err := w.writeHeader(h, places); err != nil {
		return nil, err
	}
	if h.version() == 1 || !space.IsGraph() {
		return w, nil
	}
	pieces := pipeline.Map(jobs, pipeline.Count(CeilDiv(space.Len(), bfs.PieceLen)), func() pipeline.Worker[int, []Frame] {
		c := NewCompressor()
		return func(_ context.Context, piece int) ([]Frame, error) { return encodePiece(c, space, places, piece) }
	})
	return w, pieces(ctx, w.Add)
}

func (w *Writer) writeHeader(h Header, places *Places) error {
	size := int64(0)
	h.encode(places, func(b []byte) { size += int64(len(b)) })
	prefix, err := skippable(size)
	if err != nil {
		return err
	}
	err = w.write(preamble(uint32(h.version())))
	emit := func(b []byte) { w.headSum, err = checksum(w.headSum, b), cmp.Or(err, w.write(b)) }
	emit(prefix)
	h.encode(places, emit)
	return err
}

// Size returns the bytes so far.
func (w *Writer) Size() int64 { return w.summary.Bytes }

func (w *Writer) write(b []byte) error {
	w.summary.Bytes += int64(len(b))
	_, err := w.out.Write(b)
	return err
}

// Add writes pages, each the next of its array.
func (w *Writer) Add(frames []Frame) error {
	for _, f := range frames {
		w.entries = binary.AppendUvarint(w.entries, uint64(len(f.Data))<<arrayBits(w.summary.Version)|uint64(f.Array))
		w.entries = binary.LittleEndian.AppendUint32(w.entries, checksum(0, f.Data))
		if err := w.write(f.Data); err != nil {
			return err
		}
	}
	return nil
}

// Finish writes the directory, whose checksum also covers the header. It returns
// what [File.Summary] will.
func (w *Writer) Finish(totals [2]uint64) (Summary, error) {
	payload := binary.AppendUvarint(binary.AppendUvarint(nil, totals[0]), totals[1])
	frame, err := skippable(int64(len(payload) + len(w.entries) + footerSize))
	if err != nil {
		return Summary{}, err
	}
	frame = slices.Concat(frame, payload, w.entries, make([]byte, footerSize))
	end := len(frame)
	binary.LittleEndian.PutUint32(frame[end-8:], uint32(end))
	binary.LittleEndian.PutUint32(frame[end-4:], checksum(w.headSum, frame[:end-4]))
	if err := w.write(frame); err != nil {
		return Summary{}, err
	}
	return w.summary, w.out.Flush()
}
