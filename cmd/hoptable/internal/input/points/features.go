package points

import (
	"slices"

	"example.com/hoptable/cmd/hoptable/internal/input/geojson"
	"example.com/hoptable/internal/records"
)

// The id that a feature has beside its properties is a column too. Its name says how well it names the points.
const (
	featureID     = "feature id"
	featureIndex  = "feature index" // whole numbers in quotes, as GeoPandas writes a frame's index
	featureNumber = "fid"           // it only counts the features, and is called as GDAL calls it
)

// sampleSize is how many features are looked at to find columns of points among their properties.
const sampleSize = 200

// readFeatures reads GeoJSON as a table with a column for each property. A feature's point is that of
// its geometry, unless no feature has one or the user chose columns.
func (f *File) readFeatures() error {
	features, err := geojson.Read(f.in)
	switch {
	case err != nil:
		return err
	case f.opts.Limit > 0 && len(features) > f.opts.Limit:
		return ErrTooMany
	case len(features) == 0:
		return f.in.Fatalf(records.Line{}, "a list needs at least one feature")
	}
	if err := f.tabulate(features); err != nil {
		return err
	}
	hasGeometry := slices.ContainsFunc(features, func(f geojson.Feature) bool { return f.Geometry != nil })
	if hasGeometry && f.choice() == "" {
		err = f.readGeometries(features)
	} else {
		err = f.readProperties()
	}
	if err == nil {
		_, err = f.nameColumns()
	}
	return err
}

// tabulate makes a row of each feature, with the columns in the order in which they first occur.
func (f *File) tabulate(features []geojson.Feature) error {
	names, columns := []string{}, map[string]int{}
	idName := nameOfIDs(features)
	f.Points = make([]Point, len(features))
	for i, feature := range features {
		properties := feature.Properties
		if feature.ID.Text != "" {
			properties = slices.Insert(properties, 0, geojson.Property{Name: idName, Value: feature.ID})
		}
		for _, p := range properties {
			column, known := columns[p.Name]
			if !known {
				column, columns[p.Name], names = len(names), len(names), append(names, p.Name)
			}
			if len(names) > records.MaxColumns {
				return f.in.Fatalf(records.Line{}, "a list may have at most %d properties", records.MaxColumns)
			}
			f.Points[i].Row = f.Points[i].Row.With(records.Cell{Column: column, Text: p.Text, Literal: p.Literal})
		}
	}
	f.Table = records.NewTable(f.in, names)
	return nil
}

func nameOfIDs(features []geojson.Feature) string {
	ids := make([]string, len(features))
	isIndex := true
	for i, feature := range features {
		ids[i] = feature.ID.Text
		isIndex = isIndex && !feature.ID.Literal && records.IsDigits(ids[i]) && plainNumber().MatchString(ids[i])
	}
	switch {
	case records.IsSequence(ids) && (ids[0] == "0" || ids[0] == "1"):
		return featureNumber
	case isIndex:
		return featureIndex
	}
	return featureID
}

func (f *File) readGeometries(features []geojson.Feature) error {
	var s survey
	for i, feature := range features {
		position, err := feature.Geometry.Position()
		s.add(position, err)
		f.Points[i].State, f.Points[i].Err = state(position, err)
	}
	if s.isProjected() {
		return geojson.RefuseProjected(f.in, s.example)
	}
	return nil
}

// readProperties reads the points from columns, which is where GDAL leaves those of a workbook.
func (f *File) readProperties() error {
	t := f.Table
	for _, p := range f.Points[:min(len(f.Points), sampleSize)] {
		t.Rows = append(t.Rows, p.Row.Fields())
	}
	if err := f.chooseColumns(); err != nil {
		return err
	}
	fields := make([]string, max(f.Columns.Lat, f.Columns.Lon)+1)
	for i := range f.Points {
		p := &f.Points[i]
		for _, column := range f.Columns.List() {
			fields[column] = p.Row.Text(column)
		}
		p.State, p.Err = f.Columns.Point(fields)
	}
	return nil
}
