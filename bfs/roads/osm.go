package roads

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/records"
)

// A tag is one of OpenStreetMap's keys with its value.
type tag struct{ key, value string }

type tags []tag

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

// first returns the value of the first of the keys that has one.
func (ts tags) first(keys []string) string {
	for _, key := range keys {
		if value := ts.get(key); value != "" {
			return value
		}
	}
	return ""
}

// An element is a node, a way or a relation. A reader uses its slices again for the next.
type element struct {
	id      int64
	tags    tags
	at      geo.Point // of a node
	nodes   []int64   // of a way
	members []member  // of a relation
}

type member struct {
	id         int64
	kind, role string
}

// A visitor takes a file's nodes, or else its ways and relations.
type visitor struct{ node, way, relation func(*element) error }

var (
	errNotOSM  = errors.New("this is not an OpenStreetMap file in PBF or XML")
	errHistory = errors.New("this is a history file, not a map: make one with osmium time-filter")
	errChanges = errors.New("this is a file of changes, not a map: apply it to one with osmium apply-changes")
	errPlace   = errors.New("a node has no latitude and longitude on the earth")
)

// scan reads a map from its beginning.
func scan(file *io.SectionReader, v visitor) error {
	content, err := records.Decompress(io.NewSectionReader(file, 0, file.Size()))
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	r := bufio.NewReaderSize(content, 1<<16)
	head, _ := r.Peek(16) // an error comes again with the next read
	if bytes.Contains(head, []byte("OSMHeader")) {
		return scanPBF(r, v)
	}
	return scanXML(r, v)
}
