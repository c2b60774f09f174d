package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"

	"github.com/dustin/go-humanize"
)

// A call is one request while it is answered. It is admitted to each step that takes memory
// or time: first to decode what it has sent, and then to the work that this asks for.
type call struct {
	*server
	*edition // that answers; nil until a table is chosen
	request  *http.Request
	response *response
	claim    *claim
	kept     int64         // the part of the claim that outlasts a step: the request itself
	room     int64         // the part that is set aside for the answer, and still unused
	slots    chan struct{} // of which the call has one; nil between its turns
}

// respond sends what a route's handler answers, or explains its error.
func (s *server) respond(route string, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		claim := &connOf(r).claim
		c := &call{server: s, request: r, response: w.(*response), claim: claim, kept: claim.bytes}
		c.response.route = route
		switch answer, err := c.answer(handle); {
		case err == nil:
			answer.send(w, http.StatusOK)
		case errors.Is(err, errStreamed):
		case errors.Is(err, errBrokenOff):
			c.response.cause = causeBrokenOff
			panic(http.ErrAbortHandler) // which is how a handler asks net/http to drop a connection
		default:
			s.refuse(c.response, r, err)
		}
	}
}

// answer makes the reply to a request, and gives back all that the work took.
func (c *call) answer(handle handler) (_ reply, err error) {
	defer catchPanic(&err)
	defer c.giveBack()
	defer c.endTurn()
	answer, err := handle(c)
	if err == nil {
		err = c.keep(answer)
	}
	if err != nil {
		c.noteDamage(err)
		c.claim.shrink(c.kept)
		return reply{}, err
	}
	return c.compress(answer), nil
}

// admit waits until there is memory for a step that takes so many bytes beside the call's room,
// and then for a turn.
func (c *call) admit(ctx context.Context, bytes int64) error {
	c.endTurn()
	c.claim.shrink(c.kept)
	if err := c.claim.await(ctx, c.kept+c.room+bytes); err != nil {
		return err
	}
	return c.takeTurn(ctx)
}

// admitToDecode is admit for the step that turns text with so many items into values.
func (c *call) admitToDecode(ctx context.Context, text, items int) error {
	decoded := decodedBytes(text, items)
	err := c.admit(ctx, 3*decoded) // for the decoder's buffer, and lists that grow
	c.kept += decoded
	return err
}

// takeTurn waits for a slot. Small requests have their own, so they never queue behind large ones.
func (c *call) takeTurn(ctx context.Context) error {
	slots := c.smallSlots
	if c.claim.bytes > c.limits.small {
		slots = c.largeSlots
	}
	// A free slot is taken even if the time is up: only a request that had to wait is told "busy".
	select {
	case slots <- struct{}{}:
	default:
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return errBusy
		}
	}
	c.slots = slots
	return nil
}

func (c *call) endTurn() {
	if c.slots != nil {
		<-c.slots
		c.slots = nil
	}
}

// hold makes room for more bytes in a step that is under way. It claims what was not set aside.
func (c *call) hold(bytes int64) error {
	lacking := max(0, bytes-c.room)
	c.room -= bytes - lacking
	return c.claim.resize(c.claim.bytes + lacking)
}

// keep claims for an answer alone, which stays in memory for as long as its client dawdles.
func (c *call) keep(answer reply) error {
	if err := c.checkAnswer(answer.size()); err != nil {
		return err
	}
	bytes := min(c.kept, c.claim.bytes) // a very large request has claimed less than it keeps
	for _, piece := range answer.pieces {
		bytes += int64(cap(piece))
	}
	return c.claim.resize(bytes)
}

// readBody claims memory as the bytes arrive, not as they are announced, so that a promise
// costs nothing. It needs no turn, so a slow client keeps no one from working.
func (c *call) readBody() (body []byte, err error) {
	size, longest := c.request.ContentLength, c.limits.body
	if size >= 0 {
		longest = int(min(size, int64(longest)))
	}
	for size <= int64(c.limits.body) {
		switch {
		case err == io.EOF:
			c.kept += int64(cap(body))
			return body, nil
		case errors.Is(err, os.ErrDeadlineExceeded):
			const format = "the body did not arrive within %v"
			return nil, refusef(http.StatusRequestTimeout, causeTooSlow, format, c.limits.read)
		case err != nil:
			return nil, badf("cannot read the body: %v", err)
		}
		if len(body) == cap(body) {
			more := min(max(512, len(body)), longest-len(body)+1) // with room to read the end
			if err := c.hold(2 * int64(more)); err != nil {       // with the copies that it outgrows
				return nil, err
			}
			body = append(make([]byte, 0, len(body)+more), body...)
		}
		var n int
		n, err = c.request.Body.Read(body[len(body):cap(body)])
		body = body[:len(body)+n]
		size = int64(len(body))
	}
	return nil, tooLargef("the body is over %s: ask for less at a time", humanize.IBytes(uint64(c.limits.body)))
}
