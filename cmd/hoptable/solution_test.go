package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// solution is a contestant's program for the classic puzzle. Its arguments
// name its bugs, and what else it prints.
func solution() {
	has := func(trait string) bool { return slices.Contains(os.Args[1:], trait) }
	in := bufio.NewReader(os.Stdin)
	var dist, from, ways []int
	for {
		var n, k int
		if _, err := fmt.Fscan(in, &n, &k); err != nil {
			return
		}
		for has("hang") && k > 7 {
			time.Sleep(time.Hour)
		}
		for has("flood") {
			fmt.Println(strings.Repeat("4 ", 1000))
		}
		lo, size := 0, 100001
		switch {
		case has("capped"):
			size = max(n, k) + 1
		case has("short"):
			size--
		case has("no-zero"):
			lo++
		}
		if dist == nil || !has("no-reset") {
			dist, from, ways = slices.Repeat([]int{-1}, size), make([]int, size), make([]int, size)
		}
		dist[n], ways[n] = 0, 1
		for queue := []int{n}; len(queue) > 0 && (dist[k] < 0 || dist[queue[0]] < dist[k]); queue = queue[1:] {
			x := queue[0]
			for _, y := range []int{2 * x, x + 1, x - 1} { // not hoptable's order, so its paths differ
				if y >= lo && y < size && dist[y] < 0 {
					dist[y], from[y], queue = dist[x]+1, x, append(queue, y)
				}
				if y >= lo && y < size && dist[y] == dist[x]+1 {
					ways[y] += ways[x]
				}
			}
		}
		if has("int16") {
			dist[k] = int(int16(dist[k]))
		}
		fmt.Println(dist[k])
		if has("count") {
			fmt.Println(ways[k])
		}
		if has("path") {
			path := []int{k}
			for x := k; x != n; x = from[x] {
				if path = append(path, from[x]); has("leap") && len(path) == 3 {
					path[1]++
				}
			}
			slices.Reverse(path)
			fmt.Println(strings.Trim(fmt.Sprint(path), "[]"))
		}
	}
}
