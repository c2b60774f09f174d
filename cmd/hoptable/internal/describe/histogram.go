package describe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxBins  = 32
	barWidth = 40
)

// histogram lists counts by distance, in bins of a round width if there are many.
func histogram(counts []int64, bars bool) string {
	first := 0
	if counts[0] == 0 { // only free moves put different states at distance 0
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
		from := first + len(sums)*width
		label, sum := strconv.Itoa(from), int64(0)
		if len(bin) > 1 {
			label += ".." + strconv.Itoa(from+len(bin)-1)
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
