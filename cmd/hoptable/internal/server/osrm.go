package server

import (
	"context"
	"errors"
	"net"
	"strings"
	"time"

	"example.com/hoptable/cmd/hoptable/internal/server/osrm"
	"example.com/hoptable/table"
)

// errStreamed says that an answer has been sent already, and errBrokenOff that a part of it has.
var errStreamed, errBrokenOff = errors.New("streamed"), errors.New("broken off")

// osrm answers in OSRM's protocol. A short answer is a reply like any other, and a long
// one is streamed.
func (c *call) osrm() (reply, error) {
	growStack(0)
	body, err := c.readBody()
	if err != nil {
		return reply{}, err
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.work)
	defer cancel()
	answer, err := c.beginOSRM(ctx, c.pathOf(c.request), body)
	if err != nil {
		return reply{}, err
	}
	first, err := answer.Append(ctx, nil, c.limits.piece)
	if err != nil || answer.Done() {
		return jsonReply(first), err
	}
	if err := c.stream(first, answer); err != nil {
		if !errors.As(err, new(*net.OpError)) { // as when the client has gone
			c.logFailure(c.response, err)
		}
		return reply{}, errBrokenOff
	}
	return reply{}, errStreamed
}

// beginOSRM admits a request with all the memory that its answer needs until the end.
func (c *call) beginOSRM(ctx context.Context, path string, body []byte) (*osrm.Answer, error) {
	query := c.request.URL.RawQuery
	items := itemsIn(body) + strings.Count(path, ";") + strings.Count(query, "&")
	if err := c.admitToDecode(ctx, len(path)+len(query)+len(body), items); err != nil {
		return nil, err
	}
	plan, err := osrm.Read(c.borrowForOSRM, path, query, body)
	if err != nil {
		return nil, err
	}
	c.room = plan.Room
	if err := c.admit(ctx, c.needForLists(plan.Places, plan.Targets)+plan.Bytes); err != nil {
		return nil, err
	}
	return plan.Begin(ctx, c.hold)
}

// borrowForOSRM is an [osrm.Chooser].
func (c *call) borrowForOSRM(word string, exclude []string) (*table.Table, error) {
	choose := func(all []*edition) (*edition, error) { return chooseForOSRM(all, word, exclude) }
	if err := c.borrow(choose); err != nil {
		return nil, err
	}
	return c.table, nil
}

// stream sends the first piece of an answer, and then the rest. Each piece is made in a
// turn, which ends before the piece is sent.
func (c *call) stream(piece []byte, rest *osrm.Answer) (err error) {
	defer catchPanic(&err) // here, since it is too late for a status
	// VROOM cannot read chunks. Without them, to close the connection says that the
	// answer is whole. So until it is, a close must be a reset, even if the process dies.
	header := c.response.Header()
	header.Set("Transfer-Encoding", "identity")
	header.Set("Content-Type", jsonType)
	conn := connOf(c.request)
	if err := conn.SetLinger(0); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), c.limits.stream)
	defer cancel()
	compressor := c.beginCompressing(cap(piece))
	for {
		packed := piece
		if compressor != nil {
			packed = compressor.pack(rest.Done(), piece)
		}
		c.endTurn()
		if err := conn.SetWriteDeadline(time.Now().Add(c.limits.write)); err != nil {
			return err
		}
		if _, err := c.response.Write(packed); err != nil {
			return err
		}
		if rest.Done() {
			return conn.SetLinger(-1)
		}
		if piece, err = c.nextPiece(ctx, piece[:0], rest); err != nil {
			return err
		}
	}
}

func (c *call) nextPiece(ctx context.Context, b []byte, rest *osrm.Answer) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, c.limits.work)
	defer cancel()
	if err := c.takeTurn(ctx); err != nil {
		return nil, ctx.Err()
	}
	return rest.Append(ctx, b, c.limits.piece)
}
