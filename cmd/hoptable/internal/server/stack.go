package server

// growStack gives a new connection's goroutine the stack that a question needs. Here that takes one
// copy of a few frames, where the question itself would take several copies of many. The index keeps
// the compiler from leaving the room out.
//
//go:noinline
func growStack(index int) byte {
	var room [16 << 10]byte
	return room[index]
}
