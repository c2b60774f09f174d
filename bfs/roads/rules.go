package roads

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// addRule reads one line of the profile language.
func (p *Profile) addRule(s statement) error {
	a := arguments{words: s.words}
	switch s.rule {
	case "name":
		p.name = strings.Join(a.rest(), " ")
	case "allow":
		a.rights(p.rights, allowed)
	case "local":
		a.rights(p.rights, local)
	case "dismount":
		a.rights(p.rights, dismount)
	case "forbid":
		a.rights(p.rights, forbidden)
	case "ferry_allow":
		p.ferryAllows = append(p.ferryAllows, a.checked(checkValue)...)
	case "passes":
		a.barriers(&p.passes)
	case "stops":
		a.barriers(&p.stops)
	case "class":
		a.class(p.classes)
	case "vehicle":
		a.size(&p.size)
	case "limit":
		d := a.dimension()
		p.limitKeys[d] = append(p.limitKeys[d], a.checked(checkKey)...)
	case "maxspeed":
		p.maxspeedShare = 0
		if p.ignoresMaxspeed = a.take("none"); !p.ignoresMaxspeed {
			p.maxspeedShare = a.number(0, 2)
		}
	case "zone":
		kmh := a.number(minSpeed, maxSpeed)
		for _, zone := range a.checked(checkValue) {
			p.zones[zone] = kmh
		}
	case "top_speed":
		p.topSpeed = a.number(minSpeed, maxSpeed)
	case "walk":
		p.walk = a.number(minSpeed, maxSpeed)
	case "signal":
		p.signal = a.number(0, 3600)
	case "u_turn":
		p.uTurn = a.number(0, 3600)
	case "turn":
		t := turn{a.number(1, 180), a.number(0, 3600)}
		p.turns = slices.DeleteFunc(p.turns, func(earlier turn) bool { return earlier.degrees == t.degrees })
		p.turns = append(p.turns, t)
	default:
		p.addList(s.rule, &a)
	}
	if a.err == nil && len(a.words) > 0 {
		return fmt.Errorf("%q is one word too many", a.words[0])
	}
	return a.err
}

// addList reads a rule that is a list of keys or of tags.
func (p *Profile) addList(name string, a *arguments) {
	if keys := p.keyLists()[name]; keys != nil {
		*keys = append(*keys, a.checked(checkKey)...)
	} else if r := p.tagSets()[name]; r != nil {
		a.patterns(r, 1)
	} else if r := p.speedRules()[name]; r != nil {
		a.patterns(r, a.number(minSpeed, maxSpeed))
	} else {
		a.fail(errors.New("there is no such rule"))
	}
}

func (p *Profile) keyLists() map[string]*[]string {
	return map[string]*[]string{
		"access": &p.access, "push_access": &p.pushAccess, "never_opens": &p.neverOpens,
		"oneway": &p.oneway, "implied_maxspeed": &p.impliedMaxspeed,
	}
}

func (p *Profile) tagSets() map[string]*rule {
	return map[string]*rule{
		"closed": &p.closed, "unless_signed": &p.unlessSigned, "implies_signed": &p.impliesSigned,
		"implies_oneway": &p.impliesOneway, "contraflow": &p.contraflow,
		"only_forward": &p.onlyForward, "only_backward": &p.onlyBackward,
		"off_ground": &p.offGround, "motorway": &p.motorway, "cross": &p.squares,
	}
}

func (p *Profile) speedRules() map[string]*rule {
	return map[string]*rule{
		"road": &p.roads, "signed": &p.signed, "ferry": &p.ferries,
		"push": &p.push, "push_signed": &p.pushSigned, "at_most": &p.atMost,
	}
}

