package bfs

import (
	"context"
	"fmt"
	"math"

	"example.com/hoptable/internal/heap"
	"example.com/hoptable/internal/simd"
)

// checkEvery is how many states a search takes between looks at its context.
const checkEvery = 1 << 16

// A Searcher runs the plain search from one source after another, in the same
// memory: breadth-first, or Dijkstra's algorithm where moves differ in cost. It
// is the reference that faster searches are held against. It is not safe for
// concurrent use: give each goroutine its own.
type Searcher struct {
	space *Space
	dist  []Distance
	queue []int32
	heap  heap.Heap

	common   simd.Lines
	isCommon bool

	source int32 // of dist, if that is complete; otherwise none
	guide  guide
}

const none = -1

// NewSearcher returns a Searcher of the space.
func NewSearcher(space *Space) *Searcher {
	s := &Searcher{space: space, source: none}
	s.common, s.isCommon = commonLines(space.lines)
	return s
}

// From returns the distance from source to every state, by index. The next
// call overwrites the result.
func (s *Searcher) From(source State) ([]Distance, error) {
	return s.FromContext(context.Background(), source)
}

// FromContext is [Searcher.From] for a search that ends when ctx does. It takes
// time in proportion to the states and moves, and with costs their logarithm more.
func (s *Searcher) FromContext(ctx context.Context, source State) ([]Distance, error) {
	return s.search(ctx, source, none)
}

// search is guided by an earlier source, or by none.
func (s *Searcher) search(ctx context.Context, source State, earlier int32) ([]Distance, error) {
	s.source, s.guide.source = none, earlier
	err := s.space.Check(source)
	if err == nil && s.space.lines == nil {
		err = s.space.Load(ctx)
	}
	if err == nil {
		err = s.reset(ctx)
	}
	if err != nil {
		return nil, err
	}
	s.queue[0] = s.space.index(source)
	if s.dist[s.queue[0]] = 0; s.space.weighted {
		err = s.dijkstra(ctx, s.queue[0])
	} else {
		err = s.breadthFirst(ctx)
	}
	if err != nil {
		return nil, err
	}
	s.source = s.space.index(source)
	return s.dist, nil
}

func (s *Searcher) reset(ctx context.Context) error {
	if s.dist == nil {
		s.dist = make([]Distance, s.space.Len())
	}
	if s.queue == nil {
		s.queue = make([]int32, s.space.Len())
	}
	s.dist[0] = Unreachable
	for n := 1; n < len(s.dist) && ctx.Err() == nil; {
		n += copy(s.dist[n:], s.dist[:min(n, 16*checkEvery)])
	}
	return ctx.Err()
}

func (s *Searcher) breadthFirst(ctx context.Context) error {
	for head, tail := 0, 1; head < tail && ctx.Err() == nil; {
		stop := head + s.guide.look(s.dist)
		switch {
		case s.isCommon:
			stop, tail = simd.Search(&s.common, s.dist, s.queue, head, tail, stop-head)
		case s.space.lines != nil:
			tail = searchLines(s.space.lines, s.dist, s.queue, head, tail, stop)
		case s.space.free:
			stop, tail = searchZeroOne(s.space.Adjacency(), s.dist, s.queue[:tail], head, stop)
		default:
			tail = searchArcs(s.space.Adjacency(), s.dist, s.queue[:tail], head, stop)
		}
		head = stop
	}
	return ctx.Err()
}

// nearer compares distances as unsigned numbers, which makes Unreachable the largest.
func nearer(d, than Distance) bool { return uint32(d) < uint32(than) }

// searchArcs is breadth-first search as the textbooks have it.
func searchArcs(a *Adjacency, dist []Distance, queue []int32, head, stop int) (tail int) {
	for ; head < len(queue) && head != stop; head++ {
		from := queue[head]
		d := dist[from] + 1
		for _, arc := range a.From(from) {
			if to := arc.To(); nearer(d, dist[to]) {
				dist[to] = d
				queue = append(queue, to)
			}
		}
	}
	return len(queue)
}

// searchZeroOne is 0-1 BFS. It finishes each level along free arcs before it
// takes any that cost 1, so a state's first distance is final. It stops between
// levels.
func searchZeroOne(a *Adjacency, dist []Distance, queue []int32, head, stop int) (stopped, tail int) {
	follow := func(from int32, cost Distance) {
		for _, arc := range a.From(from) {
			if to := arc.To(); arc.Cost() == cost && nearer(dist[from]+cost, dist[to]) {
				dist[to] = dist[from] + cost
				queue = append(queue, to)
			}
		}
	}
	for head < min(len(queue), stop) {
		for i := head; i < len(queue); i++ {
			follow(queue[i], 0)
		}
		for end := len(queue); head < end; head++ {
			follow(queue[head], 1)
		}
	}
	return head, len(queue)
}

// dijkstra adds distances and costs as unsigned numbers, which cannot wrap around.
func (s *Searcher) dijkstra(ctx context.Context, source int32) error {
	a, dist := s.space.Adjacency(), s.dist
	s.heap.Clear()
	s.heap.Push(0, source)
	for n := 1; s.heap.Len() > 0; n++ {
		d, from := s.heap.Pop()
		switch {
		case n%checkEvery == 0 && ctx.Err() != nil:
			return ctx.Err()
		case d != uint32(dist[from]):
			continue // a shorter way came later
		case d > math.MaxInt32:
			return s.space.tooFar(s.space.state(source), s.space.state(from))
		case from == s.guide.source:
			s.guide.apply(dist)
		}
		costs := a.costs[a.start[from]:]
		for k, arc := range a.From(from) {
			if to, through := arc.To(), d+uint32(costs[k]); through < uint32(dist[to]) {
				dist[to] = Distance(through)
				s.heap.Push(through, to)
			}
		}
	}
	return nil
}

func (s *Space) tooFar(source, target State) error {
	return fmt.Errorf("from %s to %s, %w units: use smaller costs, or fewer decimals", s.Name(source), s.Name(target), ErrTooFar)
}
