package answer

import (
	"math/big"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/cmd/hoptable/internal/input/points"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// A pairAnswer is all that may be written about a pair.
type pairAnswer struct {
	table.Pair
	row       string // of the sheet, or else the names of the points
	distance  bfs.Distance
	along     bfs.Distance
	count     *big.Int
	next      bfs.State
	path      []bfs.State
	stretches []bfs.Stretch
}

// pairRows turn the answers to pairs into rows. They are safe for concurrent use.
type pairRows struct {
	PairOptions
	space  *bfs.Space
	others *points.Others
	// A pair with an id of its own has a column more, so there is a writer for each kind.
	writer, withID *output.Writer
	moves          bool // whether a path comes with the moves taken
	isKeyed        bool // whether a row is an object
	justDistances  bool // whether a row is a line with one distance
}

func newPairRows(out Output, t *table.Table, opts PairOptions) *pairRows {
	p := &pairRows{PairOptions: opts, space: t.Space(), others: out.Others}
	if p.others != nil {
		out.Kept = p.others.Names
	}
	if p.Sheet != nil {
		out.Format, out.DecimalComma = output.Delimited("", p.Sheet.Delimiter), p.Sheet.DecimalComma
	}
	out.MayFail = p.BadLine != nil
	p.Path = p.Path && !out.Format.Shapes // it is drawn instead
	p.isKeyed = out.Format.Keyed
	p.moves = p.Path && listsMoves(p.space, out.Format)
	question, answer := p.columns()
	p.writer = out.writer(t, slices.Concat(question, answer))
	// The formats that leave the id out have --append.
	p.withID = out.writer(t, slices.Concat(question, []output.Column{{Name: "id", Aside: true}}, answer))
	p.justDistances = out.Format == output.Plain && len(answer) == 1
	return p
}

// listsMoves reports whether a path comes with its moves: in a range, but in a terse
// format only if some have names.
func listsMoves(s *bfs.Space, format *output.Format) bool {
	rule, ok := space.Open(s).Moves.(*space.Rule)
	return ok && (!format.Terse || rule.Named)
}

// columns returns those that say which pair a row is of, and those that answer it.
func (p *pairRows) columns() (question, answer []output.Column) {
	answer = measureColumns(p.space)
	for i, wanted := range []bool{p.Count, p.Next, p.Path, p.moves} {
		if wanted {
			answer = append(answer, output.Column{Name: []string{"count", "next", "path", "moves"}[i], Lead: '\n'})
		}
	}
	if p.Explain {
		answer = stretchColumns()
	}
	if p.Sheet == nil {
		return []output.Column{{Name: "source", Echo: !p.Explain}, {Name: "target", Echo: !p.Explain}}, answer
	}
	for i := range answer {
		answer[i].Name = unusedName(answer[i].Name, p.Sheet.Names)
	}
	return []output.Column{{Copied: new(p.Sheet.Header())}}, answer
}

// begin begins a row with the pair that it is of.
func (p *pairRows) begin(b []byte, a *pairAnswer) output.Row {
	if p.Sheet != nil {
		row := p.writer.Row(b)
		row.Verbatim(a.row)
		return row
	}
	label := pairs.ParseLabel(a.row)
	row := p.writerOf(label).Row(b)
	row.State(a.Source, label.Source)
	if p.Goal != nil && a.distance == bfs.Unreachable {
		row.None()
	} else {
		row.State(a.Target, label.Target)
	}
	p.addOwnCells(&row, label)
	return row
}

func (p *pairRows) writerOf(label pairs.Label) *output.Writer {
	if label.HasID {
		return p.withID
	}
	return p.writer
}

// addOwnCells adds what the user's table has of a pair, besides its points.
func (p *pairRows) addOwnCells(row *output.Row, label pairs.Label) {
	if label.HasID {
		row.Text(label.ID)
	}
	if p.others != nil {
		row.Keep(p.others.Of(label.Row()))
	}
}

// appendDistances appends the answers to some pairs of a batch, which need no route.
func (p *pairRows) appendDistances(text []byte, b *batch, from, to int) []byte {
	if p.justDistances {
		return p.writer.AppendLines(text, b.distances[from:to])
	}
	for i := from; i < to; i++ {
		a := pairAnswer{Pair: b.pairs[i], row: b.row(i), distance: b.distances[i]}
		if len(b.along) > 0 {
			a.along = b.along[i]
		}
		text = p.append(text, &a)
	}
	return text
}

func (p *pairRows) append(b []byte, a *pairAnswer) []byte {
	if p.Explain {
		return p.appendStretches(b, a)
	}
	row := p.begin(b, a)
	row.Measures(a.distance, a.along)
	if p.Count {
		row.Verbatim(a.count.String())
	}
	if a.distance == bfs.Unreachable {
		for _, wanted := range [...]bool{p.Next, p.Path, p.moves} {
			if wanted {
				row.None()
			}
		}
		return row.End(output.Shape{})
	}
	if p.Next {
		row.State(a.next, "")
	}
	if p.Path {
		row.Path(a.path)
	}
	if p.moves {
		row.Texts(p.movesAlong(a.path))
	}
	return row.End(output.Shape{Points: a.path, IsLine: true})
}

func (p *pairRows) movesAlong(path []bfs.State) []string {
	names := make([]string, len(path)-1)
	for i := range names {
		move, _ := p.space.Move(path[i], path[i+1])
		names[i] = move.Name
	}
	return names
}

// appendPlaceholder stands in for an answer.
func (p *pairRows) appendPlaceholder(b []byte, f fault) []byte {
	if p.Sheet != nil {
		row := p.writer.Row(b)
		row.Verbatim(f.row)
		return row.Fail(f.err.Line.Number, f.err.Reason)
	}
	label := pairs.ParseLabel(f.row)
	row := p.writerOf(label).Row(b)
	if f.row != "" || !p.isKeyed { // an object can simply lack what is not known
		for _, name := range []string{label.Source, label.Target} {
			if name == "" {
				row.None()
			} else {
				row.Text(name)
			}
		}
		p.addOwnCells(&row, label)
	}
	return row.Fail(f.err.Line.Number, f.err.Reason)
}
