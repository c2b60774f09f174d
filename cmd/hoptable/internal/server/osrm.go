package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"example.com/hoptable/cmd/hoptable/internal/server/osrm"
)

// errStreamed says that an answer has been sent already.
var errStreamed = errors.New("streamed")

// osrm answers in OSRM's protocol. A short answer is a reply like any other, and a long
// one is streamed.
func (e *edition) osrm(w http.ResponseWriter, r *http.Request, path string) (reply, error) {
	if r.Method != http.MethodGet && r.Method != http.MethodPost {
		w.Header().Set("Allow", "GET, POST")
		return reply{}, refusef(http.StatusMethodNotAllowed, "OSRM's services take GET and POST")
	}
	var answer *osrm.Answer
	first, err := e.ask(func(ctx context.Context, _ http.Header, body []byte) (_ reply, err error) {
		answer, err = osrm.Ask(ctx, e.table, path, r.URL.RawQuery, body)
		if err != nil {
			return reply{}, err
		}
		piece, err := answer.Append(ctx, nil, e.limits.piece)
		return reply{jsonType, piece}, err
	}, r)
	if err != nil || answer.Done() {
		return first, err
	}
	held := answer.Bytes + len(first.body)
	if err := e.hold(held); err != nil {
		return reply{}, err
	}
	defer e.release(held)

	if err := e.stream(w, r, first.body, answer); err != nil {
		e.log.Printf("broke off an answer: %v", err)
		panic(http.ErrAbortHandler)
	}
	return reply{}, errStreamed
}

// connKey finds a request's connection in its context.
type connKey struct{}

// stream sends the first piece of an answer, and then the rest. Each piece is made in a
// slot, which is free while it is sent.
func (s *server) stream(w http.ResponseWriter, r *http.Request, piece []byte, rest *osrm.Answer) error {
	// VROOM cannot read chunks. Without them, to close the connection says that the
	// answer is whole. So until it is, a close must be a reset, even if the process dies.
	w.Header().Set("Transfer-Encoding", "identity")
	w.Header().Set("Content-Type", jsonType)
	conn := r.Context().Value(connKey{}).(*net.TCPConn)
	if err := conn.SetLinger(0); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(r.Context(), s.limits.stream)
	defer cancel()
	for {
		if err := conn.SetWriteDeadline(time.Now().Add(s.limits.write)); err != nil {
			return err
		}
		if _, err := w.Write(piece); err != nil {
			return err
		}
		if rest.Done() {
			return conn.SetLinger(-1)
		}
		_, err := s.inSlot(ctx, func(ctx context.Context) (_ reply, err error) {
			piece, err = rest.Append(ctx, piece[:0], s.limits.piece)
			return reply{}, err
		})
		if err != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
}
