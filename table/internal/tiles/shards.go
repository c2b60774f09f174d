package tiles

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/table/internal/container"
)

// CheckShards requires every set of shards to be complete.
func (m *Merger) CheckShards() error {
	type set struct {
		whole [sha256.Size]byte
		count int
		order *container.Positions // in another order, the same slices are other sources
	}
	given := map[set][]int{}
	for _, t := range m.parts {
		s := set{t.whole, t.shard.Count, t.positions}
		given[s] = append(given[s], t.shard.Index)
	}
	for _, t := range m.parts {
		s := set{t.whole, t.shard.Count, t.positions}
		if gaps := missingShards(given[s], s.count); len(gaps) > 0 {
			return fmt.Errorf("%w: missing shard %s, of the set that %s belongs to (same sources, %d shards)",
				container.ErrMerge, strings.Join(gaps, ", "), t.file.Name, s.count)
		}
	}
	return nil
}

// missingShards spells the shards of 1..count that are not given, as "2/9" or "4..7/9".
func missingShards(given []int, count int) []string {
	slices.Sort(given)
	var gaps []string
	next := 1
	for _, index := range append(slices.Clip(given), count+1) {
		switch {
		case index == next+1:
			gaps = append(gaps, strconv.Itoa(next)+"/"+strconv.Itoa(count))
		case index > next:
			gaps = append(gaps, fmt.Sprintf("%d..%d/%d", next, index-1, count))
		}
		next = index + 1
	}
	return gaps
}
