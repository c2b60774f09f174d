package output

import (
	"cmp"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// Plain is fields with spaces or line breaks between, as a contest has them.
var Plain = &Format{
	Name: "plain", Endings: []string{"txt"}, Terse: true,
	newSyntax: func(names Names, opts Options) syntax { return &plain{names, opts} },
}

type plain struct {
	names Names
	Options
}

func (p *plain) frame(columns []Column) frame {
	f := frame{noWay: *cmp.Or(p.NoWay, new("-1")), infinity: "inf"}
	begun := false
	for _, c := range columns {
		next := field{omitted: c.Echo || c.Aside}
		if begun && !next.omitted {
			next.prefix = string(cmp.Or(c.Lead, ' '))
		}
		if c.Lead != '\n' { // between spaces, a gap would shift the fields after it
			next.none = `""`
		}
		f.fields, begun = append(f.fields, next), begun || !next.omitted
	}
	return f
}

func (*plain) appendText(b []byte, text string) []byte {
	return records.AppendField(b, text, records.AnySpace)
}

func (p *plain) appendState(b []byte, x bfs.State) []byte { return p.names.AppendPlain(b, x) }

func (p *plain) appendPath(b []byte, path []bfs.State) []byte { return p.names.AppendPlain(b, path...) }

func (p *plain) appendTexts(b []byte, texts []string) []byte {
	for i, text := range texts {
		if i > 0 {
			b = append(b, ' ')
		}
		b = p.appendText(b, text)
	}
	return b
}

func (*plain) appendEnd(b []byte, _ Shape) []byte { return append(b, '\n') }

// appendFailure keeps the number of lines, so that later answers stay where they are expected.
func (*plain) appendFailure(b, _ []byte, lacking []field, _ failure) []byte {
	b = append(b, "error"...)
	for _, f := range lacking {
		if f.prefix == "\n" {
			b = append(b, "\nerror"...)
		}
	}
	return b
}
