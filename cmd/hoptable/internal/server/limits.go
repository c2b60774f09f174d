package server

import (
	"runtime/debug"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/hoptable/internal/memory"
)

// limits bound what clients can make the server do. docs/server.md states them,
// and the Python package splits its requests to fit.
type limits struct {
	header, body, answer int // bytes of one request
	pairs, cells, states int // of one request
	piece                int // bytes from which an answer in OSRM's protocol is streamed

	working int   // small requests at work, and as many large ones
	small   int64 // bytes that a small request claims at most
	memory  int64 // bytes of the budget
	largest int64 // bytes that one request may need

	readHeader, read, work, write, stream, idle time.Duration
}

func defaultLimits() limits {
	return limits{
		header: 1 << 20, body: 4 << 20, answer: 64 << 20, piece: 1 << 20,
		pairs: 100_000, cells: 4_000_000, states: 100_000,
		working: 4, small: 2 << 20, memory: 192 << 20, largest: 1 << 30,
		readHeader: 10 * time.Second, read: 30 * time.Second, work: time.Minute, write: 30 * time.Second,
		stream: 10 * time.Minute, idle: 2 * time.Minute,
	}
}

// fit sets the limits by the memory that is there beside so many bytes of the cache. The budget takes
// a third, since garbage can be as much as what is in use, and gaps in the heap as much again. Only
// a private server takes all of that, since its clients are its owner's.
func (l *limits) fit(cached int64, private bool) {
	const least, longestBody = 16 << 20, 1 << 30
	free := memory.Available() - cached
	if third := max(free/3, least); private || third < l.memory {
		l.memory = third
	}
	l.largest = max(free-l.memory/2, l.memory) / 2 // the others may hold half the budget
	l.body = max(l.body, int(min(l.memory/4, longestBody)))
}

// leaveHeadroom makes the garbage collector aim at two thirds of the memory that is there. Its
// limit is soft, and a burst of clients can outrun it, while that of ulimit ends the process.
func leaveHeadroom() {
	memory.Confine()
	debug.SetMemoryLimit(debug.SetMemoryLimit(-1) / 3 * 2)
}

func (s *server) checkAnswer(n int) error {
	if n > s.limits.answer {
		return tooLargef("the answer is over %s: ask for less at a time", humanize.IBytes(uint64(s.limits.answer)))
	}
	return nil
}