// checkEffect refuses a line that can never match, for want of another rule.
func (p *Profile) checkEffect(s statement, given map[string]bool) error {
	needs := map[string][]string{ // one of these
		"allow": {"access", "push_access"}, "local": {"access", "push_access"}, "forbid": {"access", "push_access"},
		"dismount": {"access"}, "ferry_allow": {"ferry"}, "implies_signed": {"unless_signed"},
		"push_access": {"push", "push_signed"}, "push_signed": {"push_access"},
		"contraflow": {"oneway", "implies_oneway"}, "vehicle": {"limit"}, "limit": {"vehicle"},
	}[s.rule]
	if needs != nil && !slices.ContainsFunc(needs, func(rule string) bool { return given[rule] }) {
		return fmt.Errorf("it can never match without a rule %s", strings.Join(needs, " or "))
	}
	switch s.rule {
	case "signed":
		if len(p.modes()) == 0 {
			return errors.New("it can never match unless the rule access has a key such as motorcar or foot")
		}
	case "zone", "implied_maxspeed":
		if p.ignoresMaxspeed {
			return errors.New("it can never match beside maxspeed none")
		}
	case "never_opens", "allow", "local", "dismount", "forbid":
		for _, word := range s.words {
			key, _, isTag := strings.Cut(word, "=")
			known := slices.Contains(p.access, key) || slices.Contains(p.pushAccess, key)
			if !known && (isTag || s.rule == "never_opens") {
				return fmt.Errorf("%q can never match, since the rule access lacks the key %s", word, key)
			}
		}
	}
	return nil
}

// arguments are the words of a rule that are still to be read, and a fault in those before.
type arguments struct {
	words []string
	err   error
}

func (a *arguments) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// next returns "" at the end of the line.
func (a *arguments) next() (word string) {
	if len(a.words) > 0 {
		word, a.words = a.words[0], a.words[1:]
	}
	return word
}

// take reads the next word if it is that one.
func (a *arguments) take(word string) bool {
	return len(a.words) > 0 && a.words[0] == word && a.next() == word
}

func (a *arguments) rest() []string {
	words := a.words
	if len(words) == 0 {
		a.fail(errors.New("the line ends too soon"))
	}
	a.words = nil
	return words
}

// checked returns the rest of the words, which are keys or values.
func (a *arguments) checked(check func(word string) error) []string {
	words := a.rest()
	for _, word := range words {
		if err := check(word); err != nil {
			a.fail(fmt.Errorf("%q can never match: %w", word, err))
		}
	}
	return words
}

func (a *arguments) number(least, most float64) float64 {
	word := a.next()
	v, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(v) || v < least || v > most {
		a.fail(fmt.Errorf("expected a number from %g to %g, not %q", least, most, word))
	}
	return v
}

func (a *arguments) patterns(into *rule, number float64) {
	for _, word := range a.rest() {
		pattern, err := parsePattern(word)
		if err != nil {
			a.fail(err)
			return
		}
		into.add(pattern, number)
	}
}

// barriers reads patterns, in which a bare word is a kind of barrier.
func (a *arguments) barriers(into *rule) {
	for i, word := range a.words {
		if !strings.ContainsAny(word, "=<>") {
			a.words = slices.Concat(a.words[:i], []string{"barrier=" + word}, a.words[i+1:])
		}
	}
	a.patterns(into, 1)
}

// rights reads values, and tags for those that have the right under one key alone.
func (a *arguments) rights(into map[tag]right, r right) {
	split := func(word string) tag {
		if key, value, isTag := strings.Cut(word, "="); isTag {
			return tag{key, value}
		}
		return tag{value: word}
	}
	check := func(word string) error {
		if strings.ContainsAny(word, ";&") {
			return errors.New("words are separated by spaces")
		}
		return checkValue(split(word).value)
	}
	for _, word := range a.checked(check) {
		into[split(word)] = r
	}
}

func (a *arguments) class(classes map[string]*rule) {
	name := a.next()
	if strings.ContainsAny(name, "=,") || name != strings.ToLower(name) {
		a.fail(fmt.Errorf("expected a name in lower case, such as toll, not %q", name))
	}
	if classes[name] == nil {
		classes[name] = new(rule)
	}
	a.patterns(classes[name], 1)
}

func (a *arguments) dimension() dimension {
	d, err := parseDimension(a.next())
	if err != nil {
		a.fail(err)
	}
	return d
}

func (a *arguments) size(into *size) {
	v, err := ParseVehicle(strings.Join(a.rest(), ","))
	if err != nil {
		a.fail(err)
	}
	*into = into.with(v.size())
}
