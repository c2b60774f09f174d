package geojson

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"

	"example.com/hoptable/internal/records"
)

// conversion returns the command line by which GDAL turns a file into GeoJSON in degrees.
func conversion(file string, options ...string) string {
	return ogr2ogr(file, "-wgs84.geojson", append(options, "-t_srs", "EPSG:4326")...)
}

// ogr2ogr returns the command line that converts a file into one whose name has another ending.
func ogr2ogr(file, ending string, options ...string) string {
	if filepath.Ext(file) == "" { // such as standard input
		file = "FILE"
	}
	converted := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) + ending
	switch format := strings.ToUpper(filepath.Ext(file)); format {
	case ".ZIP":
		file = "/vsizip/" + file
	case ".XLSX", ".XLS", ".ODS": // GDAL would find no header above cells that are all text
		options = append(options, "--config", "OGR_"+format[1:]+"_HEADERS", "FORCE")
	}
	words := []string{"ogr2ogr"}
	for _, word := range append(options, converted, file) {
		if !shellWord().MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

var shellWord = records.Pattern(`^[\pL\d_./:=+,-]+$`)

// refuseSystem returns the error for GeoJSON in a system other than WGS 84.
func refuseSystem(in *records.Scanner, system string) error {
	return in.Fatalf(records.Line{}, "%v: convert the file with %s", &SystemError{system}, conversion(in.Name()))
}

// Refuse returns the error for a table whose WKT is in such a system. GDAL reads no SRID there, and the
// options tell it the column.
func (e *SystemError) Refuse(in *records.Scanner, options ...string) error {
	return in.Fatalf(records.Line{}, "%v: remove SRID=…; from its cells, and convert the file with %s",
		e, conversion(in.Name(), append(options, "-s_srs", e.System)...))
}

// RefuseProjected returns the error for a file whose numbers are no degrees, and that names no system.
func RefuseProjected(in *records.Scanner, example Position, options ...string) error {
	return in.Fatalf(records.Line{}, "the coordinates are projected, or else not in degrees, as %.0f %.0f shows: "+
		"with their system's number as CODE, convert the file with %s",
		example.Lon, example.Lat, conversion(in.Name(), append(options, "-s_srs", "EPSG:CODE")...))
}

var xmlRoot = records.Pattern(`^\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?(gpx|kml)\b`)

// otherFormat returns the name of the input's format, if that is one of maps that is left to GDAL. It
// waits for no more than the first line of any other.
func otherFormat(in *records.Scanner) string {
	head, err := in.Peek(1) // any other error comes again with the next read
	if binary, ok := errors.AsType[*records.BinaryError](err); ok {
		return binary.Format
	}
	if string(head) == "<" {
		head, _ = in.Peek(1024)
		if root := xmlRoot().FindSubmatch(head); root != nil {
			return strings.ToUpper(string(root[1]))
		}
		if bytes.Contains(head, []byte("http://www.opengis.net/gml")) { // its root may have any name
			return "GML"
		}
	}
	return ""
}

// RefuseOtherFormats returns an error if the input is in a format that is left to GDAL.
func RefuseOtherFormats(in *records.Scanner) error {
	format, line := otherFormat(in), conversion(in.Name())
	switch format {
	case "":
		return nil
	case "GPX": // it has several layers, and GeoJSON takes one
		line += " waypoints"
	}
	return in.Fatalf(records.Line{}, "this is %s, and not a table of text or GeoJSON: convert it with %s", format, line)
}

// RefuseOtherMaps is RefuseOtherFormats for an input that may as well be a table without shapes. A
// workbook is left to the reader of tables, whose advice is to save it as CSV.
func RefuseOtherMaps(in *records.Scanner) error {
	_, err := in.Peek(1)
	if binary, ok := errors.AsType[*records.BinaryError](err); ok && !binary.OfMaps {
		return nil
	}
	return RefuseOtherFormats(in)
}

// RefuseAsPairs is RefuseOtherFormats for pairs of points, which can only be a table.
func RefuseAsPairs(in *records.Scanner) error {
	format := otherFormat(in)
	if head, _ := in.Peek(1); string(head) == "{" || string(head) == recordSeparator {
		format = "JSON"
	}
	if format == "" {
		return nil
	}
	return in.Fatalf(records.Line{}, "this is %s, and pairs are a table of text: convert it with %s",
		format, ogr2ogr(in.Name(), "-pairs.csv"))
}
