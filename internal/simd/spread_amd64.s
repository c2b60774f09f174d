//go:build !purego

#include "textflag.h"

// Both routines take four hubs at a time. Taking a hub twice does no harm, so FIRST steps
// over only as many as leave a multiple of four.
#define FIRST \
	LEAQ -1(CX), AX     \
	ANDQ $3, AX         \
	INCQ AX             \
	LEAQ (SI)(AX*4), SI \
	LEAQ (DI)(AX*8), DI \
	SUBQ AX, CX

#define NEXT \
	ADDQ $16, SI \
	ADDQ $32, DI \
	SUBQ $4, CX

// A hub is always written to fresh, but counted only if it was Farthest, which is 1 more than R12.
#define MERGE(i) \
	MOVL    (4*i)(SI), AX    \
	MOVQ    (8*i)(DI), DX    \
	ADDQ    R9, DX           \
	MOVQ    (R8)(AX*8), BX   \
	MOVL    AX, (R10)(R11*4) \
	CMPQ    R12, BX          \
	ADCQ    $0, R11          \
	CMPQ    BX, DX           \
	CMOVQCS BX, DX           \
	MOVQ    DX, (R8)(AX*8)

// func mergeAMD64(spread *uint64, hubs *uint32, distances *uint64, n int, offset uint64, fresh *uint32) int
TEXT ·mergeAMD64(SB), NOSPLIT, $0-56
	MOVQ  spread+0(FP), R8
	MOVQ  hubs+8(FP), SI
	MOVQ  distances+16(FP), DI
	MOVQ  n+24(FP), CX
	MOVQ  offset+32(FP), R9
	MOVQ  fresh+40(FP), R10
	XORL  R11, R11
	MOVQ  $0x7ffffffffffffffe, R12
	MERGE(0)
	MERGE(1)
	MERGE(2)
	MERGE(3)
	FIRST
	JEQ   done
	PCALIGN $32

loop:
	MERGE(0)
	MERGE(1)
	MERGE(2)
	MERGE(3)
	NEXT
	JG loop

done:
	MOVQ R11, ret+48(FP)
	RET

#define PROBE(i, best) \
	MOVL    (4*i)(SI), AX  \
	MOVQ    (R8)(AX*8), DX \
	ADDQ    (8*i)(DI), DX  \
	CMPQ    DX, best       \
	CMOVQCS DX, best

// func probeAMD64(spread *uint64, hubs *uint32, distances *uint64, n int) uint64
TEXT ·probeAMD64(SB), NOSPLIT, $0-40
	MOVQ spread+0(FP), R8
	MOVQ hubs+8(FP), SI
	MOVQ distances+16(FP), DI
	MOVQ n+24(FP), CX
	MOVQ $0x7fffffffffffffff, BX
	MOVQ BX, R9
	PROBE(0, BX)
	PROBE(1, R9)
	PROBE(2, BX)
	PROBE(3, R9)
	FIRST
	JEQ  done
	PCALIGN $32

loop:
	PROBE(0, BX)
	PROBE(1, R9)
	PROBE(2, BX)
	PROBE(3, R9)
	NEXT
	JG loop

done:
	CMPQ    R9, BX
	CMOVQCS R9, BX
	MOVQ    BX, ret+32(FP)
	RET
