package roads

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"path/filepath"
	"slices"

	"example.com/hoptable/internal/geo"
)

// mode returns how the network will be travelled, with the part of its recipe that the options settle.
func (t *traveller) mode(o Options) geo.Mode {
	recipe := o.recipe(t.size)
	recipe.Travel = t.travel()
	return geo.Mode{
		Profile:  t.name,
		Rules:    t.checksum,
		Turns:    t.hasTurns(),
		Walk:     int(math.Round(t.walk * 1000)),
		Shortest: o.Shortest,
		Recipe:   recipe,
	}
}

// travel tells from the keys that grant access how the traveller moves.
func (p *Profile) travel() geo.Travel {
	switch {
	case slices.Contains(p.access, "bicycle"):
		return geo.Cycling
	case slices.Contains(p.access, "foot"):
		return geo.Walking
	}
	return geo.Driving
}

func (o *Options) recipe(s size) geo.Recipe {
	r := geo.Recipe{
		Vehicle:  geo.Vehicle{Height: s[height], Width: s[width], Length: s[length], Weight: s[weight], Axle: s[axle]},
		Speed:    o.Speed,
		Avoid:    slices.Compact(slices.Sorted(slices.Values(o.Avoid))),
		Shortest: o.Shortest,
	}
	if !o.At.IsZero() {
		r.At = o.At.Format("2006-01-02T15:04")
	}
	for _, c := range o.Changes {
		record := geo.ChangeFile{Ways: len(c.Ways), Segments: len(c.Segments), Polygons: len(c.Areas)}
		record.Checksum = c.checksum()
		if c.Name != "" {
			record.Name = filepath.Base(c.Name)
		}
		r.Changes = append(r.Changes, record)
	}
	return r
}

// checksum is the CRC-32 of what the changes say, however their file spelled it.
func (c *Changes) checksum() uint32 {
	sum := crc32.NewIEEE()
	var record []byte
	write := func(first, second int64, amounts ...float64) {
		record = binary.AppendVarint(binary.AppendVarint(record[:0], first), second)
		for _, amount := range amounts {
			record = binary.LittleEndian.AppendUint64(record, math.Float64bits(amount))
		}
		_, _ = sum.Write(record) // a hash never fails
	}
	for _, w := range c.Ways {
		write(w.Way, int64(w.Direction), w.KMH, w.Factor)
	}
	for _, s := range c.Segments {
		write(s.From, s.To, s.KMH)
	}
	for i, a := range c.Areas {
		for j, ring := range a.Rings {
			for _, p := range ring {
				write(int64(i), int64(j), p[0], p[1], a.KMH, a.Factor)
			}
		}
	}
	return sum.Sum32()
}

// Contradiction returns an [*OptionError] for the first option that is set, and that is not
// what the network was built with. It returns nil if there is none.
func (n *Network) Contradiction(o Options) error {
	mode := &n.roads.Network.Mode
	built, asked := mode.Recipe, o.recipe(o.Vehicle.size())
	builtSize := Vehicle(built.Vehicle).size()
	sameFile := func(a, b geo.ChangeFile) bool { return a.Checksum == b.Checksum }
	var option, label string
	switch {
	case o.Profile != nil && o.Profile.checksum != mode.Rules:
		return &OptionError{"Profile", fmt.Sprintf("profile %q has other rules", mode.Profile)}
	case builtSize.with(o.Vehicle.size()) != builtSize:
		option, label = "Vehicle", "vehicle"
	case asked.Speed != 0 && asked.Speed != built.Speed:
		option, label = "Speed", "speed"
	case asked.Avoid != nil && !slices.Equal(asked.Avoid, built.Avoid):
		option, label = "Avoid", "avoids"
	case asked.Shortest && !mode.Shortest:
		return &OptionError{"Shortest", "routes are the fastest"}
	case asked.At != "" && asked.At != built.At:
		option, label = "At", "at"
	case o.DriveOn != "" && string(o.DriveOn) != built.Traffic:
		option, label = "DriveOn", "traffic"
	case asked.Changes != nil && !slices.EqualFunc(asked.Changes, built.Changes, sameFile):
		return &OptionError{"Changes", "roads were built without just these changes"}
	default:
		return nil
	}
	for _, line := range built.Lines() {
		if line[0] == label {
			return &OptionError{option, fmt.Sprintf("record says %q", label+": "+line[1])}
		}
	}
	return &OptionError{option, "roads were built without it"}
}
