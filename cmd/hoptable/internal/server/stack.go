package server

// growStack gives a connection's goroutine the stack that a question needs. Here that takes one copy
// of a few frames, where the question would take several of many.
//
//go:noinline
func growStack(i int) byte {
	var room [16 << 10]byte
	return room[i]
}
