package roads

import "slices"

// A control is what a node does to traffic. Each flag has a bit for traffic along the
// node's way, and the next bit for traffic against it.
type control uint16

const (
	signal     control = 1 << (2 * iota)
	gate               // only local traffic passes
	lock               // even that only if no other road will do
	barrier            // none does
	suspension         // that barrier is shut only by the options of this build
)

func (c control) has(flag control, side int) bool { return c&(flag<<side) != 0 }

// right returns that of a traveller who comes to the node on one side of its way.
func (c control) right(side int) right {
	switch {
	case c.has(barrier, side):
		return forbidden
	case c.has(lock, side):
		return locked
	case c.has(gate, side):
		return local
	}
	return allowed
}

// leastRight is that of the worse side.
func (c control) leastRight() right { return min(c.right(0), c.right(1)) }

// blocks reports whether a node stops traffic from both sides, whatever the build's options.
func (c control) blocks() bool { return c.lifted().has(barrier, 0) && c.lifted().has(barrier, 1) }

// lifted returns the control without the barriers that are suspensions.
func (c control) lifted() control {
	for side := range 2 {
		if c.has(suspension, side) {
			c &^= (barrier | suspension) << side
		}
	}
	return c
}

func (t *traveller) control(e *element) (c control) {
	now, otherTimes := t.settle(e), t.atOtherTimes(e.tags)
	t.tallyLimits(e, now.forAll)
	isBarrier := e.tags.get("barrier") != ""
	outOfHours := isBarrier && t.isOutOfOpeningHours(e)
	for side := range 2 {
		if t.signal > 0 && isSignal(now.forAll, side) {
			c |= signal << side
		}
		r := t.rightAtNode(now.forAll, side)
		if now.forLocals != nil {
			r = max(r, min(t.rightAtNode(now.forLocals, side), local))
		}
		passes := func(ts tags) bool { return t.rightAtNode(ts, side) != forbidden }
		switch {
		case r == forbidden && !slices.ContainsFunc(otherTimes, passes):
			c |= barrier << side
		case r == forbidden, outOfHours, isBarrier && t.avoids(now.forAll, side):
			c |= (barrier | suspension) << side
		case r == locked:
			c |= lock << side
		case r == local:
			c |= gate << side
		}
	}
	return c
}

func isSignal(ts tags, side int) bool {
	otherSide := suffixes[1-side][1:]
	return ts.get("highway") == "traffic_signals" && ts.first("traffic_signals:direction", "direction") != otherSide
}

func (t *traveller) rightAtNode(ts tags, side int) right {
	isBarrier := ts.get("barrier") != ""
	clearance := t.clearance(ts, side)
	if !isBarrier && ts.get("highway") == "crossing" {
		return clearance // its access tags are about crossing the road, not about going along it
	}
	stops := t.stops.matches(ts) || isBarrier && !t.passes.empty() && !t.passes.matches(ts)
	g := t.grant(ts, t.access, side, false)

	// A barrier that stops a bicycle also stops a pushed one, unless a sign says to get off.
	if !t.push.empty() && g.right != unsaid && (!stops || g.right == dismount) {
		onFoot := t.pushGrant(ts, g.right, side)
		if g.right <= dismount || onFoot.right == allowed {
			g.right = onFoot.right
		}
	}
	opened := g.signed || g.stated && t.walks() // access=yes on a bollard or a stile is for walkers
	switch {
	case g.right == forbidden, stops && !opened:
		return forbidden
	case ts.get("locked") == "yes" && (!g.signed || g.right == local):
		return min(clearance, locked)
	case g.right == local:
		return min(clearance, local)
	}
	return clearance
}
