package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
)

// parameters sets values[i] to the query's value for keys[i], or leaves it empty.
// Any other key is an error, lest a misspelt one be ignored, but for the one that has chosen the table.
func parameters(query string, keys, values []string) error {
	for part := range strings.SplitSeq(query, "&") {
		key, text, _ := strings.Cut(part, "=")
		i := slices.Index(keys, key)
		value, err := url.QueryUnescape(text)
		switch {
		case part == "", key == tableKey:
		case i < 0:
			return badf("unknown parameter %.80q", key)
		case values[i] != "":
			return badf("%s is given twice", key)
		case err != nil:
			return badf("%s: %v", key, err)
		default:
			values[i] = value
		}
	}
	return nil
}

// decode reads one JSON object that has no keys but those of request. The example
// tells a client what to send instead.
func decode(body []byte, request any, example string) error {
	d := json.NewDecoder(bytes.NewReader(body))
	d.DisallowUnknownFields()
	err := d.Decode(request)
	var wrong *json.UnmarshalTypeError
	var cause string
	switch {
	case errors.As(err, &wrong):
		cause = strings.TrimPrefix(fmt.Sprintf("%s: unexpected %.80s", wrong.Field, wrong.Value), ": ")
	case err == io.EOF:
		cause = "the body is empty"
	case err != nil:
		cause = fmt.Sprintf("%.200s", strings.TrimPrefix(err.Error(), "json: "))
	case len(bytes.TrimSpace(body[d.InputOffset():])) > 0:
		cause = "text follows the object"
	default:
		return nil
	}
	return badf("%s; send JSON such as %s", cause, example)
}

// A name is a JSON string, or a number just as it is written. So 7157 is the node
// named "7157", and no state of a range passes through a float.
type name struct {
	text    string
	invalid bool // any other JSON value; refused later, where its place is known
}

func (n *name) UnmarshalJSON(text []byte) error {
	switch first := text[0]; {
	case first != '"':
		*n = name{text: string(text), invalid: first != '-' && (first < '0' || first > '9')}
	case bytes.IndexByte(text, '\\') < 0:
		*n = name{text: string(text[1 : len(text)-1])}
	default:
		*n = name{}
		return json.Unmarshal(text, &n.text)
	}
	return nil
}

func (n name) state(space *bfs.Space) (bfs.State, error) {
	if n.invalid {
		return 0, badf("a state is a string or a number, not %.40s", n.text)
	}
	return space.State(n.text)
}
