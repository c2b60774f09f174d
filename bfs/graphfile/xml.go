package graphfile

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"example.com/hoptable/internal/records"
)

// xmlProlog is a pattern for what may stand above the root.
const xmlProlog = `<\?[^>]*>|<!--(?s:.*?)-->|<!doctype[^\[>]*(?:\[[^\]]*\]\s*)?>`

// An xmlReader walks a document without keeping it. encoding/xml expands none
// of a document's own entities, and fetches nothing.
type xmlReader struct {
	*reader
	decoder *xml.Decoder
	source  io.LimitedReader // renewed for each token
	depth   int
	graphs  int
	text    []byte // of the element being read by [xmlReader.content]
}

// An element is a start tag, without regard to namespaces.
type element struct {
	name       string
	attributes []xml.Attr
	line       records.Line
}

func (e element) get(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// readXML calls read for each child of the root.
func (r *reader) readXML(root string, read func(*xmlReader, element)) {
	x := &xmlReader{reader: r, source: io.LimitedReader{R: r.in}}
	x.decoder = xml.NewDecoder(bufio.NewReader(&x.source))
	x.decoder.CharsetReader = func(charset string, text io.Reader) (io.Reader, error) {
		switch strings.ToLower(charset) {
		case "utf8", "utf-16", "utf-16le", "utf-16be", "ascii", "us-ascii": // these are UTF-8 by now
			return text, nil
		case "iso-8859-1", "latin1", "windows-1252", "cp1252":
			return charmap.Windows1252.NewDecoder().Reader(text), nil
		}
		return nil, errors.New("save the file as UTF-8")
	}
	for e := range x.children {
		if e.name != root {
			r.failf("expected <%s>, not <%s>", root, e.name)
		}
		for child := range x.children {
			read(x, child)
		}
	}
	r.noteUndeclared()
}

// children yields the children of the element that was just begun, and skips
// what the caller leaves unread of each.
func (x *xmlReader) children(yield func(element) bool) {
	for depth := x.depth; x.err == nil && x.depth >= depth; {
		x.source.N = maxToken
		line, _ := x.decoder.InputPos()
		x.line = records.Line{Number: line}
		token, err := x.decoder.Token()
		if err != nil || x.source.N <= 0 {
			x.failXML(err)
			return
		}
		switch t := token.(type) {
		case xml.StartElement:
			if x.depth++; x.depth > maxDepth {
				x.failf("elements are nested deeper than the limit of %d", maxDepth)
			} else if x.depth == depth+1 && !yield(element{t.Name.Local, t.Attr, x.line}) {
				return
			}
		case xml.EndElement:
			x.depth--
		case xml.CharData:
			if x.text != nil && len(x.text) <= maxName {
				x.text = append(x.text, t...)
			}
		}
	}
}

func (x *xmlReader) failXML(err error) {
	var syntax *xml.SyntaxError
	switch {
	case x.source.N <= 0:
		x.failf("a tag or a text is longer than the limit of %d MiB", maxToken>>20)
	case errors.Is(err, io.EOF):
	case errors.As(err, new(*records.Error)), errors.As(err, new(*fs.PathError)):
		x.fail(err)
	case errors.As(err, &syntax):
		x.failAt(records.Line{Number: syntax.Line}, "the XML is cut short or not well formed: %s", syntax.Msg)
	default:
		x.failf("%s", strings.TrimPrefix(err.Error(), "xml: "))
	}
}

// content returns the text of the element that was just begun, with that of its descendants.
func (x *xmlReader) content() string {
	x.text = []byte{}
	for range x.children {
		continue
	}
	text := strings.TrimSpace(string(x.text))
	x.text = nil
	return text
}

// beginGraph refuses a file of several graphs.
func (x *xmlReader) beginGraph() {
	if x.graphs++; x.graphs > 1 {
		x.failSecond("graph")
	}
}

// linkElement adds the edge of an element whose children have been read.
func (x *xmlReader) linkElement(e element, w way, weight string) {
	x.line = e.line
	if e.get("source") == "" || e.get("target") == "" {
		x.failf("the edge lacks a source or a target")
	}
	x.link(x.node(e.get("source")), x.node(e.get("target")), w, x.cost(weight))
}

// way reads a word for a direction. If there is none, the direction is usual.
func (x *xmlReader) way(word string, usual way) way {
	if word == "" {
		return usual
	}
	x.why = "as the file says"
	switch strings.ToLower(word) {
	case "directed", "true", "1":
		return oneWay
	case "undirected", "mutual", "false", "0":
		return twoWay
	default:
		x.failf("%s is not a direction: write directed or undirected", records.Quote(word))
	}
	return usual
}
