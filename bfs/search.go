package bfs

// A Searcher runs the plain queue search from one source after another, in the
// same memory. It is the reference that faster searches are held against. It
// is not safe for concurrent use: give each goroutine its own.
type Searcher struct {
	space  *Space
	dist   []Distance
	queue  []int32
	search func() // fills dist, given the source in queue[0]
}

// NewSearcher returns a Searcher of the space.
func NewSearcher(space *Space) *Searcher {
	dist, queue := make([]Distance, space.Len()), make([]int32, space.Len())
	s := &Searcher{space: space, dist: dist, queue: queue}
	switch steps, last, ok := splitSteps(space.lines); {
	case ok:
		s.search = func() { searchStepsAndLine(steps[0], steps[1], last, dist, queue) }
	case space.lines != nil:
		s.search = func() { searchLines(space.lines, dist, queue) }
	case space.HasFreeMoves():
		s.search = func() { searchZeroOne(space.forward(), dist, queue) }
	default:
		s.search = func() { searchArcs(space.forward(), dist, queue) }
	}
	return s
}

// From returns the distance from source to every state, by index. The next
// call overwrites the result.
func (s *Searcher) From(source State) ([]Distance, error) {
	if err := s.space.Check(source); err != nil {
		return nil, err
	}
	s.dist[0] = Unreachable
	for n := 1; n < len(s.dist); n *= 2 {
		copy(s.dist[n:], s.dist[:n])
	}
	s.queue[0] = s.space.index(source)
	s.dist[s.queue[0]] = 0
	s.search()
	return s.dist, nil
}

// searchArcs is breadth-first search as the textbooks have it.
func searchArcs(a *Adjacency, dist []Distance, queue []int32) {
	queue = queue[:1]
	for head := 0; head < len(queue); head++ {
		from := queue[head]
		for _, arc := range a.From(from) {
			if to := arc.To(); dist[to] == Unreachable {
				dist[to] = dist[from] + 1
				queue = append(queue, to)
			}
		}
	}
}

// searchZeroOne is 0-1 BFS. It finishes each level along free arcs before it
// takes any that cost 1, so a state's first distance is final.
func searchZeroOne(a *Adjacency, dist []Distance, queue []int32) {
	queue = queue[:1]
	follow := func(from int32, cost Distance) {
		for _, arc := range a.From(from) {
			if to := arc.To(); arc.Cost() == cost && dist[to] == Unreachable {
				dist[to] = dist[from] + cost
				queue = append(queue, to)
			}
		}
	}
	for head := 0; head < len(queue); {
		for i := head; i < len(queue); i++ {
			follow(queue[i], 0)
		}
		for end := len(queue); head < end; head++ {
			follow(queue[head], 1)
		}
	}
}
