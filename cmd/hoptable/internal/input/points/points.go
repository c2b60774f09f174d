// Package points reads points as people keep them, in tables and in GeoJSON. It finds the columns of
// their coordinates and of their names.
package points

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/geojson"
	"example.com/hoptable/internal/records"
)

// Options adjust [Read].
type Options struct {
	// Side is the end that is taken from a table of trips: 0 for the source, or 1 for the target.
	Side int
	// Columns, if set, is the user's choice of the points' columns: LAT,LON, or one that holds whole points.
	Columns string
	// MayLack says that a file without those columns is read as if there were no choice.
	MayLack bool
	// NameColumn, if set, is the user's choice of the column of names, made with NameOption.
	NameColumn string
	NameOption records.Option
	// Keep gives each point its whole row.
	Keep bool
	// Limit, unless 0, is the most points that a file may have.
	Limit int
}

// ErrTooMany is the error for a file with more points than [Options.Limit].
var ErrTooMany = errors.New("the file has too many points")

// A File is a list of points that has been read.
type File struct {
	Table   *records.Table
	Points  []Point
	Columns *Columns // of the points; nil for the geometry of GeoJSON
	Chosen  bool     // those are the columns of [Options.Columns]
	// NameColumn is -1 if the rows were numbered.
	NameColumn int
	// DecimalComma says that the coordinates are written so.
	DecimalComma bool
	Notices      []string

	in        *records.Scanner
	opts      Options
	isGeoJSON bool
}

// A Point is one row of a list.
type Point struct {
	Name  string
	State bfs.State
	// Err says why the row has no point. It wraps [bfs.ErrState] if the row may be left out.
	Err  error
	Line records.Line // the zero Line in GeoJSON
	Row  records.SparseRow
}

// Read reads a table with columns of coordinates, or GeoJSON.
func Read(in *records.Scanner, opts Options) (*File, error) {
	f := &File{in: in, opts: opts, isGeoJSON: geojson.Begins(in)}
	if err := geojson.RefuseOtherFormats(in); err != nil {
		return nil, err
	}
	read := f.readTable
	if f.isGeoJSON {
		read = f.readFeatures
	}
	if err := read(); err != nil {
		return nil, err
	}
	return f, f.name()
}

func (f *File) noticef(format string, args ...any) {
	message, _ := f.in.Sprintf(format, args...)
	f.Notices = append(f.Notices, f.in.Name()+": "+message)
}

// choice returns the user's choice of columns, unless it is meant for another file.
func (f *File) choice() string {
	isNumbered := !f.isGeoJSON && records.IsDigits(strings.ReplaceAll(f.opts.Columns, ",", ""))
	if isNumbered || !f.opts.MayLack || hasChosen(f.Table.Names, f.opts.Columns) {
		return f.opts.Columns
	}
	return ""
}

// chooseColumns chooses those of the points, once the table has its first rows.
func (f *File) chooseColumns() error {
	t, choice := f.Table, f.choice()
	c, err := chooseList(t, choice, f.opts.Side)
	if err != nil {
		return err
	}
	f.Columns, f.Chosen, t.Needed = &c, choice != "", c.List()
	switch _, _, isPlain := axis(degreeAxis(), t.Name(c.Lat)); {
	case f.Chosen:
	case c.Lat == c.Lon:
		f.noticef("took %s as the points", t.Describe("", c.Lat))
	case !isPlain:
		f.noticef("took %s as the latitude and the longitude", t.Describe(" and ", c.Lat, c.Lon))
	}
	return c.CheckDegrees(f.in, t)
}

// nameColumns returns the columns that may name the points.
func (f *File) nameColumns() (columns []int, err error) {
	if f.opts.NameColumn != "" {
		role := records.Role{What: "the points' names", Option: f.opts.NameOption, Choice: f.opts.NameColumn}
		if f.NameColumn, err = f.Table.Column(role); err == nil && f.NameColumn >= f.Table.Width {
			err = f.Table.Refusef("%v: there is no such column", role.Option.With(role.Choice))
		}
		return []int{f.NameColumn}, err
	}
	for _, c := range f.header().candidates() {
		columns = append(columns, c.column)
	}
	return columns, nil
}

func (f *File) header() Header {
	if f.Table.IsShifted() {
		return Header{}
	}
	return Header{f.Table.Names, f.Columns, f.opts.Side}
}

// name gives each point its name, or else the number of its row.
func (f *File) name() error {
	if f.opts.NameColumn == "" {
		var notice string
		if f.NameColumn, notice = f.header().NameColumn(len(f.Points), f.summarize); f.NameColumn < 0 {
			f.noticef("%s: choose one with %v", notice, f.opts.NameOption)
		} else {
			f.noticef("%s", notice)
		}
	}
	for i := range f.Points {
		p := &f.Points[i]
		switch p.Name = p.Row.Text(f.NameColumn); {
		case f.NameColumn < 0:
			p.Name = strconv.Itoa(i + 1)
		case p.Name == "":
			p.Name = fmt.Sprint("row ", i+1) // a bare number could be the id of another
		}
		if err := f.in.CheckText(p.Line, p.Name); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) summarize(column int) Summary {
	seen, areNumbers := make(map[string]struct{}, len(f.Points)), true
	for i := range f.Points {
		if cell := f.Points[i].Row.Text(column); !isGap(cell) {
			seen[cell] = struct{}{}
			areNumbers = areNumbers && records.IsNumber(cell) && (cell[0] != '0' || cell == "0")
		}
	}
	return Summary{len(seen), areNumbers}
}

// Refuse returns an error about one of the points.
func (f *File) Refuse(p *Point, err error) *records.Error {
	reason := fmt.Sprintf("point %s: %v", records.Quote(p.Name), err)
	return &records.Error{File: f.in.Name(), Line: p.Line, Reason: reason, Cause: err}
}
