package roads

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/records"
)

// A tag is one of OpenStreetMap's keys with its value.
type tag struct{ key, value string }

type tags []tag

// suffixes turn a key into that for one side of a way: along it, and against it.
var suffixes = [2]string{":forward", ":backward"}

// get returns the value of a key, or "".
func (ts tags) get(key string) string {
	for _, t := range ts {
		if t.key == key {
			return t.value
		}
	}
	return ""
}

// getFor returns the value of the key that is these two together, or "".
func (ts tags) getFor(key, suffix string) string {
	for _, t := range ts {
		if len(t.key) == len(key)+len(suffix) && t.key[:len(key)] == key && t.key[len(key):] == suffix {
			return t.value
		}
	}
	return ""
}

// directed returns the value of a key's form for one side, or else of the key itself.
func (ts tags) directed(key string, side int) string {
	if value := ts.getFor(key, suffixes[side]); value != "" {
		return value
	}
	return ts.get(key)
}

// towards returns the tags with those for one side, such as toll:forward, also under their plain keys.
func (ts tags) towards(side int) tags {
	directed := ts
	for _, t := range ts {
		if key, ok := strings.CutSuffix(t.key, suffixes[side]); ok {
			directed = directed.with(key, t.value)
		}
	}
	return directed
}

// first returns the value of the first of the keys that has one.
func (ts tags) first(keys ...string) string {
	for _, key := range keys {
		if value := ts.get(key); value != "" {
			return value
		}
	}
	return ""
}

// with returns a copy in which a key has that value.
func (ts tags) with(key, value string) tags { return slices.Concat(tags{{key, value}}, ts) }

// An element is a node, a way or a relation. A reader uses its slices again for the next.
type element struct {
	kind    string
	id      int64
	tags    tags
	at      geo.Point   // of a node
	nodes   []int64     // of a way
	points  []geo.Point // of those nodes, if the way carries them; some may be missing
	members []member    // of a relation
}

// missing is the point of a node that the file lacks.
const missing geo.Point = -1

func (e *element) reset(kind string, id int64) {
	e.kind, e.id = kind, id
	e.tags, e.nodes, e.points, e.members = e.tags[:0], e.nodes[:0], e.points[:0], e.members[:0]
}

type member struct {
	id         int64
	kind, role string
}

// A visitor takes those of a file's elements for which it has a function.
type visitor struct{ node, way, relation func(*element) error }

var (
	errNotOSM  = errors.New("this is not an OpenStreetMap file in PBF or XML")
	errHistory = errors.New("this is a history file, not a map: make one with osmium time-filter")
	errChanges = errors.New("this is a file of changes, not a map: apply it to one with osmium apply-changes")
	errPlace   = errors.New("a node has no latitude and longitude on the earth")
)

// A mapFile is a map that can be read several times, with what reading has shown of it.
type mapFile struct {
	content       *io.SectionReader
	blocks        map[int64]contents // of a PBF file, by offset, so that later scans can pass them over
	unknownBlocks int
	stated        time.Time // the date that its header gives
	edited        time.Time // the last edit of a way
}

// date returns the day of the map's data, or "" if the file does not show it.
func (f *mapFile) date() string {
	for _, date := range []time.Time{f.stated, f.edited} {
		if date.Year() >= 2004 && date.Year() <= 9999 { // tools that strip dates leave 1970
			return date.UTC().Format(time.DateOnly)
		}
	}
	return ""
}

func (f *mapFile) noteEdit(date time.Time) {
	if date.After(f.edited) {
		f.edited = date
	}
}

// scan reads the map from its beginning.
func (f *mapFile) scan(v visitor) error {
	content, err := records.Decompress(io.NewSectionReader(f.content, 0, f.content.Size()))
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	r := bufio.NewReaderSize(content, maxHeader)
	head, _ := r.Peek(maxHeader) // an error comes again with the next read

	// A PBF file begins with a small number in four bytes.
	if bytes.HasPrefix(head, []byte{0, 0}) && bytes.Contains(head, []byte(headerBlock)) {
		return f.scanPBF(r, v)
	}
	return f.scanXML(r, v)
}
