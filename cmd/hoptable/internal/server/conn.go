package server

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// A conn is a client's connection. It claims memory for itself and for a header as that
// arrives, since net/http keeps those bytes long before a handler hears of them.
type conn struct {
	*net.TCPConn
	server    *server
	claim     claim
	answering atomic.Bool // a handler has the claim
	refused   atomic.Bool // there was no room, and the client has yet to be told
}

// A claimingListener accepts each connection as a [*conn].
type claimingListener struct {
	*net.TCPListener
	server *server
}

func (l claimingListener) Accept() (net.Conn, error) {
	tcp, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	c := &conn{TCPConn: tcp, server: l.server, claim: claim{budget: &l.server.budget}}
	c.refused.Store(c.claim.resize(connBytes) != nil)
	return c, nil
}

type connKey struct{}

func withConn(ctx context.Context, c net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, c)
}

func connOf(r *http.Request) *conn { return r.Context().Value(connKey{}).(*conn) }

// trackState hands the claim to the handler, and frees what that has claimed once its answer is sent.
func trackState(connection net.Conn, state http.ConnState) {
	c := connection.(*conn)
	c.answering.Store(state == http.StateActive)
	switch state {
	case http.StateIdle:
		c.claim.shrink(connBytes)
	case http.StateClosed:
		c.claim.shrink(0)
	}
}

// errRefused is a failure to read, so net/http closes the connection without a word of its own.
var errRefused = &net.OpError{Op: "read", Err: errBusy}

func (c *conn) Read(p []byte) (int, error) {
	if c.refused.Load() {
		return 0, errRefused
	}
	n, err := c.TCPConn.Read(p)
	if n == 0 || c.answering.Load() {
		return n, err
	}
	if c.claim.resize(c.claim.bytes+headerBytes(n, bytes.Count(p[:n], []byte("\n")))) != nil {
		c.claim.shrink(connBytes)
		c.refused.Store(true)
		return 0, errRefused
	}
	return n, err
}

// Write drops what net/http says about a header that was refused halfway, which looks malformed.
func (c *conn) Write(p []byte) (int, error) {
	if c.refused.Load() {
		return 0, errRefused
	}
	return c.TCPConn.Write(p)
}

func (c *conn) Close() error {
	if c.refused.Swap(false) {
		c.sayBusy()
	}
	return c.TCPConn.Close()
}

// sayBusy answers a request whose path is unknown, so in the forms of both protocols. It then
// takes what the client still sends: to close on that would reset the connection, answer and all.
func (c *conn) sayBusy() {
	const head = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 1\r\n" +
		"Content-Type: " + jsonType + "\r\nContent-Length: %d\r\n\r\n%s"
	const form = `{"error":%q,"cause":%q,"code":"ServiceUnavailable","message":%[1]q}` + "\n"
	body := fmt.Sprintf(form, errBusy, causeBusy)
	c.server.note(&record{
		client: c.RemoteAddr().String(), method: other, route: other,
		status: http.StatusServiceUnavailable, cause: causeBusy, bytes: int64(len(body)), start: time.Now(),
	})
	// Each step fails only if there is nobody to tell.
	_ = c.SetDeadline(time.Now().Add(time.Second))
	_, _ = fmt.Fprintf(c.TCPConn, head, len(body), body)
	_ = c.CloseWrite()
	_, _ = io.Copy(io.Discard, c.TCPConn)
}
