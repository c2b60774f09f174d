package roads

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hoptable/bfs"
)

//go:embed profiles
var builtin embed.FS

// A Profile says which roads a traveller may use, and how fast. It is a text with one
// rule on each line, as docs/roads.md describes.
type Profile struct {
	name     string
	checksum uint32 // of the rules, without comments and spacing

	access, pushAccess, oneway []string // keys, the most specific first
	rights                     map[string]right

	roads, signed, ferries, push, atMost rule // km/h
	zones                                map[string]float64

	closed, unlessSigned, impliesSigned, impliesOneway, contraflow rule     // sets
	passes, stops                                                  []string // barriers

	maxspeed, walk float64
	signal, uTurn  float64 // seconds
	turns          []turn  // by rising angle
}

type turn struct{ degrees, seconds float64 }

// The bounds of any speed, in km/h.
const minSpeed, maxSpeed = 0.1, 1000

// BuiltinNames returns the names of the profiles that are built in.
func BuiltinNames() []string { return []string{"car", "bike", "foot"} }

// ProfileText returns the text of the profile car, bike or foot, to copy and edit.
func ProfileText(name string) (text string, ok bool) {
	data, err := builtin.ReadFile("profiles/" + name + ".txt")
	return string(data), err == nil
}

// Builtin returns the profile car, bike or foot, and nil for any other name.
func Builtin(name string) *Profile {
	text, _ := ProfileText(name)
	p, _ := ReadProfile(strings.NewReader(text))
	return p
}

// ReadProfile reads the text of a profile. Errors wrap [bfs.ErrSpace].
func ReadProfile(r io.Reader) (*Profile, error) {
	const most = 1 << 20
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), most+1))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", bfs.ErrSpace, err)
	}
	if len(text) > most {
		return nil, fmt.Errorf("%w: this is not a profile: it is larger than 1 MiB", bfs.ErrSpace)
	}
	p := &Profile{name: "custom", rights: map[string]right{}, zones: map[string]float64{}}
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
	for i, line := range strings.Split(lines, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			p.checksum = crc32.Update(p.checksum, crc32.IEEETable, []byte(strings.Join(words, " ")+"\n"))
			if err := p.addRule(words[0], words[1:]); err != nil {
				return nil, fmt.Errorf("%w: line %d of the profile: %.40q: %w", bfs.ErrSpace, i+1, words[0], err)
			}
		}
	}
	if len(p.roads.keys)+len(p.signed.keys) == 0 {
		return nil, fmt.Errorf("%w: the profile has no rule for a road", bfs.ErrSpace)
	}
	slices.SortStableFunc(p.turns, func(a, b turn) int { return cmp.Compare(a.degrees, b.degrees) })
	return p, nil
}

func (p *Profile) addRule(kind string, words []string) error {
	lists := map[string]*[]string{
		"access": &p.access, "push_access": &p.pushAccess, "oneway": &p.oneway, "passes": &p.passes, "stops": &p.stops,
	}
	sets := map[string]*rule{
		"closed": &p.closed, "unless_signed": &p.unlessSigned, "implies_signed": &p.impliesSigned,
		"implies_oneway": &p.impliesOneway, "contraflow": &p.contraflow,
	}
	speeds := map[string]*rule{
		"road": &p.roads, "signed": &p.signed, "ferry": &p.ferries, "push": &p.push, "at_most": &p.atMost,
	}
	rights := map[string]right{"allow": allowed, "local": local, "dismount": dismount, "forbid": forbidden}
	a := arguments{words: words}
	switch {
	case lists[kind] != nil:
		*lists[kind] = append(*lists[kind], a.rest()...)
	case sets[kind] != nil:
		a.tags(sets[kind], 1)
	case speeds[kind] != nil:
		a.tags(speeds[kind], a.number(minSpeed, maxSpeed))
	case rights[kind] != unsaid:
		for _, value := range a.rest() {
			p.rights[value] = rights[kind]
		}
	case kind == "zone":
		speed := a.number(minSpeed, maxSpeed)
		for _, zone := range a.rest() {
			p.zones[zone] = speed
		}
	case kind == "name":
		p.name = strings.Join(a.rest(), " ")
	case kind == "maxspeed":
		p.maxspeed = a.number(0, 2)
	case kind == "walk":
		p.walk = a.number(minSpeed, maxSpeed)
	case kind == "signal":
		p.signal = a.number(0, 3600)
	case kind == "u_turn":
		p.uTurn = a.number(0, 3600)
	case kind == "turn":
		p.turns = append(p.turns, turn{a.number(1, 180), a.number(0, 3600)})
	default:
		return errors.New("there is no such rule")
	}
	if a.err == nil && len(a.words) > 0 {
		return fmt.Errorf("%q is one word too many", a.words[0])
	}
	return a.err
}

// arguments are the words of a rule that are still to be read, and a fault in those before.
type arguments struct {
	words []string
	err   error
}

func (a *arguments) number(least, most float64) float64 {
	word := ""
	if len(a.words) > 0 {
		word, a.words = a.words[0], a.words[1:]
	}
	v, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(v) || v < least || v > most {
		a.fail(fmt.Errorf("expected a number from %g to %g, not %q", least, most, word))
	}
	return v
}

func (a *arguments) rest() []string {
	words := a.words
	if len(words) == 0 {
		a.fail(errors.New("the line ends too soon"))
	}
	a.words = nil
	return words
}

func (a *arguments) tags(into *rule, value float64) {
	if into.numbers == nil {
		into.numbers = map[tag]float64{}
	}
	for _, word := range a.rest() {
		k, v, _ := strings.Cut(word, "=")
		if k == "" || v == "" {
			a.fail(fmt.Errorf("expected a tag such as highway=primary, not %q", word))
		}
		if !slices.Contains(into.keys, k) {
			into.keys = append(into.keys, k)
		}
		into.numbers[tag{k, v}] = value
	}
}

func (a *arguments) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// hasTurns reports whether the traveller pays for turns and obeys their restrictions.
func (p *Profile) hasTurns() bool { return len(p.turns) > 0 || p.uTurn > 0 }

// turnSeconds interpolates between the profile's turns. Going straight on is free.
func (p *Profile) turnSeconds(degrees float64) float64 {
	var last turn
	for _, t := range p.turns {
		if degrees <= t.degrees {
			return last.seconds + (t.seconds-last.seconds)*(degrees-last.degrees)/(t.degrees-last.degrees)
		}
		last = t
	}
	return last.seconds
}
