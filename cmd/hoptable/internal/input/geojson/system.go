package geojson

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// A system is the member "crs" of the GeoJSON from before RFC 7946, which GDAL and PostGIS still
// write. It has a name, a code of EPSG, or a link.
type system struct {
	Properties struct{ Name, Code, Href Value }
}

// nearWGS84 has the codes of the geographic systems that lie within about 2 m of WGS 84. Those are
// the datums that are tied to the earth's centre. The EPSG dataset is the source.
const nearWGS84 = "4326 4979 9057 9755 CRS84 CRS84H " + // WGS 84
	"4258 4937 4023 4075 4081 4151 4171 4173 4180 4619 4659 4661 4669 4670 4747 4761 4765 5013 5252 5324 " +
	"6706 7683 7798 8086 8685 9140 9702 9777 9782 " + // ETRS89, its national forms, and the rest of Europe
	"4269 CRS83 4152 4617 4759 6318 4483 6365 " + // NAD83 and Mexico
	"4674 4170 4189 4190 4686 4694 4758 5340 5354 5365 5371 5373 5381 5393 " + // SIRGAS and Latin America
	"4283 7843 7844 4167 5546 " + // GDA94, GDA2020, NZGD2000 and PNG94
	"4490 4612 6668 4737 3824 4755 4757 5246 5264 7686 8427 8431 " + // CGCS2000, JGD2011 and the rest of Asia
	"4148 3889 4046 4163 4702 7373 8818 9333 " + // Africa and Arabia
	"4463 4470 4558 4624 4627 4687 4749 5489" // France overseas

func isNearWGS84(code string) bool {
	return slices.Contains(strings.Fields(nearWGS84), strings.ToUpper(code))
}

// systemCode matches the usual spellings: EPSG:4326, urn:ogc:def:crs:OGC:1.3:CRS84 and
// http://www.opengis.net/def/crs/EPSG/0/4326.
var systemCode = records.Pattern(`(?i)^(?:.*EPSG.*?[:/#]|.*OGC.*[:/]|)(\d+|CRS\d\dh?)$`)

// foreignSystem returns the name of a system that a geometry declares and that is not near WGS 84,
// or else "".
func (g *Geometry) foreignSystem() string {
	if g == nil {
		return ""
	}
	for i := range g.Geometries {
		if name := g.Geometries[i].foreignSystem(); name != "" {
			return name
		}
	}
	if g.CRS == nil {
		return ""
	}
	name := cmp.Or(g.CRS.Properties.Name.Text, g.CRS.Properties.Code.Text, g.CRS.Properties.Href.Text)
	switch code := systemCode().FindStringSubmatch(name); {
	case code == nil:
		return records.Quote(name)
	case isNearWGS84(code[1]):
		return ""
	case records.IsDigits(code[1]):
		return "EPSG:" + code[1]
	default:
		return code[1]
	}
}

// A SystemError is about a cell whose coordinates are declared not to be degrees of WGS 84.
type SystemError struct{ System string }

func (e *SystemError) Error() string {
	return "the coordinates are in " + e.System + ", and not in degrees of WGS 84"
}
