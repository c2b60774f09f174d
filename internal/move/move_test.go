package move

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"
)

func parseOne(t *testing.T, text string) Move {
	t.Helper()
	moves, err := Parse(text)
	if err != nil || len(moves) != 1 {
		t.Fatalf("Parse(%q) = %v, %v", text, moves, err)
	}
	return moves[0]
}

func TestSpellings(t *testing.T) {
	for typed, want := range map[string]string{
		"2x": "2*x", "\nx+1,\n\n": "x+1", "*2": "x*2", "+1": "x+1", "-1": "x-1", "− 1": "x-1", "X × 3": "x*3", "÷2": "x/2", "x//2": "x/2",
		"-x": "-x", "-1+x": "-1+x", "(-1)": "(-1)", "0": "0", "3(x+1)": "3*(x+1)", "*2+1": "x*2+1", "xor 1": "x xor 1",
		"x-(1-x)": "x-(1-x)", "((x))": "x", "x mod 7": "x%7", "-1 if x>0": "x-1 if x>0", "2x cost 1": "2*x", "x cost 070": "x cost 70",
		"x/2 IF x%2==0 and (x≥4 or x≠2) cost 0": "x/2 if x%2==0 && (x>=4 || x!=2) cost 0",
	} {
		if got := parseOne(t, typed).String(); got != want {
			t.Errorf("%q reads as %q, want %q", typed, got, want)
		}
	}
}

func TestANewlineSeparatesMoves(t *testing.T) {
	if moves, err := Parse("+1\r\n-1,\n*2\n"); err != nil || fmt.Sprint(moves) != "[x+1 x-1 x*2]" {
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
	} {
		got, ok := parseOne(t, c.move).Apply(c.x)
		if ok != (c.want != none) || ok && got != c.want {
			t.Errorf("%s at %d = %d, %v; want %d", c.move, c.x, got, ok, c.want)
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
		{"", 1, "found the end"}, {"x+1,,", 5, `found ","`}, {"+1 -1 *2", 4, "one move or two"}, {"--x", 1, "no ++"}, {"x×2, x^2", 7, "xor"}, {"x**2", 2, "no powers"},
		{"x+y", 3, `unknown name "y"`}, {"(x+1", 5, `")"`}, {"x+1 2x", 5, "comma"}, {"x-1 x+1", 5, "comma"},
		{"x if x%2", 6, "comparison"}, {"x if x=2", 7, "=="}, {"x if 0<x<9", 6, "&&"}, {"x>1", 1, "expected a number"},
		{"x cost -2", 8, "whole cost"}, {"x cost -1", 8, "whole cost"}, {"1/2x", 4, "two ways"}, {"1.5x", 2, "whole"}, {"x+1,000", 5, "commas"},
		{"x+99999999999999999999", 3, "64 bits"}, {strings.Repeat("(", 5000), 4097, "symbols"},
	} {
		_, err := Parse(c.list)
		if e := (*Error)(nil); !errors.As(err, &e) || e.Column != c.column || !strings.Contains(e.Reason, c.reason) {
			t.Errorf("Parse(%.20q) fails with %v, want column %d and %q", c.list, err, c.column, c.reason)
		}
	}
}

// A table stores moves in their normal spelling, so that must mean the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"x-1, x+1, 2*x", "x/2 if x%2==0 cost 0", "-(-x) xor 3", "(-2)*3; *2", "2(x-1)x if x<1 || x>2"} {
		f.Add(seed, int64(6))
	}
	f.Fuzz(func(t *testing.T, list string, x int64) {
		moves, err := Parse(list)
		if err != nil || len(list) > 1000 {
			return
		}
		for _, m := range moves {
			again := parseOne(t, m.String())
			y, ok := m.Apply(x)
			if z, stillOK := again.Apply(x); again.String() != m.String() || ok != stillOK || ok && y != z {
				t.Fatalf("%q changes its meaning as %q", list, m)
			}
			if a, b, affine := m.Affine(min(x, 0), max(x, 0)); affine && (!ok || a*x+b != y) {
				t.Fatalf("%q is not %d*x+%d at %d", m, a, b, x)
			}
		}
	})
}
