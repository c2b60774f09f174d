package records

import "testing"

func TestEachDoubtKnowsItsHeader(t *testing.T) {
	headers := [][]string{
		{"year", "team1", "team2"},
		{"line", "stop", "to"},
		{"line", "from", "stop"},
		{"match", "team1", "team2"},
		{"id", "home", "work"},
		{"route_id", "stop_id", "next_stop_id"},
		{"hhno", "home", "work"},
		{"link", "p", "q"},
	}
	guessAt := func(names ...string) guess {
		table := &Table{Width: 3, Names: names, Rows: [][]string{{"1", "7", "8"}, {"2", "8", "9"}}}
		return table.newGuess([]int{0, 1, 2}, findEnds(names))
	}
	for i, applies := range doubts {
		if !applies(guessAt(headers[i]...)) {
			t.Errorf("doubt %d passes %q", i, headers[i])
		}
	}
	if guessAt("p", "q", "cost").isDoubtful() {
		t.Error("two names and an amount are doubted")
	}
}
