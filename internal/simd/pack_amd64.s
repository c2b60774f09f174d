//go:build !purego

#include "textflag.h"

// LOWER does 8 lanes. Where the sum wraps around, the offer stays unreachable.
#define LOWER(offset) \
	VMOVDQU offset(SI), Y0 \
	VPADDD  Y3, Y0, Y1     \
	VPMAXUD Y0, Y1, Y1     \
	VMOVDQU offset(DI), Y0 \
	VPMINUD Y0, Y1, Y1     \
	VMOVDQU Y1, offset(DI) \
	VPXOR   Y0, Y1, Y0     \
	VPOR    Y0, Y2, Y2

// func lowerAVX2(column, offer *Column, n int, cost uint32) bool
TEXT ·lowerAVX2(SB), NOSPLIT, $0-33
	MOVQ  column+0(FP), DI
	MOVQ  offer+8(FP), SI
	MOVQ  n+16(FP), CX
	MOVL  cost+24(FP), AX
	VMOVD AX, X3
	VPBROADCASTD X3, Y3
	VPXOR Y2, Y2, Y2

loop:
	LOWER(0)
	LOWER(32)
	LOWER(64)
	LOWER(96)
	ADDQ   $128, DI
	ADDQ   $128, SI
	DECQ   CX
	JNZ    loop
	VPTEST Y2, Y2
	SETNE  ret+32(FP)
	VZEROUPPER
	RET

// FOLD reduces the 8 lanes of y with op, into AX.
#define FOLD(op, y, x) \
	VEXTRACTI128 $1, y, X0    \
	op           X0, x, x     \
	VPSHUFD      $0x4e, x, X0 \
	op           X0, x, x     \
	VPSHUFD      $0xb1, x, X0 \
	op           X0, x, x     \
	VMOVD        x, AX

// func spanAVX2(column *Column, n int) (least, end, largest uint32)
TEXT ·spanAVX2(SB), NOSPLIT, $0-28
	MOVQ     column+0(FP), SI
	MOVQ     n+8(FP), CX
	SHLQ     $2, CX
	VPCMPEQD Y3, Y3, Y3
	VMOVDQU  Y3, Y1
	VPXOR    Y2, Y2, Y2
	VPXOR    Y4, Y4, Y4

loop:
	VMOVDQU (SI), Y0
	VPMINUD Y0, Y1, Y1
	VPMAXUD Y0, Y4, Y4
	VPSUBD  Y3, Y0, Y0
	VPMAXUD Y0, Y2, Y2
	ADDQ    $32, SI
	DECQ    CX
	JNZ     loop
	FOLD(VPMINUD, Y1, X1)
	MOVL    AX, least+16(FP)
	FOLD(VPMAXUD, Y2, X2)
	MOVL    AX, end+20(FP)
	FOLD(VPMAXUD, Y4, X4)
	MOVL    AX, largest+24(FP)
	VZEROUPPER
	RET

// CELLS loads 8 lanes less their base, with all ones of a cell, in Y7, for unreachable.
#define CELLS(offset, cells) \
	VMOVDQU  offset(SI), cells \
	VPCMPEQD cells, Y5, Y4     \
	VPSUBD   Y6, cells, cells  \
	VPOR     Y4, cells, cells  \
	VPAND    Y7, cells, cells

// func packAVX2(cells *[4 * Lanes]byte, column *Column, bits, base uint32)
TEXT ·packAVX2(SB), NOSPLIT, $0-24
	MOVQ         cells+0(FP), DI
	MOVQ         column+8(FP), SI
	MOVL         bits+16(FP), CX
	MOVL         base+20(FP), AX
	VMOVD        AX, X6
	VPBROADCASTD X6, Y6
	VPCMPEQD     Y5, Y5, Y5
	MOVL         $32, AX
	SUBL         CX, AX
	VMOVD        AX, X7
	VPSRLD       X7, Y5, Y7
	CELLS(0, Y0)
	CELLS(32, Y1)
	CELLS(64, Y2)
	CELLS(96, Y3)
	CMPL         CX, $32
	JE           whole

	// Packing works within halves of a register, which permuting then puts right.
	VPACKUSDW Y1, Y0, Y0
	VPACKUSDW Y3, Y2, Y2
	CMPL      CX, $16
	JE        words
	VPACKUSWB Y2, Y0, Y0
	MOVQ      $0x0703060205010400, AX
	VMOVQ     AX, X1
	VPMOVZXBD X1, Y1
	VPERMD    Y0, Y1, Y0
	CMPL      CX, $8
	JE        done

	// The odd byte of each pair becomes the high half of the even one.
	VPSRLW       $4, Y0, Y1
	VPOR         Y1, Y0, Y0
	VPSRLW       $8, Y5, Y1
	VPAND        Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	JMP          done

words:
	VPERMQ $0xd8, Y0, Y0
	VPERMQ $0xd8, Y2, Y1

whole:
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)

done:
	VMOVDQU Y0, (DI)
	VZEROUPPER
	RET

// DIFFER gathers in Y2 how 8 lanes stray from the difference in Y4, and in Y3 their bits.
#define DIFFER(offset) \
	VMOVDQU offset(DI), Y0     \
	VPOR    Y0, Y3, Y3         \
	VPSUBD  Y4, Y0, Y0         \
	VPOR    Y0, Y3, Y3         \
	VPXOR   offset(SI), Y0, Y0 \
	VPOR    Y0, Y2, Y2

// func parallelAVX2(a, b *Column, n int) bool
TEXT ·parallelAVX2(SB), NOSPLIT, $0-25
	MOVQ         a+0(FP), DI
	MOVQ         b+8(FP), SI
	MOVQ         n+16(FP), CX
	VPBROADCASTD (DI), Y4
	VPBROADCASTD (SI), Y0
	VPSUBD       Y0, Y4, Y4
	VPXOR        Y2, Y2, Y2
	VPXOR        Y3, Y3, Y3

loop:
	DIFFER(0)
	DIFFER(32)
	DIFFER(64)
	DIFFER(96)
	ADDQ   $128, DI
	ADDQ   $128, SI
	DECQ   CX
	JNZ    loop
	VPSRLD $31, Y3, Y3
	VPOR   Y3, Y2, Y2
	VPTEST Y2, Y2
	SETEQ  ret+24(FP)
	VZEROUPPER
	RET
