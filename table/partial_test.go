package table

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/labels"
)

// Only a large graph gets partial labels, so these tests read a small table that the tests of
// package labels keep up to date: a grid of one-way streets, with every tier and its shortcuts.
const partialTable = "internal/labels/testdata/partial.hop"

func TestTheManualIsEnoughToReadPartialLabels(t *testing.T) {
	m := readByTheManual(must(os.ReadFile(partialTable)))
	rows := m.rows()
	for source := 0; source < len(m.order); source += 7 {
		want := slices.Repeat([]graph.Weight{graph.Unreachable}, len(m.order))
		want[source] = 0
		for changed := true; changed; { // Bellman and Ford's algorithm
			changed = false
			for ends, cost := range m.edges {
				if through := graph.Add(want[ends[0]], graph.Weight(cost)); graph.Less(through, want[ends[1]]) {
					want[ends[1]], changed = through, true
				}
			}
		}
		if !slices.Equal(rows[source], want) {
			t.Fatalf("the row of node %d is %v, want %v", source, rows[source], want)
		}
	}
	middles := m.readShortcuts()
	for shortcut, middle := range middles {
		for _, half := range [][2]int{{shortcut[0], middle}, {middle, shortcut[1]}} {
			_, isShortcut := middles[half]
			if _, isEdge := m.edges[[2]int{m.order[half[0]], m.order[half[1]]}]; !isShortcut && !isEdge {
				t.Fatalf("the shortcut %v has a half %v that is no arc", shortcut, half)
			}
		}
	}
	if len(middles) == 0 {
		t.Error("there are no shortcuts")
	}
}

// Whatever its pages hold behind valid checksums, a table neither panics nor hangs.
func TestForgedPartialLabels(t *testing.T) {
	data, random := must(os.ReadFile(partialTable)), rand.New(rand.NewPCG(1, 1))
	sections := []string{"label", "reverse label", "top label", "reverse top label", "shortcut", "the fields"}
	for round := range 50 * len(sections) {
		s, section := skeletonOf(data), sections[round%len(sections)]
		text := s.fields
		if section != "the fields" {
			text = s.page(section).plain
		}
		for range 1 + random.IntN(3) {
			text[random.IntN(len(text))] ^= 1 << random.IntN(7)
		}
		if err := askEverything(t, s.seal(), random); err != nil && !errors.Is(err, ErrDamaged) {
			t.Errorf("with %s forged: %v", section, err)
		}
	}
}

func askEverything(t *testing.T, data []byte, random *rand.Rand) error {
	f := must(container.Load(data))
	layout, err := labels.Open(f, container.Options{CacheBytes: 1 << 20, Jobs: 1})
	if err != nil {
		return err
	}
	var sources, targets graph.Places
	for range 300 {
		sources.Add(graph.End{Node: random.Uint64N(uint64(f.Outline.Nodes))})
		targets.Add(graph.End{Node: random.Uint64N(uint64(f.Outline.Nodes))})
	}
	faults := []error{layout.Trips(t.Context(), &sources, &targets, make([]graph.Weight, sources.Len()))}
	columns := must(layout.Columns(t.Context(), targets.Slice(0, 40)))
	ignore := func(int, []graph.Weight) error { return nil }
	faults = append(faults, columns.Rows(t.Context(), sources.Slice(0, 40), ignore))
	for i := range 100 {
		_, err := layout.Unpack(sources.At(i), targets.At(i))
		faults = append(faults, err)
	}
	for _, err := range faults {
		if err != nil && !errors.Is(err, ErrDamaged) {
			return fmt.Errorf("not reported as damage: %w", err)
		}
	}
	return nil
}
