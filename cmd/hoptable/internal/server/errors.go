package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"runtime/debug"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/server/osrm"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table"
)

// A cause is the word by which programs tell errors apart. Unlike a message, it never changes.
type cause string

const (
	causeBadRequest     cause = "bad_request"
	causeForbidden      cause = "forbidden"
	causeUnknownRoute   cause = "unknown_route"
	causeUnknownTable   cause = "unknown_table"
	causeUnknownState   cause = "unknown_state"
	causeFarPoint       cause = "far_point"
	causeWrongMethod    cause = "wrong_method"
	causeTooSlow        cause = "too_slow"
	causeTooLarge       cause = "too_large"
	causeUnsupported    cause = "unsupported"
	causeNotStored      cause = "not_stored"
	causeSearchTooLarge cause = "search_too_large"
	causeDamaged        cause = "damaged"
	causeInternal       cause = "internal"
	causeBusy           cause = "busy"
	causeOutOfTime      cause = "out_of_time"
	causeBrokenOff      cause = "broken_off" // which only the metrics and the log can tell
)

// A refusal is an error that knows its status.
type refusal struct {
	status  int
	cause   cause
	message string
}

func (r *refusal) Error() string { return r.message }

func refusef(status int, cause cause, format string, args ...any) error {
	return &refusal{status, cause, fmt.Sprintf(format, args...)}
}

func badf(format string, args ...any) error {
	return refusef(http.StatusBadRequest, causeBadRequest, format, args...)
}

func tooLargef(format string, args ...any) error {
	return refusef(http.StatusRequestEntityTooLarge, causeTooLarge, format, args...)
}

// An itemError is about one item of a request's list.
type itemError struct {
	list  string
	index int
	err   error
}

func (e *itemError) Error() string { return fmt.Sprintf("%s[%d]: %v", e.list, e.index, e.err) }
func (e *itemError) Unwrap() error { return e.err }

// catchPanic, when deferred, turns a panic into an error that has its stack.
func catchPanic(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("panic: %v\n\n%s", value, debug.Stack())
	}
}

// A failure is the answer to a request that failed on one of the server's own routes.
type failure struct {
	Error  string  `json:"error"`
	Cause  cause   `json:"cause"`
	List   string  `json:"list,omitempty"`
	Index  *int    `json:"index,omitempty"`
	Reason string  `json:"reason,omitempty"` // the message without the list and the index
	Metres float64 `json:"metres,omitempty"` // from a far point to the nearest road
}

// refuse sends an error, in the form that the path's clients read.
func (s *server) refuse(w *response, request *http.Request, err error) {
	r := s.classify(err)
	w.cause = r.cause
	s.logFailure(w, err)
	if r.cause == causeBusy {
		w.Header().Set("Retry-After", "1")
	}
	var members any = newFailure(r, err)
	if code := osrmCode(s.pathOf(request), r, err); code != "" {
		members = map[string]string{"code": code, "message": shorten(r.message)}
		if r.cause == causeTooLarge {
			r.status = http.StatusBadRequest
		}
	}
	body, _ := json.Marshal(members) // strings and finite numbers cannot fail
	jsonReply(append(body, '\n')).send(w, r.status)
}

// logFailure logs an error if it is the server's own. Any other may quote what the client has sent.
func (s *server) logFailure(w *response, err error) {
	if s.classify(err).status == http.StatusInternalServerError {
		s.log.Error("failed to answer", "route", w.route, "table", w.table, "error", err)
	}
}

// shorten cuts a message, which may quote a name of any length.
func shorten(message string) string { return fmt.Sprintf("%.500s", message) }

func newFailure(r refusal, err error) failure {
	f := failure{Error: shorten(r.message), Cause: r.cause}
	if item, ok := errors.AsType[*itemError](err); ok && r.status < http.StatusInternalServerError {
		f.List, f.Index, f.Reason = shorten(item.list), &item.index, shorten(item.err.Error())
	}
	if far, ok := errors.AsType[*roads.FarError](err); ok && !math.IsInf(far.Metres, 1) {
		f.Metres = math.Ceil(10*far.Metres) / 10
	}
	return f
}

// osrmCode returns "" for a request that is not in OSRM's protocol.
func osrmCode(path string, r refusal, err error) string {
	refused, hasCode := errors.AsType[*osrm.Error](err)
	switch {
	case hasCode:
		return refused.Code
	case !osrm.IsService(path):
		return ""
	case r.cause == causeTooLarge:
		return "TooBig"
	}
	return strings.ReplaceAll(http.StatusText(r.status), " ", "")
}

// classify keeps the table's own errors from the client, since they name its file.
func (s *server) classify(err error) refusal {
	const unprocessable = http.StatusUnprocessableEntity
	var r *refusal
	switch {
	case errors.As(err, &r):
		return refusal{r.status, r.cause, err.Error()}
	case errors.As(err, new(*osrm.Error)):
		return refusal{http.StatusBadRequest, causeBadRequest, err.Error()}
	case errors.As(err, new(*roads.FarError)):
		return refusal{http.StatusNotFound, causeFarPoint, err.Error()}
	case errors.Is(err, bfs.ErrState):
		return refusal{http.StatusNotFound, causeUnknownState, err.Error()}
	case errors.Is(err, errors.ErrUnsupported), errors.Is(err, bfs.ErrNoStreets):
		return refusal{unprocessable, causeUnsupported, err.Error()}
	case errors.Is(err, table.ErrNotStored):
		const message = "the table does not store a source, and the server may not search for it"
		return refusal{unprocessable, causeNotStored, message}
	case errors.Is(err, bfs.ErrBudget), errors.Is(err, bfs.ErrTooFar), errors.Is(err, memory.ErrTooLarge):
		return refusal{unprocessable, causeSearchTooLarge, err.Error()}
	case errors.Is(err, context.DeadlineExceeded):
		message := fmt.Sprintf("no answer within %v: ask for less at a time", s.limits.work)
		return refusal{http.StatusGatewayTimeout, causeOutOfTime, message}
	case errors.Is(err, context.Canceled):
		return refusal{http.StatusBadRequest, causeBadRequest, "the client closed its connection"}
	}
	if errors.Is(err, table.ErrDamaged) {
		return refusal{http.StatusInternalServerError, causeDamaged, "the table is damaged: see the server's log"}
	}
	return refusal{http.StatusInternalServerError, causeInternal, "the server failed: see its log"}
}
