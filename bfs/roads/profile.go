package roads

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hoptable/bfs"
)

//go:embed profiles
var builtin embed.FS

// A Profile says which roads a traveller may use, and how fast. It is a text with one
// rule on each line, as docs/profiles.md describes.
type Profile struct {
	name     string
	checksum uint32 // of the rules, without comments and spacing

	// Kinds of way, with their km/h.
	roads, signed, ferries, push, pushSigned rule

	squares rule // the areas among them that are crossed, not gone round

	// Who may use them.
	access, pushAccess                  []string      // keys, the most specific first
	neverOpens                          []string      // those of access that can only take a right away
	rights                              map[tag]right // without a key if they hold for every key
	ferryAllows                         []string      // values
	closed, unlessSigned, impliesSigned rule
	passes, stops                       rule // barriers
	classes                             map[string]*rule
	size                                size
	limitKeys                           [dimensions][]string

	// In which directions.
	oneway                    []string // keys, the most specific first
	impliesOneway, contraflow rule
	onlyForward, onlyBackward rule

	// How fast, in km/h.
	maxspeedShare   float64
	ignoresMaxspeed bool
	impliedMaxspeed []string // keys
	zones           map[string]float64
	atMost          rule
	topSpeed, walk  float64

	// How long junctions take, in seconds.
	signal, uTurn float64
	turns         []turn // by rising angle

	// Where points should not land.
	offGround, motorway rule
}

type turn struct{ degrees, seconds float64 }

// The bounds of any speed, in km/h.
const minSpeed, maxSpeed = 0.1, 1000

// BuiltinNames returns the names of the profiles that are built in.
func BuiltinNames() []string { return []string{"car", "truck", "bike", "foot"} }

// ProfileText returns the text of a profile that is built in, to copy and edit.
func ProfileText(name string) (text string, ok bool) {
	data, err := builtin.ReadFile("profiles/" + name + ".txt")
	return string(data), err == nil
}

// Builtin returns the profile car, truck, bike or foot, and nil for any other name.
func Builtin(name string) *Profile {
	text, _ := ProfileText(name)
	p, _ := ReadProfile(strings.NewReader(text))
	return p
}

// ReadProfile reads the text of a profile. Errors wrap [bfs.ErrSpace].
func ReadProfile(r io.Reader) (*Profile, error) {
	const most = 1 << 20
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), most+1))
	if err == nil && len(text) > most {
		err = errors.New("this is not a profile: it is larger than 1 MiB")
	}
	var p *Profile
	if err == nil {
		p, err = parseProfile(statements(string(text)))
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", bfs.ErrSpace, err)
	}
	return p, nil
}

// A statement is a line of a profile: the name of a rule, and the words after it.
type statement struct {
	line  int
	rule  string
	words []string
}

func (s statement) fault(err error) error {
	return fmt.Errorf("line %d of the profile: %.40q: %w", s.line, s.rule, err)
}

func statements(text string) (all []statement) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\x1a", "").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			all = append(all, statement{i + 1, words[0], words[1:]})
		}
	}
	return all
}

// defaultRules hold for a profile that has no line of the same rule.
const defaultRules = `
off_ground tunnel=*&tunnel!=no bridge=*&bridge!=no
motorway   highway=motorway|motorway_link motorroad=yes
`

func parseProfile(lines []statement) (*Profile, error) {
	p := &Profile{
		name:    "custom",
		rights:  map[tag]right{{value: "yes"}: allowed, {value: "no"}: forbidden},
		zones:   map[string]float64{},
		classes: map[string]*rule{},
	}
	given := map[string]bool{}
	for _, s := range lines {
		text := s.rule + " " + strings.Join(s.words, " ") + "\n"
		p.checksum = crc32.Update(p.checksum, crc32.IEEETable, []byte(text))
		given[s.rule] = true
	}
	defaults := slices.DeleteFunc(statements(defaultRules), func(s statement) bool { return given[s.rule] })
	for _, s := range slices.Concat(lines, defaults) {
		if err := p.addRule(s); err != nil {
			return nil, s.fault(err)
		}
	}
	if p.roads.empty() && p.signed.empty() {
		return nil, errors.New("the profile has no rule for a road")
	}
	for _, s := range lines {
		if err := p.checkEffect(s, given); err != nil {
			return nil, s.fault(err)
		}
	}
	slices.SortFunc(p.turns, func(a, b turn) int { return cmp.Compare(a.degrees, b.degrees) })
	return p, nil
}

// modes returns the access keys that name the traveller's own kind, such as hgv and vehicle.
func (p *Profile) modes() []string {
	return slices.DeleteFunc(slices.Clone(p.access), func(key string) bool {
		return key == "access" || slices.Contains(p.neverOpens, key)
	})
}

// bestSpeed returns the km/h on the fastest kind of road.
func (p *Profile) bestSpeed() float64 { return cmp.Or(p.roads.highest(), p.signed.highest()) }

// drives reports whether the traveller goes at the speed of the traffic, and not at a pace of their own.
func (p *Profile) drives() bool { return p.walk == 0 || p.maxspeedShare > 0 }

// walks reports whether the traveller neither drives nor rides.
func (p *Profile) walks() bool { return !p.drives() && p.walk >= p.bestSpeed() }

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
