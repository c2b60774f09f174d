package server

import (
	"context"
	"maps"
	"math/big"
	"net/http"
	"slices"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/internal/records"
)

// reach answers POST /v1/reach.
func (e *edition) reach(ctx context.Context, _ http.Header, body []byte) (reply, error) {
	var request struct {
		Sources []name             `json:"sources"`
		Targets []name             `json:"targets"`
		Within  []name             `json:"within"`
		Amounts map[string][]*name `json:"amounts"`
	}
	if err := decode(body, &request, `{"sources": [5], "targets": [6, 17], "within": [2]}`); err != nil {
		return reply{}, err
	}
	if err := e.checkSources(len(request.Sources)); err != nil {
		return reply{}, err
	}
	limits, err := e.reachLimits(request.Within)
	if err != nil {
		return reply{}, err
	}
	amounts, err := readAmounts(request.Amounts, len(request.Targets))
	if err != nil {
		return reply{}, err
	}
	from, to, err := e.lists(ctx, request.Sources, request.Targets)
	if err != nil {
		return reply{}, err
	}
	return e.rows("reach", func(out answer.Output) error {
		return answer.Reach(ctx, out, e.table, from, to, limits, amounts)
	})
}

func (e *edition) reachLimits(within []name) (limits []answer.Limit, _ error) {
	if len(within) == 0 {
		return nil, badf("within needs one limit or more, as in [900, 1800]")
	}
	for i, text := range within {
		limit, err := answer.ParseLimit(e.table.Space(), text.text)
		if err != nil {
			return nil, &itemError{"within", i, badf("%v", err)}
		}
		if limit.IsInf() {
			return nil, &itemError{"within", i, badf("a limit must be finite")}
		}
		limits = append(limits, limit)
	}
	return limits, nil
}

// readAmounts returns them in the order of their names. A null adds nothing.
func readAmounts(columns map[string][]*name, targets int) (amounts []answer.Amount, _ error) {
	for _, key := range slices.Sorted(maps.Keys(columns)) {
		if len(columns[key]) != targets || targets == 0 {
			return nil, badf("amounts: %.80q has %d numbers for %d listed targets", key, len(columns[key]), targets)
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
