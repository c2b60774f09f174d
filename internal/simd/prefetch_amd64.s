//go:build !purego

#include "textflag.h"

#define TOUCH(offset) \
	MOVL       offset(SI), DX \
	IMULQ      BX, DX         \
	PREFETCHT0 (AX)(DX*1)

// func prefetch(base unsafe.Pointer, size uintptr, at []uint64)
//
// It takes four indexes a turn and leaves out the last few, if any.
TEXT ·prefetch(SB), NOSPLIT, $0-40
	MOVQ base+0(FP), AX
	MOVQ size+8(FP), BX
	MOVQ at_base+16(FP), SI
	MOVQ at_len+24(FP), CX
	SHRQ $2, CX
	JZ   done

loop:
	TOUCH(0)
	TOUCH(8)
	TOUCH(16)
	TOUCH(24)
	ADDQ $32, SI
	DECQ CX
	JNZ  loop

done:
	RET

#define LINES(pointer) \
	PREFETCHT0 (pointer)    \
	PREFETCHT0 64(pointer)  \
	PREFETCHT0 128(pointer) \
	PREFETCHT0 192(pointer)

// func Warm(labels []Label)
TEXT ·Warm(SB), NOSPLIT, $0-24
	MOVQ  labels_base+0(FP), SI
	MOVQ  labels_len+8(FP), CX
	TESTQ CX, CX
	JZ    done

loop:
	MOVQ (SI), AX
	MOVQ 24(SI), BX
	LINES(AX)
	LINES(BX)
	ADDQ $48, SI
	DECQ CX
	JNZ  loop

done:
	RET
