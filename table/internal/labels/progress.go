package labels

// A progress goes through stages, each of which takes a fraction of the work that is left.
type progress struct {
	tell              func(done, total int)
	nodes             int
	start, size, done float64 // fractions of the whole
}

func (p *progress) begin(fraction float64) { p.start, p.size = p.done, fraction*(1-p.done) }

// report takes the fraction of the stage that is done.
func (p *progress) report(fraction float64) {
	p.done = p.start + p.size*min(fraction, 1)
	p.tell(max(1, int(p.done*float64(p.nodes)+1e-3)), p.nodes)
}
