package answer

import (
	"bytes"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/pairs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// An encoder turns the answers to pairs into text. It is safe for concurrent use.
type encoder struct {
	style
	sheet             *pairs.Sheet
	count, next, path bool
	moves             bool // whether a path comes with the moves taken
	goal              bool // whether a target is known only if it is reached
}

// An answer is all that may be printed about a pair.
type answer struct {
	table.Pair
	row      string // of the sheet, or else the names of the points
	distance bfs.Distance
	along    bfs.Distance
	count    *big.Int
	next     bfs.State
	path     []bfs.State
}

func newEncoder(space *bfs.Space, opts Options) *encoder {
	e := &encoder{style: newStyle(space, opts.Format, '\n'), sheet: opts.Sheet, count: opts.Count, next: opts.Next, path: opts.Path && opts.Format != GeoJSON}
	if e.sheet != nil {
		e.format, e.delimiter = CSV, e.sheet.Delimiter
	}
	e.goal = opts.Goal != nil
	e.moves = e.path && listsMoves(space, e.format)
	return e
}

// listsMoves reports whether a path comes with its moves: in a range, but in the plain
// format only if some have names.
func listsMoves(s *bfs.Space, format Format) bool {
	rule, ok := space.Open(s).Moves.(*space.Rule)
	return ok && (format != Plain || rule.Named)
}

// columns names the fields that follow the pair.
func (e *encoder) columns() []string {
	names := e.measureNames()
	for i, wanted := range []bool{e.count, e.next, e.path, e.moves} {
		if wanted {
			names = append(names, []string{"count", "next", "path", "moves"}[i])
		}
	}
	return names
}

func (e *encoder) header() []byte {
	names := e.columns()
	if e.sheet == nil {
		return e.style.header(append([]string{"source", "target"}, names...)...)
	}
	if e.sheet.Names == nil {
		return nil
	}
	for i, name := range names {
		names[i] = unusedName(name, e.sheet.Names)
	}
	return slices.Concat([]byte(e.sheet.Row(e.sheet.Names)), []byte{byte(e.delimiter)}, e.style.header(names...))
}

// appendPlaceholder stands in for an answer, with as many lines and columns.
func (e *encoder) appendPlaceholder(b []byte, f fault) []byte {
	switch {
	case e.format == Plain:
		return append(b, strings.Repeat("error\n", len(e.columns())+1-len(e.measures))...)
	case e.format == JSONL && f.err.Line.Number == 0:
		return e.appendEnd(appendJSON(e.appendFirst(b, "error"), f.err.Reason))
	case e.format == JSONL:
		// No "distance": null there would say that the pair is unreachable.
		b = strconv.AppendInt(e.appendFirst(b, "line"), int64(f.err.Line.Number), 10)
		return e.appendEnd(appendJSON(e.appendKey(b, "error"), f.err.Reason))
	case e.sheet != nil:
		b = append(b, f.row...)
	default:
		source, rest, _ := strings.Cut(f.row, pairs.NameBreak)
		target, _, _ := strings.Cut(rest, pairs.NameBreak)
		b = e.appendText(e.appendKey(e.appendText(b, source), "target"), target)
	}
	b = append(e.appendKey(b, "distance"), "error"...)
	for _, key := range e.columns()[1:] {
		b = e.appendNone(e.appendKey(b, key))
	}
	return e.appendEnd(b)
}

// appendDistances appends the answers to a stretch of a batch.
func (e *encoder) appendDistances(text []byte, b *batch, from, to int) []byte {
	if e.format == Plain && len(e.measures) == 1 {
		return e.measures[0].AppendAll(text, b.distances[from:to], '\n')
	}
	for i := from; i < to; i++ {
		a := answer{Pair: b.pairs[i], row: b.row(i), distance: b.distances[i]}
		if len(e.measures) > 1 {
			a.along = b.along[i]
		}
		text = e.append(text, &a)
	}
	return text
}

func (e *encoder) append(b []byte, a *answer) []byte {
	switch {
	case e.sheet != nil:
		b = e.appendKey(append(b, a.row...), e.measures[0].key)
	case e.format != Plain:
		source, rest, _ := strings.Cut(a.row, pairs.NameBreak)
		target, id, hasID := strings.Cut(rest, pairs.NameBreak)
		b = e.appendKey(e.appendSource(b, a.Source, source), "target")
		if e.goal && a.distance == bfs.Unreachable {
			b = e.appendNone(b)
		} else {
			b = e.appendNamed(b, a.Target, target)
		}
		if hasID && e.format == JSONL { // the other formats have --append
			b = e.appendText(e.appendKey(b, "id"), id)
		}
		b = e.appendKey(b, e.measures[0].key)
	}
	start := len(b)
	b = e.appendMeasures(b, a.distance, a.along)
	if e.sheet != nil && e.sheet.DecimalComma {
		b = append(b[:start], bytes.ReplaceAll(b[start:], []byte("."), []byte(","))...)
	}
	if e.count {
		b = a.count.Append(e.appendKey(b, "count"), 10)
	}
	if e.next {
		b = e.appendKey(b, "next")
		if a.distance == bfs.Unreachable {
			b = e.appendNone(b)
		} else {
			b = e.appendState(b, a.next)
		}
	}
	if e.path {
		b = e.appendPath(e.appendKey(b, "path"), a.path)
	}
	if e.moves {
		b = e.appendMoves(e.appendKey(b, "moves"), a.path)
	}
	if e.features && len(a.path) == 1 { // a layer has one kind of shape
		return e.appendEnd(b, a.Source, a.Target)
	}
	return e.appendEnd(b, a.path...)
}

func (e *encoder) appendPath(b []byte, path []bfs.State) []byte {
	switch {
	case path == nil:
		return e.appendNone(b)
	case e.format == JSONL:
		return AppendJSONArray(b, path, e.appendState)
	case e.format == Plain:
		return AppendStates(b, e.space, path...)
	case roads.Of(e.space) != nil: // a minus sign begins no formula here
		return records.AppendField(b, string(AppendStates(nil, e.space, path...)), e.delimiter)
	default:
		return e.appendText(b, string(AppendStates(nil, e.space, path...)))
	}
}

func (e *encoder) appendMoves(b []byte, path []bfs.State) []byte {
	if path == nil {
		return e.appendNone(b)
	}
	taken := make([]string, len(path)-1)
	for i := range taken {
		move, _ := e.space.Move(path[i], path[i+1])
		taken[i] = move.Name
	}
	switch e.format {
	case JSONL:
		return AppendJSONArray(b, taken, appendJSON)
	case Plain:
		for i, name := range taken {
			taken[i] = string(e.appendText(nil, name))
		}
		return append(b, strings.Join(taken, " ")...)
	default:
		return e.appendText(b, strings.Join(taken, "; "))
	}
}
