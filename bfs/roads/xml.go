package roads

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hoptable/internal/geo"
)

// scanXML reads the format of https://wiki.openstreetmap.org/wiki/OSM_XML.
func scanXML(r io.Reader, v visitor) error {
	d := xml.NewDecoder(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	// Every tag that matters is ASCII, so what a file declares makes no difference.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	x := xmlReader{visitors: map[string]func(*element) error{"node": v.node, "way": v.way, "relation": v.relation}}
	for {
		token, err := d.Token()
		switch t := token.(type) {
		case xml.StartElement:
			err = x.start(t)
		case xml.CharData:
			// Overpass sends as much as it has found, and then says this.
			if x.depth == 2 && bytes.Contains(t, []byte("runtime error")) {
				err = fmt.Errorf("the download is not complete: %.200q", bytes.TrimSpace(t))
			}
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

type xmlReader struct {
	visitors      map[string]func(*element) error
	rooted        bool // <osm> has begun
	depth         int
	element       element
	name, version string               // the element's
	visit         func(*element) error // or nil, if the element is of no interest
}

func (x *xmlReader) start(t xml.StartElement) (err error) {
	attribute := func(name string) string {
		for _, a := range t.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	number := func(name string) int64 {
		n, failed := strconv.ParseInt(attribute(name), 10, 64)
		if failed != nil {
			err = fmt.Errorf("<%s> has the %s %q, which is not a number", t.Name.Local, name, attribute(name))
		}
		return n
	}
	x.depth++
	e := &x.element
	switch name := t.Name.Local; {
	case name == "osmChange", name == "action": // the second is in Overpass's augmented diffs
		return errChanges
	case x.depth == 1 && name != "osm":
		return errNotOSM
	case x.depth == 1:
		x.rooted = true
	case x.depth == 2 && attribute("action") == "delete": // an editor keeps what its user removed
	case x.depth == 2 && attribute("visible") == "false":
		return errHistory
	case x.depth == 2 && x.visitors[name] != nil:
		id, version := number("id"), attribute("version")
		if name == x.name && id == e.id && version != x.version {
			return errHistory
		}
		x.visit, x.name, x.version = x.visitors[name], name, version
		*e = element{id: id, tags: e.tags[:0], nodes: e.nodes[:0], members: e.members[:0]}
		var ok bool
		e.at, ok = geo.Parse(attribute("lat") + "," + attribute("lon"))
		if name == "node" && !ok {
			return cmp.Or(err, errPlace)
		}
	case x.visit == nil || x.depth > 3:
	case name == "tag":
		e.tags = append(e.tags, tag{attribute("k"), attribute("v")})
	case name == "nd":
		e.nodes = append(e.nodes, number("ref"))
	case name == "member":
		e.members = append(e.members, member{number("ref"), attribute("type"), attribute("role")})
	}
	return err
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
