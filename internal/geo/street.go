package geo

import (
	"errors"
	"math"
	"slices"
	"unsafe"

	"example.com/hoptable/internal/wire"
)

// ErrNoStreets is the answer of a network that was stored before format version 4 to a
// question that needs its streets, or the side of its traffic.
var ErrNoStreets = errors.New("the table is too old to know its streets and their sides: build it again")

// A Street is what a route tells its user of a stretch. The stretches of a way may share one.
//
// Streets have pages of their own, one beside each page of stretches, so that pairs and
// matrices never decode them.
type Street struct {
	Name       string
	Class      string     // the way's highway, or "ferry"
	Speeds     [2]float32 // in km/h, by side; 0 where it is closed
	Pushed     [2]bool    // by side: a cyclist walks
	Roundabout bool
}

// The flags of a street.
const (
	flagPushed     = 1 // and 2 for side 1
	flagRoundabout = 4
)

// A numberer numbers values as they first appear. In a page, the number after the highest
// so far is written as 0, which compresses better than a count.
type numberer[T comparable] map[T]int

// appendNumber appends the number of a value, and reports whether the value is new.
func (n numberer[T]) appendNumber(b []byte, value T) (_ []byte, isNew bool) {
	number, known := n[value]
	if !known {
		n[value] = len(n)
		return append(b, 0), true
	}
	return wire.AppendNumber(b, len(n)-number), false
}

// readNumbered is the inverse of appendNumber. It calls read for a new value.
func readNumbered[T any](c *wire.Cursor, known *[]T, read func() T) T {
	back := c.UpTo(len(*known))
	if back == 0 {
		*known, back = append(*known, read()), 1
	}
	return (*known)[len(*known)-back]
}

// The columns of a page of streets.
const (
	streetColumn = iota
	nameColumn
	classColumn
	speedColumn
	textColumn
	streetColumns
)

func encodeStreets(stretches []*Stretch) []byte {
	var column [streetColumns][]byte
	streets, names, classes := numberer[Street]{}, numberer[string]{}, numberer[string]{}
	putText := func(c int, texts numberer[string], text string) {
		var isNew bool
		column[c], isNew = texts.appendNumber(column[c], text)
		if isNew {
			column[textColumn] = wire.AppendText(column[textColumn], text)
		}
	}
	for _, s := range stretches {
		var street Street
		if s.Street != nil {
			street = *s.Street
		}
		var isNew bool
		column[streetColumn], isNew = streets.appendNumber(column[streetColumn], street)
		if !isNew {
			continue
		}
		putText(nameColumn, names, street.Name)
		putText(classColumn, classes, street.Class)
		flags := bit(street.Pushed[0], flagPushed) | bit(street.Pushed[1], 2*flagPushed)
		flags |= bit(street.Roundabout, flagRoundabout)
		column[speedColumn] = wire.AppendNumber(column[speedColumn], int(flags))
		for _, kmh := range street.Speeds {
			column[speedColumn] = wire.AppendNumber(column[speedColumn], int(math.Round(10*float64(kmh))))
		}
	}
	return joinColumns(column[:])
}

// decodeStreets finds the street of each stretch of a page.
func (n *Network) decodeStreets(number int, data []byte, streets *[]*Street) (bytes int, err error) {
	column := splitColumns(data, streetColumns)
	var known []*Street
	var names, classes []string
	readStreet := func() *Street {
		s := new(Street)
		s.Name = readNumbered(&column[nameColumn], &names, column[textColumn].Text)
		s.Class = readNumbered(&column[classColumn], &classes, column[textColumn].Text)
		flags := column[speedColumn].UpTo(2*flagRoundabout - 1)
		s.Roundabout = flags&flagRoundabout != 0
		for side := range 2 {
			s.Pushed[side] = flags>>side&flagPushed != 0
			s.Speeds[side] = float32(column[speedColumn].UpTo(math.MaxInt32)) / 10
		}
		return s
	}
	*streets = make([]*Street, n.pageLen(number))
	for i := range *streets {
		(*streets)[i] = readNumbered(&column[streetColumn], &known, readStreet)
	}
	if slices.ContainsFunc(column, func(c wire.Cursor) bool { return !c.Done() }) {
		return 0, errMalformed
	}
	return len(data) + 8*len(*streets) + int(unsafe.Sizeof(Street{}))*len(known), nil
}

// street returns that of the stretch with a number.
func (n *Network) street(stretch int32) (*Street, error) {
	if !n.HasStreets() {
		return nil, ErrNoStreets
	}
	streets, err := n.streets.get(int(stretch) / pageSize)
	if err != nil {
		return nil, err
	}
	return (*streets)[stretch%pageSize], nil
}
