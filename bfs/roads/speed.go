package roads

import (
	"math"
	"strconv"
	"strings"
	"time"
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

// duration returns the seconds of mm, hh:mm, hh:mm:ss or ISO 8601's P1DT2H30M, or 0.
func duration(text string) float64 {
	text = strings.TrimSpace(text)
	var days float64
	switch parts := strings.Split(text, ":"); {
	case strings.HasPrefix(text, "P"):
		date, clock, _ := strings.Cut(text[1:], "T")
		days, _ = strconv.ParseFloat(strings.TrimSuffix(date, "D"), 64)
		text = strings.ToLower(clock)
	case len(parts) == 1:
		text += "m"
	case len(parts) == 2:
		text = parts[0] + "h" + parts[1] + "m"
	case len(parts) == 3:
		text = parts[0] + "h" + parts[1] + "m" + parts[2] + "s"
	}
	d, _ := time.ParseDuration(text)
	if seconds := days*86400 + d.Seconds(); seconds > 0 && seconds <= 30*86400 {
		return seconds
	}
	return 0
}
