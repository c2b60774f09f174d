package graphfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// tntpColumns are those of a file that does not name its own.
const tntpColumns = "init_node term_node capacity length free_flow_time b power speed toll link_type"

var (
	isFreeFlowTime = records.Called("fftt", "fft", "fftime", "ftime", "freeflow", "freeflowtt",
		"freeflowtraveltime", "time", "traveltime", "t0")
	timeBeforeLength = records.Pattern(`(?i)capacity.*(time|fft).*length`)
)

func (r *reader) isTNTP() bool {
	return r.begins(`~`+restOfLine, `<(?:number of (?:zones|nodes|links)|first thru node)>`)
}

// readTNTP reads a network of the Transportation Networks for Research: lines of
// "<KEY> VALUE", a comment that names the columns, and a one-way link on each line.
func (r *reader) readTNTP() {
	metadata, header := map[string]string{}, ""
	var first []string // the fields of the first link
	var weight, along int
	for r.next() {
		switch text := strings.TrimSpace(r.line.Text); {
		case text[0] == '<' && first == nil:
			key, value, _ := strings.Cut(text[1:], ">")
			metadata[strings.ToUpper(key)] = strings.TrimSpace(value)
		case text[0] == '~':
			header = strings.Trim(text, "~; \t")
		case metadata["NUMBER OF LINKS"] == "":
			r.failf("<NUMBER OF LINKS> is lacking above this line: " +
				"of the TNTP files, the network is the one named _net.tntp")
		default:
			fields := strings.Fields(strings.ReplaceAll(text, ";", " ;"))
			if first == nil {
				first = fields
				weight, along = r.tntpColumn(&r.weight, header, first), r.tntpColumn(&r.along, header, first)
			}
			if len(fields) != len(first) || !records.IsDigits(fields[0]) || !records.IsDigits(field(fields, 1)) {
				r.failf("expected two numbered nodes, and as many fields as the first link has: " +
					"the file is cut short or was edited")
			}
			from, to := r.node(fields[0]), r.node(field(fields, 1))
			r.link(from, to, oneWay, r.costs(field(fields, weight), field(fields, along)))
		}
	}
	r.line, r.why = records.Line{}, "as TNTP networks are"
	r.checkCount(r.line, r.count(metadata["NUMBER OF LINKS"], "links"), r.listed, "links")
	n := r.count(cmp.Or(metadata["NUMBER OF NODES"], "0"), "nodes")
	if _, last, ok := r.nodes.span(); ok && last <= n && !r.nodes.has("0") { // a few networks number their nodes freely
		r.addNumbers(1, n)
	}
	through := r.count(cmp.Or(metadata["FIRST THRU NODE"], "0"), "the first thru node")
	for x := range r.nodes.all() {
		if x >= 0 && int64(x) < through && through > 1 {
			r.zones = append(r.zones, x)
		}
	}
}

// tntpColumn returns the column of a measure, or -1. A header's names may have spaces and
// units, so "Free Flow Time (min)" is free_flow_time too.
func (r *reader) tntpColumn(m *measure, header string, link []string) int {
	width := len(slices.DeleteFunc(slices.Clone(link), func(f string) bool { return f == ";" }))
	names, misplaced := strings.Fields(tntpColumns), timeBeforeLength().MatchString(header)
	for _, d := range []records.Delimiter{records.Space, records.Tab} {
		own, _ := d.SplitFilled(header, nil)
		known := records.Side(field(own, 0)) == 0 || slices.ContainsFunc(own, records.Called("tail", "capacity"))
		if len(own) == width && known {
			names, misplaced = own, false
		}
	}
	name := m.name
	if m == &r.weight && r.opts.Weight == "" {
		name = "free_flow_time"
	}
	column := slices.IndexFunc(names, records.Called(strings.Join(records.Words(name), "")))
	if column < 0 && name == "free_flow_time" {
		column = slices.IndexFunc(names, isFreeFlowTime)
	}
	n, err := strconv.Atoi(name)
	switch {
	case name == "":
		return -1
	case err == nil && n > 2 && n <= width:
		column = n - 1
	case misplaced:
		r.failf("the header does not have one name for each field, nor the usual order: give %v the number of a column",
			m.option)
	case column < 2:
		r.failf("no column of numbers is called %s: give %v one of %q",
			records.Quote(name), m.option, names[min(2, len(names)):])
	}
	m.spelling = field(names, column)
	return column
}
