package server

import (
	"context"
	"maps"
	"math/big"
	"slices"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/internal/records"
)

// reach answers POST /v1/reach.
func (c *call) reach(ctx context.Context, body []byte) (reply, error) {
	var request struct {
		Sources []name             `json:"sources"`
		Targets []name             `json:"targets"`
		Within  []name             `json:"within"`
		Amounts map[string][]*name `json:"amounts"`
	}
	if err := decode(body, &request, `{"sources": [5], "targets": [6, 17], "within": [2]}`); err != nil {
		return reply{}, err
	}
	if err := c.checkSources(len(request.Sources)); err != nil {
		return reply{}, err
	}
	numbers := int64(len(request.Within)+len(request.Targets)) * int64(len(request.Amounts))
	need, _ := c.needForNear(len(request.Sources), request.Targets, 0)
	if err := c.admit(ctx, need+(numbers+int64(len(request.Within)))*numberBytes); err != nil {
		return reply{}, err
	}
	limits, err := c.reachLimits(request.Within)
	if err != nil {
		return reply{}, err
	}
	amounts, err := readAmounts(request.Amounts, request.Targets)
	if err != nil {
		return reply{}, err
	}
	from, to, err := c.lists(ctx, request.Sources, request.Targets)
	if err != nil {
		return reply{}, err
	}
	return c.rows("reach", func(out answer.Output) error {
		return answer.Reach(ctx, out, c.table, from, to, limits, amounts)
	})
}

func (c *call) reachLimits(within []name) (limits []answer.Limit, _ error) {
	if len(within) == 0 {
		return nil, badf("within needs one limit or more, as in [900, 1800]")
	}
	for i, text := range within {
		limit, err := answer.ParseLimit(c.table.Space(), text.text)
		if err != nil {
			return nil, &itemError{"within", i, badf("%v", err)}
		}
		if limit.IsInf() {
			limit.Number = "null" // as any infinity is in JSON
		}
		limits = append(limits, limit)
	}
	return limits, nil
}

// readAmounts returns them in the order of their names. A null adds nothing.
func readAmounts(columns map[string][]*name, targets []name) (amounts []answer.Amount, _ error) {
	for _, key := range slices.Sorted(maps.Keys(columns)) {
		if n := len(columns[key]); n != len(targets) || targets == nil {
			return nil, badf("amounts: %.80q has %d numbers for %d listed targets", key, n, len(targets))
		}
		amount := answer.Amount{Name: key}
		for i, cell := range columns[key] {
			number, err := new(big.Rat), error(nil)
			if cell != nil {
				number, err = records.Decimal(cell.text, ".")
			}
			if err != nil {
				return nil, &itemError{"amounts." + key, i, badf("%v", err)}
			}
			amount.Numbers = append(amount.Numbers, number)
		}
		amounts = append(amounts, amount)
	}
	return amounts, nil
}
