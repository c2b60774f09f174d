package roads

import (
	"math"
	"slices"
	"strings"
)

// A limit is one kind of sign, such as maxheight, with the keys that it may be under.
type limit struct {
	dimension  dimension
	keys       []string // the most specific first
	exceptions []string // those that hold for local traffic instead, such as maxweight:destination
}

// lanesSuffix turns a key into that with a value for each lane, as in maxheight:lanes=3.2|4.
const lanesSuffix = ":lanes"

// limitsOf returns those that bind a profile's vehicle, and the dimension of each of their keys.
func limitsOf(p *Profile) (limits []limit, byKey map[string]dimension) {
	byKey = map[string]dimension{}
	for d := range dimensions {
		for _, key := range p.limitKeys[d] {
			l := limit{dimension: d}
			for _, mode := range p.modes() {
				l.keys = append(l.keys, key+":"+mode+lanesSuffix, key+":"+mode)
			}
			l.keys = append(l.keys, key+lanesSuffix, key)
			for _, key := range l.keys {
				l.exceptions = append(l.exceptions, key+":destination", key+":delivery")
				byKey[key], byKey[key+suffixes[0]], byKey[key+suffixes[1]] = d, d, d
			}
			limits = append(limits, l)
		}
	}
	return limits, byKey
}

// clearance returns the right that the limits on a way or a node leave to the vehicle.
func (t *traveller) clearance(ts tags, side int) right {
	if !slices.ContainsFunc(ts, t.isLimit) {
		return allowed
	}
	r := allowed
	for _, l := range t.limits {
		amount := t.size[l.dimension]
		if most, posted := l.dimension.posted(ts, l.keys, side); !posted || amount <= most {
			continue
		}
		if most, posted := l.dimension.posted(ts, l.exceptions, side); !posted || amount > most {
			return forbidden
		}
		r = local
	}
	return r
}

func (t *traveller) isLimit(tag tag) bool {
	_, ok := t.limitDimensions[tag.key]
	return ok
}

// tallyLimits reports those of an element's limits that cannot be read.
func (t *traveller) tallyLimits(e *element, ts tags) {
	for _, tag := range ts {
		if d, ok := t.limitDimensions[tag.key]; ok && !d.isReadable(tag.value) {
			t.report.UnreadableLimits.add(e, tag)
		}
	}
}

func (d dimension) isReadable(lanes string) bool {
	for lane := range strings.SplitSeq(lanes, "|") {
		if _, ok := d.limit(lane); !ok && strings.TrimSpace(lane) != "" {
			return false
		}
	}
	return true
}

// posted returns the limit of the best lane, under the first of the keys that has one which
// can be read. A lane without one has that of the next key.
func (d dimension) posted(ts tags, keys []string, side int) (most float64, ok bool) {
	for _, key := range keys {
		for _, lanes := range [2]string{ts.getFor(key, suffixes[side]), ts.get(key)} {
			everyLane := true
			for lane := range strings.SplitSeq(lanes, "|") {
				amount, readable := d.limit(lane)
				most, everyLane = max(most, amount), everyLane && readable
			}
			if everyLane {
				return most, true
			}
		}
	}
	return 0, false
}

// absurdLimits are so large that they must have lost a unit, such as centimetres or kilograms.
var absurdLimits = size{100, 100, 200, 1000, 1000}

// limit returns the metres or tonnes of a tag's value, which are infinite if it says that
// there is no limit. Of several, the lowest holds.
func (d dimension) limit(value string) (most float64, ok bool) {
	switch strings.ToLower(strings.TrimSpace(value)) {
	case "":
		return 0, false
	case "none", "no", "default", "unsigned", "no_sign", "no_indications", "unlimited", "unrestricted":
		return math.Inf(1), true
	}
	for text := range strings.SplitSeq(value, ";") {
		if amount, readable := d.bound(text); readable && (!ok || amount < most) {
			most, ok = amount, true
		}
	}
	return most, ok
}

// bound is amount for a sign. One that no vehicle could meet was misread, as 7.500 kg would be.
func (d dimension) bound(text string) (amount float64, ok bool) {
	amount, ok = d.amount(text)
	return amount, ok && amount >= smallest[d] && amount < absurdLimits[d]
}
