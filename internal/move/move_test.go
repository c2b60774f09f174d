package move

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
)

var (
	anyX = Range{{"x", math.MinInt64, math.MaxInt64}}
	jugs = Range{{"a", -3, 3}, {"B", 0, 5}}
)

func parseOne(t *testing.T, text string) *Move {
	t.Helper()
	list, err := Parse(text, anyX)
	if err != nil || len(list.Moves) != 1 {
		t.Fatalf("Parse(%q) = %v, %v", text, list, err)
	}
	return &list.Moves[0]
}

// apply is Apply for a move of anyX.
func apply(m *Move, x int64) (int64, bool) {
	to, _, ok := m.Apply([]int64{x})
	return anyX.Values(nil, to)[0], ok
}

func TestSpellings(t *testing.T) {
	for typed, want := range map[string]string{
		"2x": "2*x", "\nx+1,\n\n": "x+1", "*2": "x*2", "+1": "x+1", "-1": "x-1", "− 1": "x-1", "X × 3": "x*3", "÷2": "x/2", "x//2": "x/2",
		"-x": "-x", "-1+x": "-1+x", "(-1)": "(-1)", "0": "0", "3(x+1)": "3*(x+1)", "*2+1": "x*2+1", "xor 1": "x xor 1",
		"x-(1-x)": "x-(1-x)", "((x))": "x", "x mod 7": "x%7", "-1 if x>0": "x-1 if x>0", "2x cost 1": "2*x", "x cost 070": "x cost 70",
		"x/2 IF x%2==0 and (x≥4 or x≠2) cost 0": "x/2 if x%2==0 && (x>=4 || x!=2) cost 0",
		"2xxor1ifxmod7==0cost5":                 "2*x xor 1 if x%7==0 cost 5", "Dx : 2X": "Dx: 2*x", `"Fill(1,2)":+1`: `"Fill(1,2)": x+1`, `"7": 7`: "7: 7",
		"-MIN(1, x,\n2)": "-min(1,x,2)", "-min(1,2)": "x-min(1,2)", "2abs(x) if prime(x) cost x%2+1": "2*abs(x) if prime(x) cost x%2+1", "x cost 2*3": "x cost 6",
		"-i for i in 2..2": "x-2", "2i*x if i>0 && x>i cost i*i for i in [0,1+2]": "6*x if x>3 cost 9",
	} {
		if got := parseOne(t, typed).String(); got != want {
			t.Errorf("%q reads as %q, want %q", typed, got, want)
		}
	}
}

func TestANewlineSeparatesMoves(t *testing.T) {
	if moves, err := Parse("+1\r\n-1,\n*2\n", anyX); err != nil || fmt.Sprint(moves.Texts) != "[x+1 x-1 x*2]" {
		t.Errorf("got %v, %v", moves, err)
	}
}

func TestApply(t *testing.T) {
	const none = math.MinInt64 + 7
	for _, c := range []struct {
		move    string
		x, want int64
	}{
		{"x/2", -3, -2}, {"x/-2", 3, -2}, {"x%10", -1, 9}, {"x%-10", 1, -9}, {"1+2*x-3", 5, 8},
		{"x xor 1+2", 1, 2}, {"10-x-1", 3, 6}, {"-x*-x", 3, 9}, {"100/x/2", 5, 10},
		{"1/x", 0, none}, {"1%x", 0, none}, {"x*x", 1 << 32, none}, {"-x", math.MinInt64, none},
		{"x+1 if x<5", 5, none}, {"x+1 if x<=5", 5, 6}, {"1 if x==0 || 6/x==2", 0, 1}, {"1 if 6/x==2 || x==0", 0, none},
		{"1 if x==1 || x==2 && x==3", 1, 1}, {"1 if x!=2", 2, none}, {"1 if x>=2 && x>1", 2, 1},
		{"min(x,3,5)", 4, 3}, {"max(-1,x)", -4, -1}, {"abs(x)", -4, 4}, {"abs(x)", math.MinInt64, none}, {"min(0,1/x)", 0, none},
		{"pow(x,0)", 0, 1}, {"pow(x,63)", -2, math.MinInt64}, {"pow(x,63)", 2, none}, {"pow(1,x)", -1, none}, {"pow(-1,x)", math.MaxInt64, -1}, {"pow(2,x)", 66, none},
		{"digits(x)", 0, 1}, {"digits(x)", -99, 2}, {"digits(x)", 100, 3}, {"digits(x)", math.MinInt64, 19},
		{"digit(x,0)", -123, 3}, {"digit(123,x)", 2, 1}, {"digit(123,x)", 99, 0}, {"digit(123,x)", -1, none}, {"digit(x,18)", math.MinInt64, 9},
		{"setdigit(x,3,7)", -12, -7012}, {"setdigit(5,0,x)", 10, none}, {"setdigit(5,0,x)", -1, none}, {"setdigit(5,19,x)", 0, 5}, {"setdigit(5,19,x)", 1, none},
		{"setdigit(x,0,8)", math.MaxInt64, none}, {"setdigit(x,0,8)", -math.MaxInt64, math.MinInt64},
		{"swap(x,0,3)", 12, 2010}, {"swap(x,1,1)", 12, 12}, {"swap(x,0,-1)", 10, none}, {"swap(x,0,19)", 1, none}, {"swap(x,17,18)", 9e18, 9e17},
		{"prime(x)", -7, 0}, {"prime(x)", 1<<61 - 1, 1}, {"prime(x)", 1009 * 1009, 0}, {"prime(x)", 3825123056546413051, 0},
	} {
		got, ok := apply(parseOne(t, c.move), c.x)
		if ok != (c.want != none) || ok && got != c.want {
			t.Errorf("%s at %d = %d, %v; want %d", c.move, c.x, got, ok, c.want)
		}
	}
}

