package graphfile

import (
	"bufio"
	"cmp"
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
		if a.Name.Local == name && a.Name.Space == "" {
			return a.Value
		}
	}
	return ""
}

// A schema has the attributes that a file defines for its nodes or its edges.
type schema struct {
	names    map[string]string // by id
	defaults attributes
}

func newSchema() schema { return schema{map[string]string{}, attributes{}} }

func (s schema) name(id string) string { return cmp.Or(s.names[id], id) }

// define reads the definition of an attribute, which was just begun.
func (x *xmlReader) define(s schema, id, name string) {
	s.names[id] = name
	for child := range x.children {
		if child.name == "default" {
			s.defaults[name] = x.content()
		}
	}
}

var xmlVersion11 = records.Pattern(`^\s*<\?xml\s+version\s*=\s*["']1\.1`)

func (r *reader) newXMLReader() *xmlReader {
	x := &xmlReader{reader: r, source: io.LimitedReader{R: r.in, N: maxToken}}
	// encoding/xml refuses version 1.1, which differs only in allowing more characters.
	text := bufio.NewReader(&x.source)
	head, _ := text.Peek(64) // an error comes again with the next read
	if version := xmlVersion11().Find(head); version != nil {
		version[len(version)-1] = '0'
	}
	x.decoder = xml.NewDecoder(text)
	r.why = "as the file says"
	x.decoder.CharsetReader = func(charset string, text io.Reader) (io.Reader, error) {
		if r.opts.Encoding != "" { // the scanner has decoded the text, and the user's word beats the file's
			return text, nil
		}
		switch strings.ToLower(charset) {
		case "utf8", "utf-16", "utf-16le", "utf-16be", "ascii", "us-ascii": // these are UTF-8 by now
			return text, nil
		case "iso-8859-1", "latin1", "windows-1252", "cp1252":
			return charmap.Windows1252.NewDecoder().Reader(text), nil
		}
		return nil, errors.New("save the file as UTF-8")
	}
	return x
}

// readRoot calls read for each child of the root.
func (x *xmlReader) readRoot(root string, read func(element)) {
	for e := range x.children {
		if e.name != root {
			x.failf("expected <%s>, not <%s>", root, e.name)
		}
		for child := range x.children {
			read(child)
		}
	}
	x.checkDeclared()
	if x.said[oneWay]+x.said[twoWay] == 0 {
		x.why = ""
	} else if x.said[unsaid] > 0 && x.said[oneWay] > 0 && x.opts.Directed == Auto {
		x.refusef("some edges are directed, and the file has no edgedefault for the others: use %v or %v",
			optDirected, optUndirected)
	}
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
			x.depth++
			if x.depth > maxDepth {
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
	x.graphs++
	if x.graphs > 1 {
		x.failSecond("graph")
	}
}

// linkElement adds the edge of an element whose children have been read.
func (x *xmlReader) linkElement(e element, w way, data attributes) {
	x.line = e.line
	if e.get("source") == "" || e.get("target") == "" {
		x.failf("the edge lacks a source or a target")
	}
	x.link(x.node(e.get("source")), x.node(e.get("target")), w, x.edgeCost(data))
}
