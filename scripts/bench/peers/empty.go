//go:build ignore

// Empty is the least that starting a Go program costs.
package main

func main() {}
