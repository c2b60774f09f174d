package intern

import (
	"slices"
	"strings"
	"testing"
)

func TestNumbersInOrderMet(t *testing.T) {
	var plain, colliding Set[string]
	adders := []func(string) (int32, bool){
		func(v string) (int32, bool) { return plain.Add(v, strings.Clone) },
		func(v string) (int32, bool) { return colliding.add(7, v, strings.Clone) },
	}
	for _, add := range adders {
		var numbers []int32
		var fresh string
		for _, v := range strings.Split("abacbd", "") {
			number, isNew := add(v)
			if numbers = append(numbers, number); isNew {
				fresh += v
			}
		}
		if !slices.Equal(numbers, []int32{0, 1, 0, 2, 1, 3}) || fresh != "abcd" {
			t.Errorf("got the numbers %v, with %q as new", numbers, fresh)
		}
	}
	before := plain.Values
	plain.Reset()
	if number, isNew := plain.Add("d", strings.Clone); number != 0 || !isNew || before[0] != "a" {
		t.Errorf("after a reset: %d, %v, and the old values are %q", number, isNew, before)
	}
}
