package roads

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// A Vehicle is a size, to be held against the limits on roads. What is 0 is as in the profile.
type Vehicle struct {
	Height, Width, Length float64 // in metres
	Weight, Axle          float64 // in tonnes: the whole, and the load on the heaviest axle
}

// A dimension is one of the things that a size has.
type dimension int

const (
	height dimension = iota
	width
	length
	weight
	axle
	dimensions
)

// A size is a Vehicle by dimension.
type size [dimensions]float64

func (v Vehicle) size() size { return size{v.Height, v.Width, v.Length, v.Weight, v.Axle} }

var (
	dimensionNames = [dimensions]string{"height", "width", "length", "weight", "axle"}

	// The bounds of road vehicles, abnormal loads included. They catch centimetres and kilograms.
	smallest = size{0.5, 0.5, 1, 0.05, 0.02}
	largest  = size{6, 6, 60, 250, 30}
)

func (d dimension) isMass() bool { return d >= weight }

func parseDimension(name string) (dimension, error) {
	d := slices.Index(dimensionNames[:], name)
	if d < 0 {
		return 0, fmt.Errorf("expected height, width, length, weight or axle, not %q", name)
	}
	return dimension(d), nil
}

// check refuses an amount that no road vehicle has.
func (d dimension) check(amount float64) error {
	if amount >= smallest[d] && amount <= largest[d] {
		return nil
	}
	unit := "metres"
	if d.isMass() {
		unit = "tonnes"
	}
	return fmt.Errorf("no road vehicle has %s=%g: want %s, from %g to %g",
		dimensionNames[d], amount, unit, smallest[d], largest[d])
}

// ParseVehicle reads a list such as "height=3.5,weight=7.5". Its keys are height, width,
// length, weight and axle. An amount is in metres or tonnes, unless it has a unit.
func ParseVehicle(list string) (Vehicle, error) {
	var s size
	for item := range strings.SplitSeq(list, ",") {
		name, text, ok := strings.Cut(item, "=")
		if !ok {
			return Vehicle{}, fmt.Errorf("expected KEY=N with a decimal point, as in height=3.5, not %q", item)
		}
		d, err := parseDimension(strings.ToLower(strings.TrimSpace(name)))
		if err != nil {
			return Vehicle{}, err
		}
		if s[d] != 0 {
			return Vehicle{}, fmt.Errorf("the %s is given twice", dimensionNames[d])
		}
		if s[d], ok = d.amount(text); !ok {
			return Vehicle{}, fmt.Errorf("the %s is %q, which is not a number above 0", dimensionNames[d], text)
		}
		if err := d.check(s[d]); err != nil {
			return Vehicle{}, err
		}
	}
	return Vehicle{s[height], s[width], s[length], s[weight], s[axle]}, nil
}

// with returns the size with the dimensions that another has.
func (s size) with(other size) size {
	for d, amount := range other {
		if amount != 0 {
			s[d] = amount
		}
	}
	return s
}

// complete checks a size, and estimates the load on an axle if that is not known.
func (s size) complete() (size, error) {
	const heaviestLegalAxle = 11.5 // in the European Union
	for d := range dimensions {
		if err := d.check(s[d]); err != nil && s[d] != 0 {
			return s, err
		}
	}
	if s[axle] == 0 {
		s[axle] = min(math.Round(s[weight]*2/3*100)/100, heaviestLegalAxle)
	}
	if s[axle] > s[weight] && s[weight] > 0 {
		return s, fmt.Errorf("an axle of %g tonnes is more than the weight of %g", s[axle], s[weight])
	}
	return s, nil
}

// The units of https://wiki.openstreetmap.org/wiki/Map_features/Units, and other spellings of them.
const foot, inch, pound = 0.3048, 0.0254, 0.00045359237

func metresIn(unit string) float64 {
	switch unit {
	case "", "m", "mt", "metre", "metres", "meter", "meters":
		return 1
	case "cm":
		return 0.01
	case "mm":
		return 0.001
	case "'", "′", "’", "´", "ft", "feet", "foot":
		return foot
	case `"`, "″", "”", "''", "’’", "in", "inch", "inches":
		return inch
	}
	return 0
}

func tonnesIn(unit string) float64 {
	switch unit {
	case "", "t", "to", "tonne", "tonnes":
		return 1
	case "kg":
		return 0.001
	case "lb", "lbs", "pounds":
		return pound
	case "st", "short ton", "short tons", "ton", "tons": // of a ton's meanings, the lightest is the safe one
		return 2000 * pound
	case "lt", "long ton", "long tons":
		return 2240 * pound
	}
	return 0
}

var (
	amountForm = records.Pattern(`^([\d.,]+)\s*([^\d]*?)[\s.-]*(?:([\d.]+)\s*([^\d]*?)\.?)?$`)
	thousands  = records.Pattern(`^\d{1,3}(,\d{3})+$`)
)

// amount returns the metres or tonnes of a text such as 3.5, 2,75 m, 10'6" or 10,000 lbs.
func (d dimension) amount(text string) (amount float64, ok bool) {
	parts := amountForm().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return 0, false
	}
	number, unit, inches, inchUnit := parts[1], metresIn(parts[2]), parts[3], parts[4]
	if d.isMass() {
		unit = tonnesIn(parts[2])
	}
	if unit <= 0.001 && thousands().MatchString(number) {
		number = strings.ReplaceAll(number, ",", "")
	}
	amount, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	amount *= unit
	if inches != "" && err == nil {
		if unit != foot || inchUnit != "" && metresIn(inchUnit) != inch {
			return 0, false
		}
		var more float64
		more, err = strconv.ParseFloat(inches, 64)
		amount += more * inch
	}
	// Rounding lets 350 cm equal 3.5 m.
	return math.Round(amount*1e6) / 1e6, err == nil && amount >= 1e-6
}
