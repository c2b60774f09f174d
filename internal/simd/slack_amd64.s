//go:build !purego

#include "textflag.h"

// A hub is always written to fresh, but counted only if its slack was below 1.
#define RAISE(i) \
	MOVL    (4*i)(SI), AX    \
	MOVQ    R9, DX           \
	SUBQ    (8*i)(DI), DX    \
	MOVQ    (R8)(AX*8), BX   \
	MOVL    AX, (R10)(R11*4) \
	CMPQ    BX, $1           \
	ADCQ    $0, R11          \
	CMPQ    BX, DX           \
	CMOVQGT BX, DX           \
	MOVQ    DX, (R8)(AX*8)

// func raiseAMD64(slacks unsafe.Pointer, hubs *uint32, distances unsafe.Pointer, n int, left int64, fresh *uint32) int
TEXT ·raiseAMD64(SB), NOSPLIT, $0-56
	MOVQ slacks+0(FP), R8
	MOVQ hubs+8(FP), SI
	MOVQ distances+16(FP), DI
	MOVQ n+24(FP), CX
	MOVQ left+32(FP), R9
	MOVQ fresh+40(FP), R10
	XORL R11, R11
	PCALIGN $32

loop:
	RAISE(0)
	RAISE(1)
	RAISE(2)
	RAISE(3)
	ADDQ $16, SI
	ADDQ $32, DI
	SUBQ $4, CX
	JG   loop
	MOVQ R11, ret+48(FP)
	RET

#define PROBE(i, best) \
	MOVL    (4*i)(SI), AX  \
	MOVQ    (R8)(AX*8), DX \
	SUBQ    (8*i)(DI), DX  \
	CMPQ    DX, best       \
	CMOVQGT DX, best

// func probeAMD64(slacks unsafe.Pointer, hubs *uint32, distances unsafe.Pointer, n int) int64
TEXT ·probeAMD64(SB), NOSPLIT, $0-40
	MOVQ slacks+0(FP), R8
	MOVQ hubs+8(FP), SI
	MOVQ distances+16(FP), DI
	MOVQ n+24(FP), CX
	XORL BX, BX
	XORL R9, R9
	PCALIGN $32

loop:
	PROBE(0, BX)
	PROBE(1, R9)
	PROBE(2, BX)
	PROBE(3, R9)
	ADDQ    $16, SI
	ADDQ    $32, DI
	SUBQ    $4, CX
	JG      loop
	CMPQ    R9, BX
	CMOVQGT R9, BX
	MOVQ    BX, ret+32(FP)
	RET