func TestPrimesMatchASieve(t *testing.T) {
	composite := make([]bool, 1_030_000)
	composite[0], composite[1] = true, true
	for n := range composite {
		if (n < 5000 || n > 1_000_000) && isPrime(int64(n)) == composite[n] { // trial division ends after a million
			t.Fatalf("wrong at %d", n)
		}
		for multiple := 2 * n; !composite[n] && multiple < len(composite); multiple += n {
			composite[multiple] = true
		}
	}
}

func TestOverflowIsExact(t *testing.T) {
	edges := []int64{math.MinInt64, math.MinInt64 + 1, -1 << 32, -3037000500, -1 << 31, -2, -1, 0, 1, 2, 1 << 31, 3037000499, 3037000500, math.MaxInt64}
	floor := func(z, a, b *big.Int) *big.Int { r := new(big.Rat).SetFrac(a, b); return z.Div(r.Num(), r.Denom()) }
	for o, exact := range map[op]func(z, a, b *big.Int) *big.Int{opAdd: (*big.Int).Add, opSub: (*big.Int).Sub, opMul: (*big.Int).Mul, opDiv: floor} {
		for _, a := range edges {
			for _, b := range edges {
				if o == opDiv && b == 0 {
					continue
				}
				want := exact(new(big.Int), big.NewInt(a), big.NewInt(b))
				if got, ok := arithmetic(o, a, b); ok != want.IsInt64() || ok && got != want.Int64() {
					t.Errorf("%d %s %d = %d, %v; want %v", a, ops[o].text, b, got, ok, want)
				}
			}
		}
	}
}

func TestErrorsPointAtTheirColumn(t *testing.T) {
	for _, c := range []struct {
		list   string
		column int
		reason string
	}{
		{"", 1, "found the end"}, {"x+1,,", 5, `found ","`}, {"+1 -1 *2", 4, "one move or two"}, {"--x", 1, "no ++"}, {"x×2, x^2", 7, "xor"}, {"x**2", 2, "pow(x,2)"},
		{"x+y", 3, `unknown name "y"`}, {"(x+1", 5, `")"`}, {"x+1 2x", 5, "comma"}, {"x-1 x+1", 5, "comma"},
		{"x if x%2", 6, "comparison"}, {"x if x=2", 7, "=="}, {"x if 0<x<9", 6, "&&"}, {"x>1", 1, "expected a number"},
		{"x cost -2", 8, "negative"}, {"x cost -1", 8, "negative"}, {"1/2x", 4, "two ways"}, {"1.5x", 2, "whole"}, {"x+1,000", 5, "commas"},
		{"x+99999999999999999999", 3, "64 bits"}, {strings.Repeat("(", 5000), 4097, "symbols"},
		{"mni(x,1)", 1, `unknown name "mni"`}, {"digit(x)", 1, "digit(x,i)"}, {"abs(x,1)", 1, "abs(x)"}, {"min(x,1,000)", 9, "commas"}, {"min(x>1,2)", 5, "expected a number"},
		{"x+i for i in 3..0", 14, "empty"}, {"x+i for i in 0..x", 17, "fixed"}, {"x+j for i in 0..1 for j in 0..i", 31, "fixed"}, {"x for x in 0..1", 7, "taken"},
		{"x for i in [1] for i in [1]", 20, "taken"}, {"x+i for i in [1], x+i", 21, "unknown"}, {"x for i in [] ", 13, `found "]"`}, {"x for", 6, "a name"},
		{"x+i for i in 1..2 if x>0", 19, "then its loops"}, {`"a b": x`, 1, "no spaces"}, {"D: S: x", 4, "expected"},
		{"x for i in 0..100000", 12, "100000 moves"}, {"x for i in -9223372036854775807..9223372036854775807", 12, "100000 moves"},
		{"x, x for i in 1..100000", 4, "100000 moves"}, {"x for a in 1..65536 for b in 1..65536 for c in 1..65536 for d in 1..65536", 1, "100000 moves"},
		{strings.Repeat("i+", 1000) + "x for i in 1..1000", 1, "2000000 symbols"},
	} {
		_, err := Parse(c.list, anyX)
		if e := (*Error)(nil); !errors.As(err, &e) || e.Column != c.column || !strings.Contains(e.Reason, c.reason) {
			t.Errorf("Parse(%.20q) fails with %v, want column %d and %q", c.list, err, c.column, c.reason)
		}
	}
}

