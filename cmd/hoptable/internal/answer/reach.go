package answer

import (
	"bufio"
	"context"
	"math/big"

	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// An Amount is a column of the targets' numbers, to be added up. Each is a decimal.
type Amount struct {
	Name    string
	Numbers []*big.Rat
}

// Reach writes a row for each source and limit, with a sum for each amount.
func Reach(ctx context.Context, out Output, t *table.Table, from, to List, limits []Limit, amounts []Amount) error {
	targets, err := t.Targets(ctx, to.Places)
	if err != nil {
		return err
	}
	var opts table.ReachOptions
	for _, limit := range limits {
		opts.Within = append(opts.Within, limit.Distance)
	}
	names := []string{"source", "within", "count"}
	for _, amount := range amounts {
		names = append(names, unusedName(amount.Name, names))
		opts.Amounts = append(opts.Amounts, amount.Numbers)
	}
	w := out.writer(t, output.Columns(names...))
	return w.Print(out, func(text *bufio.Writer) error {
		return targets.Reach(ctx, from.Places, opts, func(i int, reaches []table.Reach) error {
			for k, reach := range reaches {
				row := from.begin(w, text.AvailableBuffer(), i)
				row.Verbatim(limits[k].Number)
				row.Int(int64(reach.Count))
				for _, sum := range reach.Sums {
					row.Decimal(sum)
				}
				if _, err := text.Write(row.End(point(from.Places[i].State()))); err != nil {
					return err
				}
			}
			return nil
		})
	})
}
