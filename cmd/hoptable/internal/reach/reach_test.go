package reach

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// On a line with only steps to the right, a target is as far as it lies ahead. Short
// limits are answered from neighbours, and long ones from rows.
func TestSumsAreExact(t *testing.T) {
	const states = 2000
	space, err := bfs.NewRange(0, states-1, "x+1")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	q := Question{Values: make([][]*big.Rat, 2)}
	for range 600 {
		q.Targets = append(q.Targets, bfs.State(random.IntN(states)))
		for k, text := range []string{fmt.Sprint(random.IntN(99)), fmt.Sprintf("%de%d", random.Int64()-1<<62, random.IntN(40)-30)} {
			value, _ := new(big.Rat).SetString(text)
			q.Values[k] = append(q.Values[k], value)
		}
	}
	q.Sources = q.Targets[:40]
	for _, q.Limits = range [][]bfs.Distance{{9, 0, 9}, {900, 5, 3000}} {
		visits := 0
		err := q.Answer(t.Context(), table.Live(space, table.Options{}), func(source, limit int, sums []string) error {
			if source*len(q.Limits)+limit != visits {
				t.Fatalf("visit %d is of source %d and limit %d", visits, source, limit)
			}
			visits++
			var want [3]big.Rat
			for j, x := range q.Targets {
				if d := bfs.Distance(x - q.Sources[source]); d >= 0 && d <= q.Limits[limit] {
					for k, value := range []*big.Rat{big.NewRat(1, 1), q.Values[0][j], q.Values[1][j]} {
						want[k].Add(&want[k], value)
					}
				}
			}
			for k := range want {
				if got, ok := new(big.Rat).SetString(sums[k]); !ok || got.Cmp(&want[k]) != 0 {
					t.Errorf("sum %d from %d within %d is %s, want %s", k, q.Sources[source], q.Limits[limit], sums[k], want[k].FloatString(30))
				}
			}
			return nil
		})
		if err != nil || visits != len(q.Sources)*len(q.Limits) {
			t.Errorf("%d visits, %v", visits, err)
		}
	}
}
