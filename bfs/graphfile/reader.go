package graphfile

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// Limits that keep memory in step with the graph.
const (
	maxName   = 64 << 10 // bytes
	maxFields = 1 << 20  // in a line
	maxToken  = 4 << 20  // bytes of a tag, a text or a string
	maxDepth  = 100      // of nested elements, lists and subgraphs
)

// A reader holds a file and the graph that has been read from it so far. Its
// first error sticks, and ends the input, so a format need not check each step.
type reader struct {
	in     *records.Scanner
	opts   Options
	format Format
	err    error
	notes  []string
	// confirmed means that the error itself shows the file to be in the format that its name says.
	confirmed bool

	head []byte         // the first of the text
	top  []records.Line // the first lines, once they have been sampled
	body []records.Line // the records among them
	more bool           // whether others follow
	line records.Line   // the one being read, which errors blame
	fast shortcut

	graph
	weighing
}

func newReader(name string, file io.Reader, opts Options) *reader {
	r := &reader{in: records.NewScanner(name, file), opts: opts, weighing: newWeighing(opts)}
	r.in.Spell = asField
	if opts.Spell != nil {
		r.in.Spell = opts.Spell
	}
	r.nodes.byWord, r.labels, r.shut = map[string]node{}, map[node]string{}, map[[2]node]bool{}
	var err error
	if r.in.Encoding, err = records.ParseEncoding(opts.Encoding); err != nil {
		r.err = r.in.Fatalf(records.Line{}, "%v: %v", optEncoding, err)
		return r
	}
	head, err := r.in.Peek(64 << 10)
	r.head, r.err = bytes.Clone(head), err
	return r
}

// fail keeps the first error.
func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// failf blames the current line.
func (r *reader) failf(format string, args ...any) { r.failAt(r.line, format, args...) }

func (r *reader) failSecond(kind string) {
	r.failf("a second %s begins here: keep one in a file", kind)
}

// refusef blames the whole file.
func (r *reader) refusef(format string, args ...any) { r.failAt(records.Line{}, format, args...) }

func (r *reader) failAt(line records.Line, format string, args ...any) {
	if r.err == nil {
		r.err = r.in.Fatalf(line, format, args...)
	}
}

// refuseAs is refusef for a refusal that wraps a cause.
func (r *reader) refuseAs(cause error, format string, args ...any) {
	fault := r.in.Fatalf(records.Line{}, format, args...)
	fault.Cause = cause
	r.fail(fault)
}

// sprintf formats a part of the report, which may speak of options.
func (r *reader) sprintf(format string, args ...any) string {
	text, _ := r.in.Sprintf(format, args...)
	return text
}

func (r *reader) notef(format string, args ...any) {
	r.notes = append(r.notes, r.sprintf(format, args...))
}

func (r *reader) noteDropped(line records.Line, what string) {
	r.notef("dropped line %d, %s, as %s", line.Number, records.Quote(line.Text), what)
}

// nextLine moves to the next line that the shortcut does not take.
func (r *reader) nextLine() bool {
	r.skim()
	if r.err != nil {
		return false
	}
	line, err := r.in.Line()
	if errors.Is(err, io.EOF) {
		return false
	}
	r.line, r.err = line, err
	if len(line.Text) > maxFields && countAny(line.Text, " \t,;|\u00a0") >= maxFields && r.format != METIS {
		r.failf("the line has more than the limit of %d fields", maxFields)
	}
	return r.err == nil
}

// next moves to the next line that is neither blank nor a comment.
func (r *reader) next() bool {
	for r.nextLine() {
		if r.line.IsRecord() {
			return true
		}
	}
	return false
}

func countAny(text, marks string) (n int) {
	for _, mark := range marks {
		n += strings.Count(text, string(mark))
	}
	return n
}

// sample returns the next records, and leaves them to be read.
func (r *reader) sample() []records.Line {
	if r.top != nil {
		return r.body
	}
	for size := 0; !r.more && r.nextLine(); {
		r.top = append(r.top, r.line)
		if r.line.IsRecord() && !r.line.IsSeparatorHint() {
			r.body = append(r.body, r.line)
		}
		size += len(r.line.Text)
		r.more = size > 1<<20 || len(r.top) == 5000
	}
	r.in.Unread(r.top...)
	return r.body
}

// words returns the fields of the current line, in a format without quotes.
func (r *reader) words() []string { return strings.Fields(records.TrimComment(r.line.Text)) }

func field(row []string, i int) string { return records.Field(row, i) }

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !holds(x) })
}

// count reads a whole number that says how many there are of something.
func (r *reader) count(text, of string) int64 {
	n, err := strconv.ParseUint(text, 10, 63)
	if err != nil {
		r.failf("expected the number of %s, not %s", of, records.Quote(text))
	}
	return int64(n)
}

// checkCount holds a line to the number of things that it promises.
func (r *reader) checkCount(line records.Line, promised, found int64, of string) {
	if promised != found {
		r.failAt(line, "it promises %d %s, but %d follow: the file is cut short or was edited", promised, of, found)
	}
}
