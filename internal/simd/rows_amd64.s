//go:build !purego

#include "textflag.h"

// AVX2 has no minimum of 64-bit integers. But below 2^63-2^52, their bits are those of
// floats that sort as they do.
#define LOWER(offset, best) \
	VPADDQ offset(R8)(AX*8), Y8, Y9 \
	VMINPD Y9, best, best

// LEAST finds the least of a set of rows in the 16 columns at R8.
#define LEAST(set, loop, w, x, y, z) \
	MOVQ         (set), SI      \
	MOVQ         8(set), CX     \
	MOVQ         24(set), DI    \
	VMOVDQU      Y11, w         \
	VMOVDQU      Y11, x         \
	VMOVDQU      Y11, y         \
	VMOVDQU      Y11, z         \
loop:                           \
	MOVL         -4(SI)(CX*4), AX \
	VPBROADCASTQ -8(DI)(CX*8), Y8 \
	LOWER(0, w)                 \
	LOWER(32, x)                \
	LOWER(64, y)                \
	LOWER(96, z)                \
	DECQ         CX             \
	JG           loop

#define MEET(a, b) \
	VPADDQ a, b, b \
	VMINPD b, Y10, Y10

// func meetRowsAVX2(cells *uint64, width int, a, b unsafe.Pointer) uint64
TEXT ·meetRowsAVX2(SB), NOSPLIT, $0-40
	MOVQ         cells+0(FP), R8
	MOVQ         width+8(FP), R9
	MOVQ         a+16(FP), R10
	MOVQ         b+24(FP), R11
	MOVQ         $0x1000000000000000, AX // NoDistance
	VMOVQ        AX, X11
	VPBROADCASTQ X11, Y11
	VMOVDQU      Y11, Y10                // the best

columns:
	LEAST(R10, first, Y0, Y1, Y2, Y3)
	LEAST(R11, second, Y4, Y5, Y6, Y7)
	MEET(Y0, Y4)
	MEET(Y1, Y5)
	MEET(Y2, Y6)
	MEET(Y3, Y7)
	ADDQ $128, R8
	SUBQ $16, R9
	JG   columns

	VPERMQ $0x4e, Y10, Y0
	VMINPD Y0, Y10, Y10
	VPERMQ $0xb1, Y10, Y0
	VMINPD Y0, Y10, Y10
	VMOVQ  X10, AX
	MOVQ   AX, ret+32(FP)
	VZEROUPPER
	RET
