package describe

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
)

const (
	maxBins  = 32
	barWidth = 40
)

// histogram lists counts, each of step distances, in bins of a round width if
// there are many.
func histogram(space *bfs.Space, counts []int64, step bfs.Distance, bars bool) string {
	first := 0
	if counts[0] == 0 && !space.Weighted() { // only free moves put different states at distance 0
		first = 1
	}
	counts = counts[first:]
	width := 1
	for i := 0; len(counts) > width*maxBins; i++ {
		width = width * []int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, ...
	}
	var labels []string
	var sums []int64
	for bin := range slices.Chunk(counts, width) {
		from := int64(first+len(sums)*width) * int64(step)
		label, sum := space.Measure().FormatSum(big.NewInt(from)), int64(0)
		if last := from + int64(len(bin))*int64(step) - 1; last > from {
			label += ".." + space.Measure().FormatSum(big.NewInt(last))
		}
		for _, n := range bin {
			sum += n
		}
		labels, sums = append(labels, label), append(sums, sum)
	}

	var b strings.Builder
	largest := slices.Max(sums)
	labelWidth := len(slices.MaxFunc(append(labels, "distance"), func(a, b string) int { return len(a) - len(b) }))
	sumWidth := max(len(strconv.FormatInt(largest, 10)), len("pairs"))
	fmt.Fprintf(&b, "%*s  %*s\n", labelWidth, "distance", sumWidth, "pairs")
	for i, sum := range sums {
		fmt.Fprintf(&b, "%*s  %*d", labelWidth, labels[i], sumWidth, sum)
		if bars && sum > 0 {
			b.WriteString("  " + bar(float64(sum)/float64(largest)))
		}
		b.WriteString("\n")
	}
	return b.String()
}

// bar draws a share of barWidth, to an eighth of a character and never nothing.
func bar(share float64) string {
	eighths := max(1, int(share*barWidth*8+0.5))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
