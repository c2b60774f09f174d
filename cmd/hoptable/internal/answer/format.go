package answer

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// A Format is a way to print answers.
type Format string

// The formats.
const (
	Plain Format = "plain"
	CSV   Format = "csv"
	TSV   Format = "tsv"
	JSONL Format = "jsonl"
)

// Formats lists them.
var Formats = []string{string(Plain), string(CSV), string(TSV), string(JSONL)}

// An encoder turns answers into text. It is safe for concurrent use.
type encoder struct {
	space       *bfs.Space
	format      Format
	path, count bool
	moves       []string // nil unless records name the moves taken
}

// An answer is all that may be printed about a pair.
type answer struct {
	table.Pair
	distance bfs.Distance
	count    *big.Int
	path     []bfs.State
}

func newEncoder(space *bfs.Space, opts Options) *encoder {
	e := &encoder{space: space, format: opts.Format, path: opts.Path, count: opts.Count}
	if e.path && e.format != Plain {
		e.moves = space.Moves()
	}
	return e
}

// Expected returns the plain answer to one pair.
func Expected(tree *bfs.Tree, space *bfs.Space, p table.Pair, count, path bool) ([]byte, error) {
	return newEncoder(space, Options{Format: Plain, Count: count, Path: path}).appendWalk(nil, tree, p)
}

func (e *encoder) columns() []string {
	names := []string{"source", "target", "distance"}
	if e.count {
		names = append(names, "count")
	}
	if e.path {
		names = append(names, "path")
	}
	if e.moves != nil {
		names = append(names, "moves")
	}
	return names
}

func (e *encoder) separator() string {
	if e.format == CSV {
		return ","
	}
	return "\t"
}

func (e *encoder) header() []byte {
	if e.format == Plain || e.format == JSONL {
		return nil
	}
	return []byte(strings.Join(e.columns(), e.separator()) + "\n")
}

// appendPlaceholder stands in for a bad line, with as many lines as an answer has.
func (e *encoder) appendPlaceholder(b []byte, bad *records.Error) []byte {
	switch columns := len(e.columns()); e.format {
	case Plain:
		return append(b, strings.Repeat("error\n", columns-2)...)
	case JSONL:
		// No "distance": null there would say that the pair is unreachable.
		return append(appendJSON(fmt.Appendf(b, `{"line":%d,"error":`, bad.Line.Number), bad.Reason), "}\n"...)
	default:
		sep := e.separator()
		return append(b, sep+sep+"error"+strings.Repeat(sep, columns-3)+"\n"...)
	}
}

func (e *encoder) appendDistances(b []byte, pairs []table.Pair, distances []bfs.Distance) []byte {
	if e.format == Plain {
		return appendLines(b, distances)
	}
	for i, p := range pairs {
		b = e.append(b, &answer{Pair: p, distance: distances[i]})
	}
	return b
}

func (e *encoder) appendWalk(b []byte, tree *bfs.Tree, p table.Pair) (_ []byte, err error) {
	a := answer{Pair: p}
	if a.distance, err = tree.Distance(p.Target); err == nil && e.count {
		a.count, err = tree.Count(p.Target)
	}
	if err == nil && e.path {
		a.path, err = tree.Path(p.Target)
	}
	if err != nil {
		return nil, err
	}
	return e.append(b, &a), nil
}

func (e *encoder) append(b []byte, a *answer) []byte {
	switch e.format {
	case Plain:
		b = strconv.AppendInt(b, int64(a.distance), 10)
		if e.count {
			b = a.count.Append(append(b, '\n'), 10)
		}
		if e.path {
			b = AppendStates(append(b, '\n'), e.space, a.path...)
		}
	case JSONL:
		b = e.appendObject(b, a)
	default:
		b = e.appendRow(b, a)
	}
	return append(b, '\n')
}

// AppendStates appends states with spaces between, quoting names that have any.
func AppendStates(b []byte, space *bfs.Space, states ...bfs.State) []byte {
	for i, x := range states {
		if i > 0 {
			b = append(b, ' ')
		}
		if space.IsGraph() {
			b = records.AppendField(b, space.Name(x), records.AnySpace)
		} else {
			b = strconv.AppendInt(b, int64(x), 10)
		}
	}
	return b
}

func (e *encoder) appendRow(b []byte, a *answer) []byte {
	sep := e.separator()
	b = append(e.appendState(b, a.Source), sep...)
	b = append(e.appendState(b, a.Target), sep...)
	b = strconv.AppendInt(b, int64(a.distance), 10)
	if e.count {
		b = a.count.Append(append(b, sep...), 10)
	}
	if e.path {
		b = e.appendText(append(b, sep...), string(AppendStates(nil, e.space, a.path...)))
	}
	if e.moves != nil {
		b = e.appendText(append(b, sep...), strings.Join(e.movesOf(a.path), "; "))
	}
	return b
}

func (e *encoder) appendObject(b []byte, a *answer) []byte {
	b = e.appendState(append(b, `{"source":`...), a.Source)
	b = e.appendState(append(b, `,"target":`...), a.Target)
	reached := a.distance != bfs.Unreachable
	b = AppendJSONDistance(append(b, `,"distance":`...), e.space, a.distance)
	if e.count {
		b = a.count.Append(append(b, `,"count":`...), 10)
	}
	if e.path {
		b = appendArray(append(b, `,"path":`...), reached, a.path, e.appendState)
	}
	if e.moves != nil {
		b = appendArray(append(b, `,"moves":`...), reached, e.movesOf(a.path), e.appendText)
	}
	return append(b, '}')
}

func appendArray[T any](b []byte, present bool, items []T, appendItem func([]byte, T) []byte) []byte {
	if !present {
		return append(b, "null"...)
	}
	b = append(b, '[')
	for i, item := range items {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendItem(b, item)
	}
	return append(b, ']')
}

func (e *encoder) movesOf(path []bfs.State) []string {
	var taken []string
	for i := 1; i < len(path); i++ {
		place, _, _ := e.space.Move(path[i-1], path[i])
		taken = append(taken, e.moves[place])
	}
	return taken
}

func (e *encoder) appendState(b []byte, x bfs.State) []byte {
	if e.space.IsGraph() {
		return e.appendText(b, e.space.Name(x))
	}
	return strconv.AppendInt(b, int64(x), 10)
}

func (e *encoder) appendText(b []byte, text string) []byte {
	switch {
	case e.format == JSONL:
		return appendJSON(b, text)
	case e.format == CSV:
		return records.Comma.AppendCell(b, text)
	default:
		return records.Tab.AppendCell(b, text)
	}
}

func appendJSON(b []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(b, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // a string cannot fail
	return append(b, quoted...)
}

// AppendJSONState appends a node's name as a string, or else a number.
func AppendJSONState(b []byte, space *bfs.Space, x bfs.State) []byte {
	return (&encoder{space: space, format: JSONL}).appendState(b, x)
}

// AppendJSONDistance appends a distance in the user's units, or null.
func AppendJSONDistance(b []byte, _ *bfs.Space, d bfs.Distance) []byte {
	if d == bfs.Unreachable {
		return append(b, "null"...)
	}
	return strconv.AppendInt(b, int64(d), 10)
}
