package roads

import (
	"math"
	"strconv"
	"strings"
)

// speed returns the km/h on one side of a road, given those of its kind.
func (t *traveller) speed(ts tags, kmh float64, side int) float64 {
	kmh *= t.pace
	if posted := t.postedSpeed(ts, side); t.maxspeedShare > 0 && !math.IsInf(posted, 1) {
		kmh = t.maxspeedShare * posted
	} else {
		kmh = min(kmh, posted)
	}
	if most := t.atMost.lowest(ts); most > 0 {
		kmh = min(kmh, most*t.pace)
	}
	return max(min(kmh, t.topSpeed), minSpeed)
}

// postedSpeed returns the lowest of a way's speed limits in km/h, or infinity.
func (t *traveller) postedSpeed(ts tags, side int) float64 {
	kmh := math.Inf(1)
	if t.ignoresMaxspeed {
		return kmh
	}
	kmh = t.maxspeed(ts.directed("maxspeed", side))
	for _, key := range t.impliedMaxspeed {
		if math.IsInf(kmh, 1) {
			kmh = t.maxspeed(ts.directed(key, side))
		}
	}
	for _, key := range t.maxspeedKeys[1:] {
		kmh = min(kmh, t.maxspeed(ts.directed(key, side)))
	}
	return kmh
}

// maxspeed returns the km/h of a tag's value, or infinity if it names none. Of several,
// the lowest holds.
func (p *Profile) maxspeed(list string) float64 {
	lowest := math.Inf(1)
	for value := range strings.FieldsFuncSeq(list, func(c rune) bool { return c == ';' || c == '|' }) {
		if kmh := p.oneMaxspeed(strings.TrimSpace(value)); kmh >= 1 && kmh <= maxSpeed {
			lowest = min(lowest, kmh)
		}
	}
	return lowest
}

// oneMaxspeed reads 50, 30 mph, walk, RO:urban or DE:zone30. It returns 0 for anything else.
func (p *Profile) oneMaxspeed(value string) float64 {
	if kmh, ok := p.zones[value]; ok {
		return kmh
	}
	if country, zone, found := strings.Cut(value, ":"); found {
		if kmh, ok := p.zones[zone]; ok {
			return kmh
		}
		value = strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(zone, "zone"), "speed"), ":")
		if (country == "GB" || country == "UK") && !strings.HasSuffix(value, "mph") {
			value += " mph"
		}
	}
	unit := strings.TrimLeft(value, "0123456789.")
	number, _ := strconv.ParseFloat(strings.TrimSuffix(value, unit), 64)
	switch strings.ToLower(strings.TrimSpace(unit)) {
	case "", "km/h", "kmh", "kph":
		return number
	case "mph":
		return number * 1.609344
	case "knots":
		return number * 1.852
	}
	return 0
}
