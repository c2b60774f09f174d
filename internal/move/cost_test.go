package move

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func randomValue(r *rand.Rand, depth int) string {
	forms := []string{
		"a", "b", "a", "b", "0", "1", "2", "7", "(-3)", "9223372036854775807",
		"(_+_)", "(_-_)", "(_*_)", "(_/_)", "(_%_)", "(_ xor _)", "(-_)", "min(_,_,_)", "max(_,_)", "abs(_)", "pow(_,_)",
		"prime(_)", "digits(_)", "digit(_,_)", "setdigit(_,_,_)", "swap(_,_,_)",
	}
	if depth == 0 {
		forms = forms[:10]
	}
	parts := strings.Split(forms[r.IntN(len(forms))], "_")
	for i := range parts[1:] {
		parts[i] += randomValue(r, depth-1)
	}
	return strings.Join(parts, "")
}

func TestCostsAgreeWithTryingEveryState(t *testing.T) {
	r, outcomes := rand.New(rand.NewPCG(1, 2)), map[[2]bool]int{}
	for range 8000 {
		states := Range{{"a", -r.Int64N(6), r.Int64N(6)}, {"b", r.Int64N(3), 2 + r.Int64N(12)}}
		guard := randomValue(r, 1) + []string{"<", "<=", "==", "!=", ">", ">="}[r.IntN(6)] + randomValue(r, 1)
		guard += []string{"", " || a>b", " && prime(b)"}[r.IntN(3)]
		text := fmt.Sprintf("(a+1,%s) if %s cost b-b+%s", randomValue(r, 1), guard, randomValue(r, 3))
		if r.IntN(4) > 0 {
			text = strings.Replace(text, "b-b+", "min(b,0)+", 1) // which leaves the bounds tight
		}
		list, err := Parse(text, states)
		last, _ := states.Last()
		if err != nil {
			t.Fatal(text, err)
		}
		least, most := int64(math.MaxInt64), int64(0)
		for number := range last + 1 {
			if _, cost, ok := list.Moves[0].Apply(states.Values(nil, number)); ok {
				least, most = min(least, cost), max(most, cost)
			}
		}
		free, bound, err := list.Costs(math.MaxInt64)
		if (err != nil) != (least < 0) || err == nil && (bound < most || free != (least == 0)) {
			t.Fatalf("%s on %s costs %d to %d, but Costs gives %v, %d, %v", text, states, least, most, free, bound, err)
		}
		outcomes[[2]bool{free, err != nil}]++
	}
	if len(outcomes) < 3 {
		t.Errorf("the moves lack variety: %v", outcomes)
	}
}

func TestCostsOfAWideRange(t *testing.T) {
	states := Range{{"a", 0, 4e9}, {"b", -2e9, 2e9}}
	for text, want := range map[string]string{
		"(a,b) cost a+1": "false", "(a,b) cost abs(b)": "true", "(a,b) cost pow(b,2)+1": "false", "(a,b) if a>5 cost a-5": "false", "(a-1,b) cost a": "false",
		"(a,b) if a>b cost max(1,a-b)": "false", "(a,b) if a>b cost a-b": "may have a negative cost",
		"(a,b) cost abs(a-3123456789)-1": "negative cost -1 where a=3123456789",
	} {
		list, err := Parse(text, states)
		if err != nil {
			t.Fatal(err)
		}
		free, _, err := list.Costs(1 << 12)
		if got := fmt.Sprint(free); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}
