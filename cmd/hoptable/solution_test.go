package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
)

// solution is a contestant's program for the classic puzzle. Its arguments
// name its bugs and what else it prints, or another problem to solve.
func solution() {
	has := func(trait string) bool { return slices.Contains(os.Args[1:], trait) }
	in := bufio.NewReader(os.Stdin)
	for name, solve := range problems {
		if has(name) {
			solve(func(most int64) int64 { return readUpTo(in, most) })
			return
		}
	}
	if has("boj9019") {
		dslr(in, has("longer"))
		return
	}
	if has("greedy") {
		runtime.KeepAlive(bytes.Repeat([]byte{1}, 300<<20))
	}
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
		if has("24000") && n < k {
			dist[k] = min(dist[k], 24000)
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

// dslr solves BOJ 9019. It tries the commands in reverse order, so that its sequences
// often differ from hoptable's. Without R, some are longer than they need be.
func dslr(in *bufio.Reader, withoutR bool) {
	for range readUpTo(in, 1000) {
		var a, b int
		if _, err := fmt.Fscan(in, &a, &b); err != nil || a == b {
			panic(fmt.Sprint("bad input ", a, b, err))
		}
		var commands [10000]string
		for queue := []int{a}; commands[b] == ""; queue = queue[1:] {
			n := queue[0]
			for i, next := range []int{n/10 + n%10*1000, n*10%10000 + n/1000, (n + 9999) % 10000, n * 2 % 10000} {
				if next != a && commands[next] == "" && (i > 0 || !withoutR) {
					commands[next], queue = commands[n]+"RLSD"[i:i+1], append(queue, next)
				}
			}
		}
		fmt.Println(commands[b])
	}
}

// readUpTo crashes on an input that the problem does not allow.
func readUpTo(in *bufio.Reader, most int64) (n int64) {
	if _, err := fmt.Fscan(in, &n); err != nil || n < 1 || n > most {
		panic(fmt.Sprint("bad input ", n, err))
	}
	return n
}

// problems are right solutions that share no method with hoptable's searches.
var problems = map[string]func(read func(most int64) int64){
	"cf520b": func(read func(int64) int64) {
		n, m, presses := read(10_000), read(10_000), int64(0)
		if n == m {
			panic("the numbers must be distinct")
		}
		for ; m > n; presses++ {
			if m%2 == 0 {
				m /= 2
			} else {
				m++
			}
		}
		fmt.Println(presses + n - m)
	},
	"boj1463": func(read func(int64) int64) {
		var steps func(n int64) int64
		steps = func(n int64) int64 {
			if n < 4 {
				return min(n-1, 1)
			}
			return 1 + min(n%2+steps(n/2), n%3+steps(n/3))
		}
		fmt.Println(steps(read(1_000_000)))
	},
	"boj16953": func(read func(int64) int64) {
		a, b, states := read(1e9), read(1e9), 1
		if a >= b {
			panic("A must be below B")
		}
		for ; b > a && (b%2 == 0 || b%10 == 1); states++ {
			if b%2 == 0 {
				b /= 2
			} else {
				b /= 10
			}
		}
		if a != b {
			states = -1
		}
		fmt.Println(states)
	},
	"abc188f": func(read func(int64) int64) {
		for range read(200) { // as a count line gives it
			x, y, known := read(1e18), read(1e18), map[int64]int64{}
			var steps func(y int64) int64
			steps = func(y int64) int64 {
				if y <= x {
					return x - y
				}
				if known[y] == 0 {
					known[y] = min(y-x, 1+y%2+min(steps(y/2), steps((y+1)/2)))
				}
				return known[y]
			}
			fmt.Println(steps(y))
		}
	},
}
