package roads

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/records"
)

// scanXML reads the format of https://wiki.openstreetmap.org/wiki/OSM_XML.
func (f *mapFile) scanXML(r *bufio.Reader, v visitor) error {
	d := xml.NewDecoder(asUTF8(r))
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	x := xmlReader{file: f}
	x.visitors = map[string]func(*element) error{"node": v.node, "way": v.way, "relation": v.relation}
	for {
		token, err := d.Token()
		switch t := token.(type) {
		case xml.StartElement:
			err = x.start(d, t)
		case xml.EndElement:
			err = x.end()
		}
		var syntax *xml.SyntaxError
		switch {
		case err == nil:
		case !x.rooted && (errors.Is(err, io.EOF) || errors.As(err, &syntax)):
			return errNotOSM
		case errors.Is(err, io.EOF):
			return nil
		case !x.rooted || errors.As(err, &syntax):
			return err
		default:
			line, _ := d.InputPos()
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

var declaresLatin1 = records.Pattern(`(?i)^<\?xml[^>]*encoding=.(iso-8859-15?|latin-?1|windows-1252)\b`)

// asUTF8 decodes a file. Only the names of streets are beyond ASCII, so a byte that makes
// no sense is replaced and is no error.
func asUTF8(r *bufio.Reader) io.Reader {
	decoder := unicode.UTF8.NewDecoder()
	if head, _ := r.Peek(100); declaresLatin1().Match(head) {
		decoder = charmap.Windows1252.NewDecoder()
	}
	return transform.NewReader(r, unicode.BOMOverride(decoder))
}

type xmlReader struct {
	file     *mapFile
	visitors map[string]func(*element) error
	rooted   bool // <osm> has begun
	depth    int
	element  element
	version  string               // the element's
	visit    func(*element) error // or nil, if the element is of no interest
}

func (x *xmlReader) start(d *xml.Decoder, start xml.StartElement) error {
	t := xmlTag{start}
	name := t.Name.Local
	if x.rooted && (name == "error" || name == "remark") {
		return checkMessage(d, start)
	}
	x.depth++
	switch {
	case name == "osmChange", name == "action": // the second is in Overpass's augmented diffs
		return errChanges
	case x.depth == 1 && name != "osm":
		return errNotOSM
	case x.depth == 1:
		x.rooted = true
		x.file.stated = t.date("timestamp")
	case x.depth == 2 && name == "meta":
		x.file.stated = t.date("osm_base")
	case x.depth == 2 && x.visitors[name] != nil:
		return x.startElement(t)
	case x.depth == 3 && x.visit != nil:
		return x.addPart(t)
	}
	return nil
}

// checkMessage reads what a server has written among the data. The main API and Overpass
// both send as much as they have found, and then say that they failed.
func checkMessage(d *xml.Decoder, start xml.StartElement) error {
	var text []byte
	if err := d.DecodeElement(&text, &start); err != nil {
		return err
	}
	if start.Name.Local == "error" || bytes.Contains(text, []byte("runtime error")) {
		return fmt.Errorf("the download is not complete, since the server sent an error: %.200q", bytes.TrimSpace(text))
	}
	return nil
}

func (x *xmlReader) startElement(t xmlTag) error {
	id, err := t.number("id")
	if err != nil {
		return err
	}
	e, kind, version := &x.element, t.Name.Local, t.attribute("version")
	if kind == e.kind && id == e.id && version != x.version {
		return errHistory
	}
	e.reset(kind, id)
	x.version = version
	if t.attribute("action") == "delete" || t.attribute("visible") == "false" {
		return nil // an editor keeps what was removed
	}
	x.visit = x.visitors[kind]
	switch kind {
	case "way":
		x.file.noteEdit(t.date("timestamp"))
	case "node":
		if e.at = t.point(); e.at == missing {
			return errPlace
		}
	}
	return nil
}

func (x *xmlReader) addPart(t xmlTag) error {
	e := &x.element
	switch t.Name.Local {
	case "tag":
		e.tags = append(e.tags, tag{t.attribute("k"), t.attribute("v")})
	case "nd":
		id, err := t.number("ref")
		e.nodes = append(e.nodes, id)
		e.points = append(e.points, t.point())
		return err
	case "member":
		id, err := t.number("ref")
		e.members = append(e.members, member{id, t.attribute("type"), t.attribute("role")})
		return err
	}
	return nil
}

func (x *xmlReader) end() error {
	x.depth--
	visit := x.visit
	if x.depth != 1 || visit == nil {
		return nil
	}
	x.visit = nil
	return visit(&x.element)
}

type xmlTag struct{ xml.StartElement }

func (t xmlTag) attribute(name string) string {
	for _, a := range t.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (t xmlTag) number(name string) (int64, error) {
	n, err := strconv.ParseInt(t.attribute(name), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("<%s> has the %s %q, which is not a number", t.Name.Local, name, t.attribute(name))
	}
	return n, nil
}

// date returns the zero time if the attribute is not a date.
func (t xmlTag) date(name string) time.Time {
	date, _ := time.Parse(time.RFC3339, t.attribute(name))
	return date
}

func (t xmlTag) point() geo.Point {
	if lat := t.attribute("lat"); lat != "" {
		if p, ok := geo.Parse(lat + "," + t.attribute("lon")); ok {
			return p
		}
	}
	return missing
}
