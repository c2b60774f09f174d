package output

import (
	"fmt"
	"strings"

	"example.com/hoptable/internal/records"
)

// keptKeys returns what stands before the value of each column that is kept of a user's file. A name
// that is taken gets a number, as in jobs_2, since a GIS tells no two properties apart by case alone.
func keptKeys(answer []Column, kept []string) (keys []string) {
	uses := map[string]int{}
	for _, c := range answer {
		uses[strings.ToLower(c.Name)] = 1
	}
	for _, name := range kept {
		unused, folded := name, strings.ToLower(name)
		for uses[strings.ToLower(unused)] > 0 {
			uses[folded]++
			unused = fmt.Sprint(name, "_", uses[folded])
		}
		uses[strings.ToLower(unused)] = 1
		keys = append(keys, ","+string(AppendJSON(nil, unused))+":")
	}
	return keys
}

// appendKept appends cells as properties of a feature.
func (w *Writer) appendKept(b []byte, cells records.SparseRow) []byte {
	if w.keptKeys == nil {
		return b
	}
	for _, cell := range cells {
		if b = append(b, w.keptKeys[cell.Column]...); cell.Literal {
			b = append(b, cell.Text...)
		} else {
			b = AppendJSON(b, cell.Text)
		}
	}
	return b
}
