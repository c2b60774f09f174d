package container

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/internal/wire"
)

// A Header says what a table holds.
type Header struct {
	Kind      Kind
	Space     *space.Space
	Positions *Positions
	NameType  string // may be empty
}

// A Writer streams a table. It writes nothing until its first page, so a layout that
// gives up before then leaves the output to another.
type Writer struct {
	out   *bufio.Writer
	start func() error // writes all that comes before the layout's pages; nil once called
	size  int64
	roads bool

	headSum  uint32
	sections []string
	entries  []byte // of the directory
}

// NewWriter returns a Writer that compresses the space with that many jobs.
func NewWriter(ctx context.Context, out io.Writer, h Header, jobs int) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 1<<16), roads: h.Space.Roads() != nil}
	w.start = func() error {
		if err := w.writeHeader(h); err != nil {
			return err
		}
		if err := w.writePieces(ctx, h, jobs); err != nil {
			return err
		}
		if err := w.writeNameType(h.NameType); err != nil {
			return err
		}
		return w.writeRoads(ctx, h.Space.Roads(), jobs)
	}
	return w
}

func (w *Writer) writeHeader(h Header) error {
	payload := appendSpace([]byte{byte(h.Kind)}, h.Space)
	prefix, err := skippable(int64(len(payload)))
	if err != nil {
		return err
	}
	w.headSum = checksum(checksum(0, prefix), payload)
	return cmp.Or(w.write(preamble(Newest)), w.write(prefix), w.write(payload))
}

func (w *Writer) writePieces(ctx context.Context, h Header, jobs int) error {
	if _, isRule := h.Space.Moves.(*space.Rule); isRule {
		return nil
	}
	g, err := graph.Load(ctx, h.Space.Moves)
	if err != nil {
		return err
	}
	e := &pieceEncoder{space: h.Space, graphs: [2]*graph.Graph{graph.Forward: g}, positions: h.Positions}
	if !h.Space.Moves.Outline().Symmetric {
		e.graphs[graph.Backward] = g.Reverse()
	}
	return pipeline.Map(jobs, pipeline.Count(CeilDiv(g.Nodes(), space.PieceLen)), func() pipeline.Worker[int, []Frame] {
		c := NewCompressor()
		return func(_ context.Context, piece int) ([]Frame, error) { return e.encode(c, piece) }
	})(ctx, w.Add)
}

// OfRoads reports whether the table is one of roads.
func (w *Writer) OfRoads() bool { return w.roads }

// Size returns the bytes so far.
func (w *Writer) Size() int64 { return w.size }

func (w *Writer) write(b []byte) error {
	w.size += int64(len(b))
	_, err := w.out.Write(b)
	return err
}

// Add writes pages, each the next of its section.
func (w *Writer) Add(frames []Frame) error {
	if start := w.start; start != nil {
		w.start = nil
		if err := start(); err != nil {
			return err
		}
	}
	for _, f := range frames {
		section := slices.Index(w.sections, f.Section)
		if section < 0 {
			section, w.sections = len(w.sections), append(w.sections, f.Section)
		}
		if section == maxSections {
			return fmt.Errorf("a table has at most %d sections", maxSections)
		}
		w.entries = binary.AppendUvarint(w.entries, uint64(len(f.Data))<<sectionBits|uint64(section))
		w.entries = binary.LittleEndian.AppendUint32(w.entries, checksum(0, f.Data))
		if err := w.write(f.Data); err != nil {
			return err
		}
	}
	return nil
}

// Finish writes the directory, with the layout's own fields. Its checksum also covers
// the header.
func (w *Writer) Finish(fields []byte) error {
	if err := w.Add(nil); err != nil {
		return err
	}
	payload := wire.AppendNumber(nil, len(w.sections))
	for _, name := range w.sections {
		payload = wire.AppendText(payload, name)
	}
	payload = append(wire.AppendNumber(payload, len(fields)), fields...)
	frame, err := skippable(int64(len(payload) + len(w.entries) + footerSize))
	if err != nil {
		return err
	}
	frame = slices.Concat(frame, payload, w.entries, make([]byte, footerSize))
	end := len(frame)
	binary.LittleEndian.PutUint32(frame[end-8:], uint32(end))
	binary.LittleEndian.PutUint32(frame[end-4:], checksum(w.headSum, frame[:end-4]))
	return cmp.Or(w.write(frame), w.out.Flush())
}
