package roads

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

// A traveller is a profile with the options of one build. It reads tags, and notes in its
// report those that it cannot.
type traveller struct {
	*Profile
	size     size
	pace     float64 // what the speeds of the profile's roads are multiplied by
	topSpeed float64 // in km/h, or infinite
	ownPace  float64 // a walker's or a cyclist's km/h on a good road; infinite for a driver
	walk     float64 // in km/h
	avoided  []*rule
	at       time.Time

	modes           []string
	maxspeedKeys    []string
	limits          []limit
	limitDimensions map[string]dimension // by key
	reads           map[string]bool      // the keys whose conditional forms matter
	verdicts        map[question]verdict // kept, since many ways share each condition
	report          *Report
}

func newTraveller(o Options, report *Report) (*traveller, error) {
	p := o.Profile
	if p == nil {
		p = Builtin("car")
	}
	t := &traveller{Profile: p, at: o.At, modes: p.modes(), verdicts: map[question]verdict{}, report: report}
	if err := t.setVehicle(o.Vehicle); err != nil {
		return nil, &OptionError{"Vehicle", err.Error()}
	}
	if err := t.setSpeed(o.Speed); err != nil {
		return nil, &OptionError{"Speed", err.Error()}
	}
	if err := t.setAvoided(o.Avoid); err != nil {
		return nil, &OptionError{"Avoid", err.Error()}
	}
	if o.DriveOn != "" && o.DriveOn != Left && o.DriveOn != Right {
		return nil, &OptionError{"DriveOn", fmt.Sprintf("%q is neither left nor right", o.DriveOn)}
	}
	t.maxspeedKeys = []string{"maxspeed", "maxspeed:advisory"}
	for _, key := range p.access {
		t.maxspeedKeys = append(t.maxspeedKeys, "maxspeed:"+key)
	}
	t.limits, t.limitDimensions = limitsOf(p)
	t.reads = t.keysRead()
	return t, nil
}

func (t *traveller) setVehicle(v Vehicle) (err error) {
	if v != (Vehicle{}) && t.Profile.size == (size{}) {
		return fmt.Errorf("the profile %s has no vehicle, as car and truck have", t.name)
	}
	for d, amount := range v.size() {
		if amount != 0 && len(t.limitKeys[d]) == 0 {
			return fmt.Errorf("the profile %s has no rule for a limit of the %s", t.name, dimensionNames[d])
		}
	}
	t.size, err = t.Profile.size.with(v.size()).complete()
	return err
}

// setSpeed makes so many km/h the pace of a walker or a cyclist, or a driver's top speed.
func (t *traveller) setSpeed(kmh float64) error {
	t.pace, t.walk = 1, t.Profile.walk
	t.topSpeed = cmp.Or(t.Profile.topSpeed, math.Inf(1))
	t.ownPace = math.Inf(1)
	if !t.drives() {
		t.ownPace = cmp.Or(kmh, t.bestSpeed())
	}
	if kmh == 0 {
		return nil
	}
	if !(kmh >= minSpeed && kmh <= maxSpeed) {
		return fmt.Errorf("%g km/h is not from %g to %d", kmh, minSpeed, maxSpeed)
	}
	if t.drives() {
		t.topSpeed = kmh
		return nil
	}
	t.pace = kmh / t.bestSpeed()
	if t.walks() {
		t.walk *= t.pace
	} else {
		t.walk = min(t.walk, kmh) // one who rides faster walks no faster
	}
	return nil
}

func (t *traveller) setAvoided(classes []string) error {
	for _, name := range classes {
		class := t.classes[name]
		if class == nil {
			known := cmp.Or(strings.Join(slices.Sorted(maps.Keys(t.classes)), ", "), "none")
			return fmt.Errorf("the profile %s has no class %q: it has %s", t.name, name, known)
		}
		t.avoided = append(t.avoided, class)
	}
	return nil
}

// avoids reports whether one side of a way or a barrier is in a class that the build closes.
func (t *traveller) avoids(ts tags, side int) bool {
	return slices.ContainsFunc(t.avoided, func(class *rule) bool { return class.matches(ts.towards(side)) })
}

// keysRead returns the keys that can change what the traveller does.
func (t *traveller) keysRead() map[string]bool {
	keys := slices.Concat(t.access, t.pushAccess, t.oneway, t.closed.keys, t.unlessSigned.keys)
	keys = append(keys, "locked")
	keys = slices.AppendSeq(keys, maps.Keys(t.limitDimensions))
	if !t.ignoresMaxspeed {
		keys = append(keys, t.maxspeedKeys...)
	}
	for _, class := range t.avoided {
		keys = append(keys, class.keys...)
	}
	if t.hasTurns() {
		keys = append(keys, t.restrictionKeys()...)
		keys = append(keys, "except")
	}
	reads := map[string]bool{}
	for _, key := range keys {
		reads[key], reads[key+suffixes[0]], reads[key+suffixes[1]] = true, true, true
	}
	return reads
}
