package judge

import (
	"fmt"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
)

// A usage is the most time and memory that any run of a program took.
type usage struct {
	mu      sync.Mutex
	time    time.Duration
	slowest []solved
	memory  int64
}

func (u *usage) add(r result, cases []solved) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.memory = max(u.memory, r.memory); r.time >= u.time {
		u.time, u.slowest = r.time, cases
	}
}

func (p *program) describeUsage() string {
	u := &p.usage
	if u.slowest == nil {
		return ""
	}
	input := p.names(u.slowest[0].Source, u.slowest[0].Target)
	if len(u.slowest) > 1 {
		input += fmt.Sprintf(" and %d more", len(u.slowest)-1)
	}
	text := section("slowest:", fmt.Sprintf("%v, for %s", u.time.Round(100*time.Microsecond), input))
	switch size := humanize.IBytes(uint64(u.memory)); {
	case u.memory == 0:
		return text
	case u.memory <= ownPeak():
		return text + section("memory:", "at most "+size+" at the peak")
	default:
		return text + section("memory:", size+" at the peak")
	}
}
