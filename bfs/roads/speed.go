package roads

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
)

// speed returns the km/h in one direction of a road, given those of its kind.
func (p *Profile) speed(ts tags, kmh float64, suffix string) float64 {
	var posted string
	for _, key := range p.access {
		if posted == "" {
			posted = ts.getFor("maxspeed:", key)
		}
	}
	if posted == "" {
		posted = cmp.Or(ts.getFor("maxspeed", suffix), ts.get("maxspeed"))
	}
	limit := min(p.limit(posted), p.limit(ts.get("maxspeed:advisory")))
	if p.maxspeed > 0 && !math.IsInf(limit, 1) {
		kmh = p.maxspeed * limit
	} else {
		kmh = min(kmh, limit)
	}
	if most := p.atMost.lowest(ts); most > 0 {
		kmh = min(kmh, most)
	}
	return max(kmh, minSpeed)
}

var units = map[string]float64{"": 1, "km/h": 1, "kmh": 1, "kph": 1, "mph": 1.609344, "knots": 1.852}

// limit returns the km/h of a maxspeed, or infinity if it names none. Of several, the
// lowest holds.
func (p *Profile) limit(maxspeed string) float64 {
	limit := math.Inf(1)
	for value := range strings.FieldsFuncSeq(maxspeed, func(c rune) bool { return c == ';' || c == '|' }) {
		value = strings.TrimSpace(value)
		kmh, ok := p.zones[value]
		if country, zone, found := strings.Cut(value, ":"); found && !ok {
			kmh, ok = p.zones[zone]
			value = strings.TrimLeft(strings.TrimPrefix(zone, "zone"), ":") // DE:zone30 or DE:zone:30
			if country == "GB" || country == "UK" {
				value += " mph"
			}
		}
		if !ok {
			unit := strings.TrimLeft(value, "0123456789.")
			number, _ := strconv.ParseFloat(strings.TrimSuffix(value, unit), 64)
			kmh = number * units[strings.ToLower(strings.TrimSpace(unit))]
		}
		if kmh >= 1 && kmh <= maxSpeed {
			limit = min(limit, kmh)
		}
	}
	return limit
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
