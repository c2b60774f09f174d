package points

import (
	"cmp"
	"errors"
	"io"

	"example.com/hoptable/internal/records"
)

// readTable reads the points of delimited text.
func (f *File) readTable() (err error) {
	f.Table, err = f.in.Table(records.Search{
		Knows:   func(names []string) bool { return hasChosen(names, f.opts.Columns) || AreNamed(names) },
		IsDatum: isPoint,
	})
	if err != nil {
		return err
	}
	for _, note := range f.Table.Dropped() {
		f.noticef("%s", note)
	}
	if err := f.chooseColumns(); err != nil {
		return cmp.Or(f.checkStart(), err)
	}
	names, err := f.nameColumns()
	if err != nil {
		return cmp.Or(f.checkStart(), err)
	}
	for f.opts.Limit == 0 || len(f.Points) <= f.opts.Limit {
		line, fields, err := f.Table.Row()
		if errors.Is(err, io.EOF) {
			for _, note := range f.Table.CommentedRows() {
				f.noticef("%s", note)
			}
			return nil
		}
		if err != nil && !errors.Is(err, records.ErrMissing) {
			return err
		}
		p := Point{Line: line, Row: f.keep(fields, names)}
		p.State, p.Err = f.Columns.Point(fields)
		f.Points = append(f.Points, p)
		f.DecimalComma = f.DecimalComma || f.Columns.hasDecimalComma(fields)
	}
	return ErrTooMany
}

// checkStart returns a deeper cause for which no columns could be chosen, if there is one.
func (f *File) checkStart() error {
	if len(f.Table.Rows) > 0 {
		return f.checkHeader()
	}
	if _, err := f.in.Record(); !errors.Is(err, io.EOF) {
		return err
	}
	return f.Table.Refusef("the list has no points")
}

// checkHeader refuses names of columns that are not UTF-8.
func (f *File) checkHeader() error {
	for _, name := range f.Table.Names {
		if err := f.in.CheckText(f.Table.Header, name); err != nil {
			return err
		}
	}
	return nil
}

// keep returns the cells of a row that are wanted: all, or those that may be its name.
func (f *File) keep(fields []string, names []int) (row records.SparseRow) {
	if f.opts.Keep {
		return records.Sparse(fields)
	}
	for _, column := range names {
		row = row.With(records.Cell{Column: column, Text: records.Field(fields, column)})
	}
	return row
}
