package server

import (
	"bytes"
	"cmp"
	"net/http"
	"strconv"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
)

const (
	jsonType = "application/json"
	npyType  = "application/x-npy"
)

// A reply is a whole answer. It is not streamed, so a late error still gets its status.
type reply struct {
	contentType string
	pieces      [][]byte
}

func jsonReply(body []byte) reply { return reply{jsonType, [][]byte{body}} }

func (r reply) size() (n int) {
	for _, piece := range r.pieces {
		n += len(piece)
	}
	return n
}

func (r reply) send(w http.ResponseWriter, status int) {
	w.Header()["Content-Type"] = []string{r.contentType}
	w.Header()["Content-Length"] = []string{strconv.Itoa(r.size())}
	w.WriteHeader(status)
	for _, piece := range r.pieces {
		_, _ = w.Write(piece) // it fails only if there is nobody to tell
	}
}

// rows returns the reply that has a question's rows in an array under key.
func (c *call) rows(key string, ask func(answer.Output) error) (reply, error) {
	return c.gather(output.JSONArray(key), ask)
}

// gather returns the reply that has what ask writes.
func (c *call) gather(format *output.Format, ask func(answer.Output) error) (reply, error) {
	text := &gatherer{call: c}
	err := ask(answer.Output{Writer: text, Format: format})
	return reply{jsonType, text.pieces}, cmp.Or(text.refusal, err)
}

// A gatherer keeps an answer whose size could not be foreseen, while there is room. It keeps
// pieces, since one growing slice would leave several times its size behind as garbage.
type gatherer struct {
	call    *call
	pieces  [][]byte
	size    int
	refusal error // as it was before the writer of rows wrapped it
}

func (g *gatherer) Write(piece []byte) (int, error) {
	g.size += len(piece)
	g.refusal = cmp.Or(g.refusal, g.call.checkAnswer(g.size), g.call.hold(int64(len(piece))))
	if g.refusal != nil {
		return 0, g.refusal
	}
	g.pieces = append(g.pieces, bytes.Clone(piece))
	return len(piece), nil
}
