package reach

import (
	"math/big"
	"strconv"

	"example.com/hoptable/bfs"
)

// limbBits leaves an int64 room for the sum of bfs.MaxStates limbs.
const limbBits = 32

// amounts are the targets' values in a form that adds up fast and exactly. Each is scaled
// to a whole number and cut into limbs, which are added without carrying.
type amounts struct {
	width   int     // of a total: the count, and then the limbs of each column
	limbs   []int64 // width-1 for each target, the highest of a column first
	columns []column
}

type column struct{ limbs, decimals int }

func newAmounts(targets int, values [][]*big.Rat) amounts {
	a := amounts{width: 1}
	wholes := make([][]*big.Int, len(values))
	for k, numbers := range values {
		c := column{limbs: 1}
		for _, v := range numbers {
			decimals, _ := v.FloatPrec()
			c.decimals = max(c.decimals, decimals)
		}
		scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(c.decimals)), nil)
		for _, v := range numbers {
			whole := new(big.Int).Mul(v.Num(), scale)
			wholes[k] = append(wholes[k], whole.Quo(whole, v.Denom()))
			c.limbs = max(c.limbs, (whole.BitLen()+limbBits-1)/limbBits)
		}
		a.columns, a.width = append(a.columns, c), a.width+c.limbs
	}
	for j := range targets {
		for k, c := range a.columns {
			a.limbs = appendLimbs(a.limbs, wholes[k][j], c.limbs)
		}
	}
	return a
}

// appendLimbs cuts a number into n limbs. The highest has the sign.
func appendLimbs(limbs []int64, x *big.Int, n int) []int64 {
	if n == 1 {
		return append(limbs, x.Int64())
	}
	high, low := new(big.Int).DivMod(x, big.NewInt(1<<limbBits), new(big.Int))
	return append(appendLimbs(limbs, high, n-1), low.Int64())
}

func (a *amounts) of(target int) []int64 { return a.limbs[target*(a.width-1):][:a.width-1] }

// format returns the count and the sums of a total, in their shortest form.
func (a *amounts) format(total []int64) []string {
	texts := []string{strconv.FormatInt(total[0], 10)}
	total = total[1:]
	for _, c := range a.columns {
		sum := new(big.Int)
		for _, limb := range total[:c.limbs] {
			sum.Lsh(sum, limbBits).Add(sum, big.NewInt(limb))
		}
		sign := ""
		if sum.Sign() < 0 {
			sign = "-"
		}
		texts = append(texts, sign+bfs.Measure{Decimals: c.decimals}.FormatSum(sum.Abs(sum)))
		total = total[c.limbs:]
	}
	return texts
}
