package answer

import (
	"context"
	"errors"
	"fmt"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/cmd/hoptable/internal/output/digits"
	"example.com/hoptable/table"
)

// A Page chooses a run of the rows of [Near].
type Page struct {
	Offset int // rows of the first source to leave out
	Bytes  int // of text, at which no further row is begun
}

var errPageFull = errors.New("the page is full")

// NearPage returns the pieces of a JSON object with a page of rows, in columns, and with whether
// more rows follow. A source is its index in the list, and so is a target if targets are listed.
func NearPage(
	ctx context.Context, t *table.Table, from, to List, opts table.NearOptions, page Page,
) ([][]byte, error) {
	targets, err := t.Targets(ctx, to.Places)
	if err != nil {
		return nil, err
	}
	columns := newNearColumns(t.Space(), to.Places != nil)
	err = targets.Near(ctx, from.Places, opts, func(source int, near []bfs.Neighbor) error {
		if source == 0 {
			near = near[min(page.Offset, len(near)):]
		}
		for _, n := range near {
			if columns.size() >= page.Bytes {
				return errPageFull
			}
			columns.add(source, n)
		}
		return nil
	})
	more := errors.Is(err, errPageFull)
	if err != nil && !more {
		return nil, err
	}
	return columns.pieces(more), nil
}

// nearColumns gather the text of JSON arrays. A comma follows each value.
type nearColumns struct {
	keys     []string
	values   [][]byte         // for each key
	printers []digits.Printer // for each measure
	names    output.Names
	listed   bool // whether the targets have indexes
}

func newNearColumns(space *bfs.Space, listed bool) *nearColumns {
	c := &nearColumns{keys: []string{"source", "target"}, names: output.NamesOf(space), listed: listed}
	for _, measure := range space.Measures() {
		c.keys = append(c.keys, MeasureName(measure))
		c.printers = append(c.printers, digits.New(measure, "null"))
	}
	c.values = make([][]byte, len(c.keys))
	return c
}

func (c *nearColumns) add(source int, n bfs.Neighbor) {
	c.values[0] = digits.AppendInt(c.values[0], int64(source))
	if c.listed {
		c.values[1] = digits.AppendInt(c.values[1], int64(n.Index))
	} else {
		c.values[1] = c.names.AppendJSON(c.values[1], n.State)
	}
	distances := [...]bfs.Distance{n.Distance, n.Along}
	for m := range c.printers {
		c.values[2+m] = c.printers[m].Append(c.values[2+m], distances[m])
	}
	for i := range c.values {
		c.values[i] = append(c.values[i], ',')
	}
}

func (c *nearColumns) size() (bytes int) {
	for _, text := range c.values {
		bytes += len(text)
	}
	return bytes
}

func (c *nearColumns) pieces(more bool) (pieces [][]byte) {
	before := `{"near":{`
	for i, text := range c.values {
		key := output.AppendJSON([]byte(before), c.keys[i])
		pieces = append(pieces, append(key, ":["...), text[:max(len(text)-1, 0)])
		before = "],"
	}
	return append(pieces, fmt.Appendf(nil, "]},\"more\":%t}\n", more))
}
