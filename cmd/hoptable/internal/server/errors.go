package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/server/osrm"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table"
)

// A refusal is an error that knows its status.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refusef(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

func badf(format string, args ...any) error { return refusef(http.StatusBadRequest, format, args...) }

func tooLargef(format string, args ...any) error {
	return refusef(http.StatusRequestEntityTooLarge, format, args...)
}

// explain turns an error into an answer, in the form that the path's clients read.
func (s *server) explain(header http.Header, path string, err error) (status int, _ reply) {
	status, message := s.classify(err)
	if status == http.StatusServiceUnavailable {
		header.Set("Retry-After", "1")
	}
	message = fmt.Sprintf("%.500s", message) // it may quote a name of any length
	members := map[string]string{"code": strings.ReplaceAll(http.StatusText(status), " ", ""), "message": message}
	refused, hasCode := errors.AsType[*osrm.Error](err)
	switch {
	case hasCode:
		members["code"] = refused.Code
	case !osrm.IsService(path):
		members = map[string]string{"error": message}
	case status == http.StatusRequestEntityTooLarge:
		status, members["code"] = http.StatusBadRequest, "TooBig"
	}
	body, _ := json.Marshal(members) // strings cannot fail
	return status, reply{jsonType, append(body, '\n')}
}

// classify keeps the table's own errors from the client, since they name its file.
func (s *server) classify(err error) (status int, message string) {
	var r *refusal
	switch {
	case errors.As(err, &r):
		return r.status, err.Error()
	case errors.As(err, new(*osrm.Error)):
		return http.StatusBadRequest, err.Error()
	case errors.Is(err, bfs.ErrState):
		return http.StatusNotFound, err.Error()
	case errors.Is(err, errors.ErrUnsupported), errors.Is(err, bfs.ErrNoStreets):
		return http.StatusUnprocessableEntity, err.Error()
	case errors.Is(err, table.ErrNotStored):
		return http.StatusUnprocessableEntity, "the table does not store a source, and the server may not search for it"
	case errors.Is(err, bfs.ErrBudget), errors.Is(err, bfs.ErrTooFar), errors.Is(err, memory.ErrTooLarge):
		return http.StatusUnprocessableEntity, err.Error()
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusGatewayTimeout, fmt.Sprintf("no answer within %v: ask for less at a time", s.limits.work)
	case errors.Is(err, context.Canceled):
		return http.StatusBadRequest, "the client closed its connection"
	}
	s.log.Print(err)
	if errors.Is(err, table.ErrDamaged) {
		return http.StatusInternalServerError, "the table is damaged: see the server's log"
	}
	return http.StatusInternalServerError, "the server failed: see its log"
}
