package changes

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/internal/records"
)

// absent is the number of a column that a table lacks.
const absent = -1

// A sheet is a table of ways or of segments, with the numbers of its columns.
type sheet struct {
	*records.Table
	way, from, to, kmh, factor, direction int

	changes roads.Changes
	speeds  map[waySide]roads.Speed
}

type waySide struct {
	way  int64
	side int
}

func readTable(in *records.Scanner) (changes roads.Changes, unread []string, err error) {
	t, err := in.Table(records.Search{Knows: namesChanges})
	if err != nil {
		return changes, nil, err
	}
	s := &sheet{Table: t, speeds: map[waySide]roads.Speed{}}
	if t.Names == nil {
		unread, err = s.assumeColumns()
	} else {
		unread, err = s.findColumns()
	}
	if err != nil {
		return changes, nil, in.Fatalf(t.Header, "%v", err)
	}
	add := s.addWay
	if s.way == absent {
		add = s.addSegment
	}
	for {
		line, fields, err := t.Row()
		if errors.Is(err, io.EOF) {
			return s.changes, slices.Concat(t.Dropped(), t.CommentedRows(), unread), nil
		}
		if err != nil {
			return changes, nil, err
		}
		if err := add(fields); err != nil {
			return changes, nil, in.Errorf(line, "%v", err)
		}
	}
}

func namesChanges(names []string) bool {
	has := func(is func(string) bool) bool { return slices.ContainsFunc(names, is) }
	return (has(isWay) || has(isFromNode)) && (has(isKMH) || has(isFactor))
}

// assumeColumns takes a table without a header as way_id,kmh or as OSRM's from_node,to_node,kmh.
func (s *sheet) assumeColumns() (unread []string, err error) {
	s.factor, s.direction = absent, absent
	if !slices.ContainsFunc(s.Rows, func(row []string) bool { return len(row) > 2 }) {
		s.way, s.kmh = 0, 1
		s.Needed = []int{s.way, s.kmh}
		return nil, nil
	}
	if timeOrDirection().MatchString(records.Field(s.Rows[0], 2)) {
		return nil, errors.New("three columns without a header are from_node,to_node,kmh: " +
			"give a table of ways a header, such as way_id,kmh,direction")
	}
	s.way, s.from, s.to, s.kmh = absent, 0, 1, 2
	s.Needed = []int{s.from, s.to, s.kmh}
	if s.Width > 3 {
		unread = []string{"the columns after from_node,to_node,kmh are not read"}
	}
	return unread, nil
}

func (s *sheet) findColumns() (unread []string, err error) {
	find := func(is func(string) bool) int {
		columns := s.Where(func(i int) bool { return is(s.Name(i)) })
		if len(columns) == 0 {
			return absent
		}
		if len(columns) > 1 {
			err = fmt.Errorf("the columns %s mean the same: keep one", s.Describe(" and ", columns...))
		}
		return columns[0]
	}
	s.way, s.from, s.to = find(isWay), find(isFromNode), find(isToNode)
	s.kmh, s.factor, s.direction = find(isKMH), find(isFactor), find(isDirection)
	var read []int
	switch {
	case err != nil:
		return nil, err
	case s.from != absent && s.to != absent && s.kmh != absent:
		read = []int{s.from, s.to, s.kmh, s.way} // the nodes imply the way
		s.way, s.Needed = absent, read[:3]
	case s.way != absent && (s.kmh != absent || s.factor != absent):
		read = []int{s.way, s.kmh, s.factor, s.direction}
		s.Needed = read[:1]
	default:
		return nil, errors.New("a table of changes needs one column called way_id and one called kmh or factor, " +
			"or else from_node, to_node and kmh")
	}
	for _, column := range []int{s.kmh, s.factor} {
		if err := checkUnit(records.Field(s.Names, column)); err != nil {
			return nil, fmt.Errorf("the column %w", err)
		}
	}
	return s.checkOthers(s.Where(func(i int) bool { return !slices.Contains(read, i) }))
}

var timeOrDirection = records.Pattern(`(?i)^(\d\d?:\d\d(:\d\d)?( ?[-–] ?\d\d?:\d\d)?|mo-(fr|sa|su)|(for|back)ward)$`)

// checkOthers refuses the columns that are not read if they matter, by their names or by their cells.
func (s *sheet) checkOthers(columns []int) (unread []string, err error) {
	var named []int
	for _, i := range columns {
		if err := checkUnread(s.Name(i)); err != nil {
			return nil, fmt.Errorf("the column %w", err)
		}
		if slices.ContainsFunc(records.Cells(s.Rows, i), timeOrDirection().MatchString) {
			return nil, fmt.Errorf("the column %s has times or directions, which would alter what the changes mean: "+
				"call it direction, or keep the changes of one time in each file and remove it", s.Describe("", i))
		}
		if s.Name(i) != "" {
			named = append(named, i)
		}
	}
	if named == nil {
		return nil, nil
	}
	return []string{"these columns are not read: " + s.Describe(", ", named...)}, nil
}

func (s *sheet) addSegment(fields []string) error {
	from, errFrom := records.Integer(fields[s.from], s.Delimiter)
	to, errTo := records.Integer(fields[s.to], s.Delimiter)
	speed, errSpeed := parseSpeed(fields[s.kmh], "")
	if n := len(s.changes.Segments); n == cap(s.changes.Segments) {
		s.changes.Segments = slices.Grow(s.changes.Segments, n) // append would copy millions too often
	}
	s.changes.Segments = append(s.changes.Segments, roads.SegmentChange{From: from, To: to, KMH: speed.KMH})
	return cmp.Or(errFrom, errTo, errSpeed)
}

func (s *sheet) addWay(fields []string) error {
	cell := func(column int) string {
		if text := records.Field(fields, column); !records.IsMissing(text) {
			return text
		}
		return ""
	}
	if s.Names == nil && len(fields) > 2 {
		return errors.New("this row has more than the way_id,kmh of the first ones")
	}
	if cell(s.kmh)+cell(s.factor) == "" {
		return errors.New("the speed is missing: write 0 to close the way, or remove the row")
	}
	id := strings.TrimPrefix(fields[s.way], "way/") // as Overpass and the website write it
	way, errWay := records.Integer(id, s.Delimiter)
	speed, errSpeed := parseSpeed(cell(s.kmh), cell(s.factor))
	direction, errDirection := parseDirection(cell(s.direction))
	if err := cmp.Or(errWay, errSpeed, errDirection); err != nil {
		return err
	}
	for side, named := range direction.Sides() {
		if !named {
			continue
		}
		if earlier, listed := s.speeds[waySide{way, side}]; listed && earlier != speed {
			return fmt.Errorf("way %d already has %s: keep one row for each direction", way, describe(earlier))
		}
		s.speeds[waySide{way, side}] = speed
	}
	s.changes.Ways = append(s.changes.Ways, roads.WayChange{Way: way, Direction: direction, Speed: speed})
	return nil
}

func describe(s roads.Speed) string {
	if s.Factor != 0 {
		return fmt.Sprintf("a factor of %g", s.Factor)
	}
	return fmt.Sprintf("a speed of %g", s.KMH)
}

func parseDirection(text string) (roads.Direction, error) {
	switch strings.ToLower(text) {
	case "", "both":
		return roads.Both, nil
	case "forward", "forwards":
		return roads.Forward, nil
	case "backward", "backwards":
		return roads.Backward, nil
	}
	return 0, fmt.Errorf("the direction is %s: want forward or backward, by the order of the way's nodes, or both",
		records.Quote(text))
}
