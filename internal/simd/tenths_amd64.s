//go:build !purego

#include "textflag.h"

// Each constant fills a vector of four.
#define CONSTANT(name, value) \
	DATA  name<>+0(SB)/8, $value  \
	DATA  name<>+8(SB)/8, $value  \
	DATA  name<>+16(SB)/8, $value \
	DATA  name<>+24(SB)/8, $value \
	GLOBL name<>(SB), RODATA|NOPTR, $32

CONSTANT(largest, 999999)
CONSTANT(over10, 429496730)        // 2^32 / 10
CONSTANT(over10000, 3518437209)    // 2^45 / 10000
CONSTANT(ten, 10)
CONSTANT(nineHundred, 900)
CONSTANT(tenThousand, 10000)
CONSTANT(over100s, 0x147b0000147b) // 2^19 / 100, twice
CONSTANT(hundreds, 0x6400000064)
CONSTANT(over10s, 0x199a199a199a199a) // 2^16 / 10, four times
CONSTANT(tens, 0x000a000a000a000a)
CONSTANT(hundred, 100)
CONSTANT(thousand, 1000)
CONSTANT(hundredThousand, 100000)
CONSTANT(eight, 8)

// ZERO adds 1 to Y5 where the number is below a limit, and so has one more zero before it.
#define ZERO(limit) \
	VMOVDQU  limit<>(SB), Y2 \
	VPCMPGTD Y0, Y2, Y2      \
	VPSUBD   Y2, Y5, Y5

#define PUT(offset) \
	MOVQ offset(SP), AX \
	MOVQ AX, (DI)       \
	ADDQ 32+offset(SP), DI

// func tenthsAVX2(text *byte, tenths unsafe.Pointer, groups int, end uint64) (printed, size int)
TEXT ·tenthsAVX2(SB), NOSPLIT, $64-48
	MOVQ text+0(FP), DI
	MOVQ tenths+8(FP), SI
	MOVQ groups+16(FP), CX
	XORL DX, DX

	// Y14 turns digits into "00000.0" and the end, and Y13 into "00000" and the end.
	MOVQ         end+24(FP), AX
	SHLQ         $56, AX
	MOVQ         $0x302e3030303030, BX
	ORQ          AX, BX
	VMOVQ        BX, X14
	VPBROADCASTQ X14, Y14
	SHRQ         $16, AX
	MOVQ         $0x3030303030, BX
	ORQ          AX, BX
	VMOVQ        BX, X13
	VPBROADCASTQ X13, Y13

group:
	// As unsigned halves, a number in range is its own minimum with the largest.
	VMOVDQU (SI)(DX*8), Y0
	VPMINUD largest<>(SB), Y0, Y1
	VPXOR   Y0, Y1, Y1
	VPTEST  Y1, Y1
	JNZ     done

	// Y1 gets eight digits: the five before the point, 0, the tenth, and 0.
	VPMULUDQ over10<>(SB), Y0, Y1
	VPSRLQ   $32, Y1, Y1
	VPMULUDQ ten<>(SB), Y1, Y4
	VPCMPEQQ Y0, Y4, Y4                 // all ones where the tenth is 0
	VPMULUDQ nineHundred<>(SB), Y1, Y1
	VPMULUDQ ten<>(SB), Y0, Y2
	VPADDQ   Y2, Y1, Y1

	// They are split into fours, twos and ones, with the first in the low bits.
	VPMULUDQ over10000<>(SB), Y1, Y2
	VPSRLQ   $45, Y2, Y2
	VPMULUDQ tenThousand<>(SB), Y2, Y3
	VPSUBQ   Y3, Y1, Y1
	VPSLLQ   $32, Y1, Y1
	VPOR     Y2, Y1, Y1
	VPMULHUW over100s<>(SB), Y1, Y2
	VPSRLW   $3, Y2, Y2
	VPMULLW  hundreds<>(SB), Y2, Y3
	VPSUBW   Y3, Y1, Y1
	VPSLLD   $16, Y1, Y1
	VPOR     Y2, Y1, Y1
	VPMULHUW over10s<>(SB), Y1, Y2
	VPMULLW  tens<>(SB), Y2, Y3
	VPSUBW   Y3, Y1, Y1
	VPSLLW   $8, Y1, Y1
	VPOR     Y2, Y1, Y1

	VPXOR Y5, Y5, Y5
	ZERO(hundred)
	ZERO(thousand)
	ZERO(tenThousand)
	ZERO(hundredThousand)

	// The text, without those zeros.
	VPBLENDVB Y4, Y13, Y14, Y2
	VPOR      Y2, Y1, Y1
	VPSLLQ    $3, Y5, Y2
	VPSRLVQ   Y2, Y1, Y1
	VMOVDQU   Y1, (SP)

	// Its length.
	VPADDQ  Y4, Y4, Y4
	VPADDQ  eight<>(SB), Y4, Y4
	VPSUBQ  Y5, Y4, Y4
	VMOVDQU Y4, 32(SP)

	PUT(0)
	PUT(8)
	PUT(16)
	PUT(24)
	ADDQ $4, DX
	DECQ CX
	JNZ  group

done:
	SUBQ text+0(FP), DI
	MOVQ DX, printed+32(FP)
	MOVQ DI, size+40(FP)
	VZEROUPPER
	RET