func TestTheNormalSpellingOfALongListIsReadBack(t *testing.T) {
	text := parseOne(t, strings.Repeat("2x+", 1300)+"1").String()
	if y, ok := apply(parseOne(t, text), 1); !ok || y != 2601 {
		t.Errorf("got %d, %v", y, ok)
	}
	if _, err := Parse(strings.Repeat("2*x+", 4000)+"1", anyX); err == nil {
		t.Error("a normal spelling has no limit")
	}
}

func TestTuples(t *testing.T) {
	list, err := Parse("Pour: (A+i, 2b) cost b for i in -1..1 \n (0,\n0)", jugs)
	if err != nil || fmt.Sprint(list.Texts) != "[Pour: (a+i,2*B) cost B for i in -1..1 (0,0)]" {
		t.Fatalf("got %v, %v", list, err)
	}
	var got []string
	for _, m := range list.Moves {
		if to, cost, ok := m.Apply([]int64{3, 2}); ok {
			got = append(got, fmt.Sprint(m.Place, jugs.Values(nil, to), cost))
		}
	}
	if want := "[0 [2 4] 2 0 [3 4] 2 1 [0 0] 1]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	for _, text := range []string{"a+1", "+1", "(a)", "(a,b,a)", "(x,b)"} {
		if _, err := Parse(text, jugs); err == nil || !strings.Contains(err.Error(), "(a,B)") {
			t.Errorf("%s fails with %v", text, err)
		}
	}
}

// A table stores moves in their normal spelling, so that must mean the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"x-1, x+1, 2*x", "x/2 if x%2==0 cost 0", "-(-x) xor 3", "(-2)*3; *2", "2(x-1)x if x<1 || x>2",
		"D: setdigit(x,i,d) if prime(x) && i!=d for i in 0..3 for d in [-1,7]", `"+": -pow(2,n) cost abs(x)+n for n in 0..2`, "(-i) for i in -1..1",
		"(min(3,a+b),max(0,a+b-3)) cost digits(a)", "L: (a-1,swap(b,0,1)) if digit(a,0)>0 cost a-b", "a==4 || b==4",
	} {
		f.Add(seed, int64(6))
	}
	f.Fuzz(func(t *testing.T, text string, x int64) {
		for _, states := range []Range{{{"x", min(x, -9), max(x, 9)}}, jugs} {
			state := states.Values(nil, uint64(x)%19)
			if c, err := ParseCondition(text, states); err == nil && c.Holds(state) && !c.root.mayHold(states) {
				t.Fatalf("%q holds at %v, against its bounds", text, state)
			}
			list, err := Parse(text, states)
			if err != nil || len(text) > 1000 || len(list.Moves) > 1000 {
				continue
			}
			again, err := Parse(strings.Join(list.Texts, ", "), states)
			if err != nil || !slices.Equal(again.Texts, list.Texts) || len(again.Moves) != len(list.Moves) {
				t.Fatalf("%q changes as %q: %v", text, list.Texts, err)
			}
			free, most, negative := list.Costs(1000)
			for i, m := range list.Moves {
				to, cost, ok := m.Apply(state)
				if fmt.Sprint(to, cost, ok) != fmt.Sprint(again.Moves[i].Apply(state)) || m.Name != again.Moves[i].Name {
					t.Fatalf("%q changes its meaning as %q", text, list.Texts)
				}
				if ok && negative == nil && (cost < 0 || cost > most || cost == 0 && !free) {
					t.Fatalf("%q costs %d at %v, against its bounds", text, cost, state)
				}
				if a, b, line := m.Line(); line && ok && a*state[0]+b != states.Values(nil, to)[0] {
					t.Fatalf("%q is not %d*x+%d at %v", text, a, b, state)
				}
			}
		}
	})
}
