package container

import "fmt"

// A table may record what its names stand for in the program that built it.
const (
	nameTypeSection = "name type"
	maxNameType     = 64 // bytes
)

func (w *Writer) writeNameType(nameType string) error {
	if nameType == "" {
		return nil
	}
	if len(nameType) > maxNameType {
		return fmt.Errorf("a type of names has at most %d bytes", maxNameType)
	}
	return w.Add([]Frame{{nameTypeSection, NewCompressor().Fast([]byte(nameType))}})
}

func (f *File) readNameType() error {
	s := f.Section(nameTypeSection)
	if s.Pages() == 0 {
		return nil
	}
	s.known = false // no layout is to check it
	return s.Page(0, maxNameType, func(text []byte) error {
		f.NameType = string(text)
		return nil
	})
}
