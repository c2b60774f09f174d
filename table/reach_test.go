package table

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/hoptable/bfs"
)

// On a line with only steps to the right, a target is as far as it lies ahead. Short
// limits are answered from neighbours, and long ones from rows.
func TestReachAddsUpExactly(t *testing.T) {
	const states = 2000
	table := Live(must(bfs.NewRange(0, states-1, "x+1")), Options{})
	random := rand.New(rand.NewPCG(1, 2))
	opts := ReachOptions{Amounts: make([][]*big.Rat, 3)}
	var listed []bfs.State
	for range 600 {
		listed = append(listed, bfs.State(random.IntN(states)))
		vast := fmt.Sprintf("%de%d", random.Int64()-1<<62, random.IntN(40)-30)
		for k, text := range []string{fmt.Sprint(random.IntN(99)), vast, fmt.Sprint("1/", 1+random.IntN(9))} {
			value, _ := new(big.Rat).SetString(text)
			opts.Amounts[k] = append(opts.Amounts[k], value)
		}
	}
	places := must(table.Locate(t.Context(), listed, LocateOptions{}))
	for _, opts.Within = range [][]bfs.Distance{{9, 0, 9}, {900, 5, 3000}} {
		visits := 0
		err := must(table.Targets(t.Context(), places)).Reach(t.Context(), places[:40], opts, func(i int, reach []Reach) error {
			if i != visits {
				t.Fatalf("visit %d is of source %d", visits, i)
			}
			visits++
			for l, limit := range opts.Within {
				want := Reach{Sums: []*big.Rat{{}, {}, {}}}
				for j, x := range listed {
					if d := bfs.Distance(x - listed[i]); d >= 0 && d <= limit {
						want.Count++
						for k, sum := range want.Sums {
							sum.Add(sum, opts.Amounts[k][j])
						}
					}
				}
				if fmt.Sprint(reach[l]) != fmt.Sprint(want) {
					t.Errorf("from %d within %d: %v, want %v", listed[i], limit, reach[l], want)
				}
			}
			return nil
		})
		if err != nil || visits != 40 {
			t.Errorf("%d visits, %v", visits, err)
		}
	}
}
