package roads

import (
	"slices"
	"strings"
)

// A right is what tags grant to the traveller. A higher one is better.
type right uint8

const (
	unsaid right = iota
	forbidden
	dismount // only by pushing, or on a ferry
	locked   // only at the beginning or the end of a trip, and if no other road will do
	local    // only at the beginning or the end of a trip
	allowed
)

// A grant is a right, with where it comes from.
type grant struct {
	right  right
	stated bool // by a known value of a key that can open a way
	signed bool // and that key is for the traveller's own kind, rather than for everyone
}

// grant returns what the most specific of the keys says about one side of a way. A value
// that the profile does not know leaves that to the next key, but for local traffic at most.
func (p *Profile) grant(ts tags, keys []string, side int, ferry bool) grant {
	most := allowed
	for _, key := range keys {
		for _, list := range [2]string{ts.getFor(key, suffixes[side]), ts.get(key)} {
			if list == "" {
				continue
			}
			switch r := p.bestRight(key, list, ferry); {
			case r == unsaid:
				most = min(most, local)
			case slices.Contains(p.neverOpens, key):
				most = min(most, r)
			default:
				r = min(r, most)
				return grant{right: r, stated: true, signed: r != forbidden && key != "access"}
			}
		}
	}
	if most == allowed {
		return grant{}
	}
	return grant{right: most}
}

// bestRight returns that of a list of values such as agricultural;destination.
func (p *Profile) bestRight(key, list string, ferry bool) (best right) {
	for value := range strings.SplitSeq(list, ";") {
		value = strings.TrimSpace(value)
		r, ok := p.rights[tag{key, value}]
		if !ok {
			r = p.rights[tag{value: value}]
		}
		if ferry && slices.Contains(p.ferryAllows, value) {
			r = allowed
		}
		best = max(best, r)
	}
	return best
}

// pushGrant returns the right to push, given that to ride.
func (p *Profile) pushGrant(ts tags, riding right, side int) grant {
	g := p.grant(ts, p.pushAccess, side, false)
	if riding == dismount && g.right != local {
		return grant{right: allowed, stated: true, signed: true}
	}
	return g
}

// A passage is how one side of a way may be travelled. The zero value is closed.
type passage struct {
	kmh    float32
	right  right // allowed or local
	pushed bool
	// suspended says that it is closed only by the build's classes to avoid, or at its time.
	suspended bool
}

func newPassage(kmh float64, r right) passage {
	if r != local {
		r = allowed
	}
	return passage{kmh: float32(kmh), right: r}
}

func (p passage) open() bool { return p.kmh > 0 }

func (p passage) suspend() passage { return passage{right: p.right, suspended: true} }

// A roadKind has the km/h that a profile's rules give to a way, or 0 where they do not name it.
type roadKind struct{ road, signed, ferry, push, pushSigned float64 }

func (p *Profile) kindOf(ts tags) roadKind {
	return roadKind{
		p.roads.lowest(ts), p.signed.lowest(ts), p.ferries.lowest(ts), p.push.lowest(ts), p.pushSigned.lowest(ts),
	}
}

// passages returns those along a way and against it.
func (t *traveller) passages(e *element) (both [2]passage, ferry bool) {
	kind := t.kindOf(e.tags)
	if kind == (roadKind{}) {
		return both, false
	}
	r := t.settle(e)
	t.tallyLimits(e, r.forAll)
	both = t.passagesIn(r, kind)
	outOfHours := both != [2]passage{} && t.isOutOfOpeningHours(e)
	for side, p := range both {
		if p.open() && (outOfHours || t.avoids(r.forAll, side)) {
			both[side] = p.suspend()
		}
	}
	for _, ts := range t.atOtherTimes(e.tags) {
		for side, p := range t.passagesBy(ts, kind) {
			if p.open() && both[side] == (passage{}) {
				both[side] = p.suspend()
			}
		}
	}
	return both, kind.ferry > 0
}

// passagesIn returns the passages for all, or else those for local traffic.
func (t *traveller) passagesIn(r reading, kind roadKind) [2]passage {
	both := t.passagesBy(r.forAll, kind)
	if r.forLocals == nil {
		return both
	}
	for side, p := range t.passagesBy(r.forLocals, kind) {
		if p.open() && !both[side].open() {
			p.right = local
			both[side] = p
		}
	}
	return both
}

// passagesBy is passages for tags whose conditions are settled.
func (t *traveller) passagesBy(ts tags, kind roadKind) (both [2]passage) {
	if t.closed.matches(ts) {
		return both
	}
	needsSign := t.unlessSigned.matches(ts) && !t.impliesSigned.matches(ts)
	flows := t.flows(ts)
	barred := [2]bool{t.onlyBackward.matches(ts), t.onlyForward.matches(ts)}
	for side := range both {
		clearance := t.clearance(ts, side)
		if barred[side] || clearance == forbidden {
			continue
		}
		riding := t.grant(ts, t.access, side, kind.ferry > 0)
		if flows[side] && (riding.signed || !needsSign) {
			both[side] = t.ride(ts, kind, riding, side)
		}
		if both[side].right != allowed {
			both[side] = t.pushInstead(both[side], kind, t.pushGrant(ts, riding.right, side), needsSign)
		}
		both[side].right = min(both[side].right, clearance)
	}
	return both
}

// ride returns the passage for the traveller's own way of moving, which for a walker is on foot.
func (t *traveller) ride(ts tags, kind roadKind, g grant, side int) passage {
	switch {
	case g.right == forbidden:
	case kind.ferry > 0:
		return newPassage(kind.ferry, g.right)
	case g.right == dismount:
	case kind.road > 0:
		return newPassage(t.speed(ts, kind.road, side), g.right)
	case kind.signed > 0 && g.signed:
		return newPassage(t.speed(ts, kind.signed, side), g.right)
	}
	return passage{}
}

// pushInstead returns the passage on foot if that is more open than the ridden one.
func (t *traveller) pushInstead(ridden passage, kind roadKind, g grant, needsSign bool) passage {
	kmh := kind.push
	if kmh == 0 && g.signed {
		kmh = kind.pushSigned
	}
	switch {
	case kmh == 0, g.right == forbidden, needsSign && !g.signed:
		return ridden
	case ridden.open() && g.right != allowed:
		return ridden
	}
	if t.walk > 0 && t.pace < 1 {
		kmh = min(kmh, t.walk)
	}
	pushed := newPassage(kmh, g.right)
	pushed.pushed = true
	return pushed
}

// flows returns the sides that the one-way rules leave open.
func (p *Profile) flows(ts tags) (open [2]bool) {
	switch ts.first(p.oneway...) {
	case "yes", "true", "1":
		open = [2]bool{true, false}
	case "-1", "reverse":
		open = [2]bool{false, true}
	case "reversible": // unless a conditional tag has said which way it runs
		return open
	case "no", "false", "0", "alternating":
		return [2]bool{true, true}
	default:
		open = [2]bool{true, !p.impliesOneway.matches(ts)}
	}
	if len(p.oneway) > 0 && ts.get(p.oneway[0]) != "" {
		return open // nothing overrules the traveller's own key
	}
	for side, suffix := range suffixes {
		if !open[side] {
			open[side] = p.contraflow.matches(ts) || p.exceptedFromOneway(ts, suffix)
		}
	}
	return open
}

// exceptedFromOneway knows tags such as bicycle:backward=yes.
func (p *Profile) exceptedFromOneway(ts tags, suffix string) bool {
	return len(p.access) > 0 && p.rights[tag{value: ts.getFor(p.access[0], suffix)}] >= local
}
