package roads

import (
	"slices"
	"strings"
)

// A right is what access tags grant. A higher one is better.
type right uint8

const (
	unsaid right = iota
	forbidden
	dismount // only by pushing, or on a ferry
	local    // only at the beginning or the end of a trip
	allowed
)

// suffixes turn a key into that for one direction of a way.
var suffixes = [2]string{":forward", ":backward"}

// right returns what the most specific of the keys says about a direction, and whether
// that key is for the traveller's own kind rather than for everyone.
func (p *Profile) right(ts tags, keys []string, suffix string) (r right, signed bool) {
	for _, key := range keys {
		for _, list := range [2]string{ts.getFor(key, suffix), ts.get(key)} {
			for list != "" {
				var value string
				value, list, _ = strings.Cut(list, ";")
				r = max(r, p.rights[strings.TrimSpace(value)])
			}
			if r != unsaid {
				return r, r != forbidden && key != "access"
			}
		}
	}
	return unsaid, false
}

// pushRight returns the right to push, given that to ride.
func (p *Profile) pushRight(ts tags, riding right, suffix string) right {
	r, _ := p.right(ts, p.pushAccess, suffix)
	if riding == dismount && r != local {
		return allowed
	}
	return r
}

// A rule gives some tags a number that is more than 0.
type rule struct {
	keys    []string // they are few, and rule out most tags in less time than the map
	numbers map[tag]float64
}

// lowest returns the lowest number that the rule has for any of the tags, or 0.
func (r *rule) lowest(ts tags) (number float64) {
	for _, key := range r.keys {
		value := ts.get(key)
		if value == "" {
			continue
		}
		if v, ok := r.numbers[tag{key, value}]; ok && (number == 0 || v < number) {
			number = v
		}
	}
	return number
}

func (r *rule) matches(ts tags) bool { return r.lowest(ts) > 0 }

// A passage is how a way may be travelled in one direction.
type passage struct {
	kmh   float32 // 0 if it may not
	local bool
}

// passages returns those along a way and against it.
func (p *Profile) passages(ts tags) (both [2]passage, ferry bool) {
	road, signedRoad, boat, push := p.roads.lowest(ts), p.signed.lowest(ts), p.ferries.lowest(ts), p.push.lowest(ts)
	if road+signedRoad+boat+push == 0 || p.closed.matches(ts) {
		return both, false
	}
	needsSign := p.unlessSigned.matches(ts) && !p.impliesSigned.matches(ts)
	flows := p.flows(ts)
	for dir, suffix := range suffixes {
		r, signed := p.right(ts, p.access, suffix)
		kmh := road
		if kmh == 0 && signed {
			kmh = signedRoad
		}
		switch {
		case r == forbidden || !flows[dir] || needsSign && !signed:
			kmh = 0
		case boat > 0:
			kmh = boat
		case r == dismount:
			kmh = 0
		case kmh > 0:
			kmh = p.speed(ts, kmh, suffix)
		}
		if push > 0 && (kmh == 0 && !needsSign || kmh > 0 && r == local) {
			onFoot := p.pushRight(ts, r, suffix)
			if onFoot == allowed || kmh == 0 && onFoot != forbidden {
				kmh, r = push, onFoot
			}
		}
		both[dir] = passage{float32(kmh), r == local}
	}
	return both, boat > 0
}

// flows returns the directions that the one-way rules leave open.
func (p *Profile) flows(ts tags) (open [2]bool) {
	switch ts.first(p.oneway) {
	case "yes", "true", "1":
		open = [2]bool{true, false}
	case "-1", "reverse":
		open = [2]bool{false, true}
	case "reversible": // it depends on the hour
		return open
	case "no", "false", "0", "alternating":
		return [2]bool{true, true}
	default:
		open = [2]bool{true, !p.impliesOneway.matches(ts)}
	}
	if len(p.oneway) > 0 && ts.get(p.oneway[0]) != "" {
		return open // nothing overrules the traveller's own key
	}
	for dir, suffix := range suffixes {
		excepted := len(p.access) > 0 && p.rights[ts.getFor(p.access[0], suffix)] >= local
		open[dir] = open[dir] || excepted || p.contraflow.matches(ts)
	}
	return open
}

// A control is what a node does to traffic.
type control uint8

const (
	signalForward control = 1 << iota // for traffic in the direction of the way
	signalBackward
	gate    // only local traffic passes
	barrier // none does
)

func (p *Profile) control(ts tags) (c control) {
	if ts.get("highway") == "traffic_signals" && p.signal > 0 {
		switch ts.first([]string{"traffic_signals:direction", "direction"}) {
		case "forward":
			c = signalForward
		case "backward":
			c = signalBackward
		default:
			c = signalForward | signalBackward
		}
	}
	kind := ts.get("barrier")
	if kind == "" && ts.get("highway") == "crossing" {
		return c // its access tags are about crossing the road, not about going along it
	}
	r, signed := p.right(ts, p.access, "")
	if len(p.push.keys) > 0 && r != unsaid {
		onFoot := p.pushRight(ts, r, "")
		if r <= dismount || onFoot == allowed {
			r = onFoot
		}
	}
	stops := kind != "" && (slices.Contains(p.stops, kind) || len(p.passes) > 0 && !slices.Contains(p.passes, kind))
	switch {
	case r == forbidden, stops && r == unsaid:
		c |= barrier
	case r == local, ts.get("locked") == "yes" && !signed:
		c |= gate
	}
	return c
}
