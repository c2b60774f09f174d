// Package pairs reads pairs of states in the forms that judges, programs and
// spreadsheets write them.
package pairs

import (
	"errors"
	"io"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/spelling"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// Options adjust a [Reader].
type Options struct {
	Columns records.Columns
	// Coordinates, if set, are the columns of pairs of points: four, or two that hold whole points.
	Coordinates []string
	// Names choose the columns that name a source and a target which are points. With
	// Named, [Reader.Rows] gives those names.
	Names [2]string
	Named bool
	// Jobs is how many threads may read points, or 0 for one on each processor.
	Jobs int
	// Target, if set, makes each line of an input with one state a line a source.
	Target *bfs.State
	// Admit, if set, can refuse a source. Its error becomes that line's.
	Admit func(source bfs.State) error
	// Notice, if set, is told which lines were dropped and which columns taken.
	Notice func(message string)
}

// A Reader reads pairs. It is not safe for concurrent use.
type Reader struct {
	in      *records.Scanner
	space   *bfs.Space
	opts    Options
	onRoads bool

	// The form of the input, known once started.
	started   bool
	columns   *records.Table // nil unless a header or the user chose them
	ends      records.Ends
	trip      *trip             // nil unless the columns are coordinates
	delimiter records.Delimiter // of the first lines
	oneALine  bool
	scenario  bool
	mapName   string       // that the scenario's first row gives
	margin    int          // empty columns at the left of the first line
	countLine records.Line // the leading count of cases, if any
	count     int64

	cases   int64  // so far, good or bad
	pending *field // a source whose target is on the next line
	fields  []string
	fast    fastPath

	sheet    *Sheet   // of the rows that are kept, once their form is known
	cells    []string // of the last record, if it has columns
	rows     []string
	rowBytes int
	lines    []int
}

// A field is a line with one state on it, or the error that it gave.
type field struct {
	line  records.Line
	state bfs.State
	err   error
}

// NewReader returns a Reader of pairs of states of a space.
func NewReader(in *records.Scanner, space *bfs.Space, opts Options) *Reader {
	in.Spell = spelling.Flag
	r := &Reader{in: in, space: space, opts: opts, onRoads: roads.Of(space) != nil}
	in.NotComment = func(line records.Line) bool {
		return NamesState(space, line) || r.isLabelled(line) || r.oneALine && line.IsEmptyCell()
	}
	return r
}

// Read fills dst with pairs. Once it has one, it does not wait for more input.
//
// Pairs may come with an error, which follows them. It is [io.EOF] at the end.
// After a [*records.Error] that is not Fatal, which stands for one pair,
// reading can go on.
func (r *Reader) Read(dst []table.Pair) (n int, err error) {
	if err := r.startOnce(); err != nil {
		return 0, err
	}
	r.rows, r.rowBytes, r.lines = r.rows[:0], 0, r.lines[:0]
	n, err = r.read(dst)
	if bad, ok := errors.AsType[*records.Error](err); ok && r.sheet != nil {
		r.keepBadLine(bad.Line)
	} else if ok {
		r.keep(r.row(r.cells))
	}
	return n, err
}

func (r *Reader) startOnce() error {
	if r.started {
		return nil
	}
	r.started = true
	return r.start()
}

func (r *Reader) read(dst []table.Pair) (n int, err error) {
	for n < len(dst) && r.rowBytes < maxRowBytes {
		clean := r.readClean(dst[n:])
		if n += clean; n == len(dst) || n > 0 && !r.in.Ready() {
			break
		}
		if clean > 0 && r.trip != nil {
			continue
		}
		line, err := r.in.Line()
		if errors.Is(err, io.EOF) {
			return n, r.finish()
		}
		if err != nil {
			return n, err
		}
		if !r.in.IsRecord(line) {
			if r.columns != nil {
				r.columns.SkipComment(line)
			}
			continue
		}
		p, complete, err := r.take(line)
		if err != nil {
			return n, err
		}
		if complete {
			dst[n] = p
			n++
			if r.onRoads {
				r.lines = append(r.lines, line.Number)
			}
			if r.sheet != nil {
				r.keepPair(p)
			} else {
				r.keep(r.row(r.cells))
			}
		}
	}
	return n, nil
}

// take reads one record, which may or may not complete a pair.
func (r *Reader) take(line records.Line) (p table.Pair, complete bool, err error) {
	if r.oneALine {
		x, err := r.single(line)
		if r.opts.Target != nil {
			return r.accept(line, table.Pair{Source: x, Target: *r.opts.Target}, err)
		}
		source := r.pending
		if source == nil {
			r.pending = &field{line, x, err}
			return p, false, nil
		}
		r.pending = nil
		if source.err != nil {
			err = source.err
		}
		return r.accept(source.line, table.Pair{Source: source.state, Target: x}, err)
	}
	if p, err = r.pair(line); errors.Is(err, records.ErrRepeatedHeader) {
		return p, false, nil
	}
	return r.accept(line, p, err)
}

func (r *Reader) accept(line records.Line, p table.Pair, err error) (table.Pair, bool, error) {
	if r.cases++; r.countLine.Number > 0 && r.cases > r.count {
		const format = "this is pair %d, but line %d gives a count of %d: correct the count or remove it"
		return p, false, r.in.Fatalf(line, format, r.cases, r.countLine.Number, r.count)
	}
	if err == nil && r.opts.Admit != nil {
		if refusal := r.opts.Admit(p.Source); refusal != nil {
			err = r.in.Errorf(line, "%v", refusal)
		}
	}
	return p, err == nil, err
}

// finish returns io.EOF unless the input ended too soon.
func (r *Reader) finish() error {
	if r.columns != nil {
		for _, note := range r.columns.CommentedRows() {
			r.noticef("%s", note)
		}
	}
	if source := r.pending; source != nil {
		r.pending = nil
		if source.err != nil {
			return source.err
		}
		if r.cases == 0 {
			return r.in.Errorf(source.line, "%v", errMissing)
		}
		const reason = "the last source has no target; " +
			"if the first line is a count of cases, it is wrong, and so are the answers above"
		return r.in.Errorf(source.line, reason)
	}
	if r.countLine.Number > 0 && r.cases != r.count {
		const format = "this is a wrong count of cases, as %d follow, or a pair with a field missing: " +
			"correct it or remove it"
		return r.in.Fatalf(r.countLine, format, r.cases)
	}
	return io.EOF
}
