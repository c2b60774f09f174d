package table

import "math/big"

// limbBits leaves an int64 room for the sum of a limb of each target.
const limbBits = 32

// amounts are the targets' numbers in a form that adds up fast and exactly. Each is scaled
// to a whole number and cut into limbs, which are added without carrying.
type amounts struct {
	width   int     // how many limbs a target has
	limbs   []int64 // by target, then by column, the highest first
	columns []amountColumn
}

type amountColumn struct {
	limbs int
	scale *big.Int // the common denominator
}

func newAmounts(columns [][]*big.Rat) (a amounts) {
	wholes := make([][]*big.Int, len(columns))
	for k, numbers := range columns {
		c := amountColumn{limbs: 1, scale: commonDenominator(numbers)}
		for _, v := range numbers {
			whole := new(big.Int).Mul(v.Num(), c.scale)
			whole.Quo(whole, v.Denom())
			wholes[k] = append(wholes[k], whole)
			c.limbs = max(c.limbs, (whole.BitLen()+limbBits-1)/limbBits)
		}
		a.columns = append(a.columns, c)
		a.width += c.limbs
	}
	for target := 0; len(wholes) > 0 && target < len(wholes[0]); target++ {
		for k, c := range a.columns {
			a.limbs = appendLimbs(a.limbs, wholes[k][target], c.limbs)
		}
	}
	return a
}

// commonDenominator returns the least.
func commonDenominator(numbers []*big.Rat) *big.Int {
	common, factor := big.NewInt(1), new(big.Int)
	for _, v := range numbers {
		if !v.IsInt() {
			factor.GCD(nil, nil, common, v.Denom())
			common.Mul(common, factor.Quo(v.Denom(), factor))
		}
	}
	return common
}

// appendLimbs cuts a number into n limbs. The highest has the sign.
func appendLimbs(limbs []int64, x *big.Int, n int) []int64 {
	if n == 1 {
		return append(limbs, x.Int64())
	}
	high, low := new(big.Int).DivMod(x, big.NewInt(1<<limbBits), new(big.Int))
	return append(appendLimbs(limbs, high, n-1), low.Int64())
}

func (a *amounts) of(target int) []int64 { return a.limbs[target*a.width:][:a.width] }

// sums returns the number of each column, given the sum of each limb.
func (a *amounts) sums(limbs []int64) (sums []*big.Rat) {
	for _, c := range a.columns {
		sum := new(big.Int)
		for _, limb := range limbs[:c.limbs] {
			sum.Lsh(sum, limbBits).Add(sum, big.NewInt(limb))
		}
		sums = append(sums, new(big.Rat).SetFrac(sum, c.scale))
		limbs = limbs[c.limbs:]
	}
	return sums
}
