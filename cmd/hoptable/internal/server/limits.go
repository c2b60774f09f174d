package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
)

// limits bound what clients can make the server do. docs/server.md states them,
// and the Python package splits its requests to fit.
type limits struct {
	header, body, answer int // bytes of one request
	pairs, cells, states int // of one request
	piece                int // bytes from which an answer in OSRM's protocol is streamed

	working, waiting int   // requests at work; those and the ones in line
	held             int64 // bytes of all bodies and answers

	readHeader, read, work, write, stream, idle time.Duration
}

func defaultLimits() limits {
	return limits{
		header: 1 << 20, body: 4 << 20, answer: 64 << 20, piece: 1 << 20,
		pairs: 100_000, cells: 4_000_000, states: 100_000,
		working: 4, waiting: 256, held: 256 << 20,
		readHeader: 10 * time.Second, read: 30 * time.Second, work: time.Minute, write: 30 * time.Second,
		stream: 10 * time.Minute, idle: 2 * time.Minute,
	}
}

var errBusy error = &refusal{http.StatusServiceUnavailable, "the server is busy: try again"}

// inSlot runs work when its turn comes. The work ends if the client goes away.
func (s *server) inSlot(ctx context.Context, work func(context.Context) (reply, error)) (reply, error) {
	defer s.waiting.Add(-1)
	if s.waiting.Add(1) > int64(s.limits.waiting) {
		return reply{}, errBusy
	}
	ctx, cancel := context.WithTimeout(ctx, s.limits.work)
	defer cancel()
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
		return work(ctx)
	case <-ctx.Done():
		return reply{}, errBusy
	}
}

// hold counts n bytes that stay in memory for as long as a client dawdles. If it
// succeeds, they must be released.
func (s *server) hold(n int) error {
	if s.held.Add(int64(n)) > s.limits.held {
		s.release(n)
		return errBusy
	}
	return nil
}

func (s *server) release(n int) { s.held.Add(-int64(n)) }

func (s *server) holdAnswer(n int) error {
	if err := s.checkAnswer(n); err != nil {
		return err
	}
	return s.hold(n)
}

func (s *server) checkAnswer(n int) error {
	if n > s.limits.answer {
		return tooLargef("the answer is over %s: ask for less at a time", humanize.IBytes(uint64(s.limits.answer)))
	}
	return nil
}

// readBody holds the bytes as they arrive, not as they are announced, so that a
// claim costs nothing. Those that it returns must be released, even with an error.
func (s *server) readBody(r *http.Request) (body []byte, err error) {
	size := r.ContentLength
	for size <= int64(s.limits.body) {
		switch {
		case err == io.EOF:
			return body, nil
		case errors.Is(err, os.ErrDeadlineExceeded):
			return body, refusef(http.StatusRequestTimeout, "the body did not arrive within %v", s.limits.read)
		case err != nil:
			return body, badf("cannot read the body: %v", err)
		}
		var n int
		body = slices.Grow(body, 512)
		n, err = r.Body.Read(body[len(body):cap(body)])
		if err := s.hold(n); err != nil {
			return body, err
		}
		body = body[:len(body)+n]
		size = int64(len(body))
	}
	return body, tooLargef("the body is over %s: ask for less at a time", humanize.IBytes(uint64(s.limits.body)))
}
