//go:build !purego

#include "textflag.h"

// MATCH puts the distance of one hub of b into the lane of Y4 where a has that hub.
#define MATCH(offset) \
	VPBROADCASTD offset(R8)(DX*1), Y2 \
	VPBROADCASTD offset(R9)(DX*1), Y3 \
	VPCMPEQD     Y0, Y2, Y2           \
	VBLENDVPS    Y2, Y3, Y4, Y4

// func meetAVX2(a, b unsafe.Pointer) uint32
//
// It holds 8 hubs of a against 8 of b, and moves on in the label whose 8 end lower.
TEXT ·meetAVX2(SB), NOSPLIT, $0-20
	MOVQ     a+0(FP), AX
	MOVQ     (AX), SI
	MOVQ     8(AX), R10
	MOVQ     24(AX), DI
	MOVQ     b+8(FP), AX
	MOVQ     (AX), R8
	MOVQ     8(AX), R11
	MOVQ     24(AX), R9
	SHLQ     $2, R10
	SHLQ     $2, R11
	XORL     CX, CX
	XORL     DX, DX
	VPCMPEQD Y7, Y7, Y7 // all ones
	VMOVDQU  Y7, Y5     // the best
	VPSRLD   $1, Y7, Y6 // makes a's padding differ from b's

loop:
	VPAND   (SI)(CX*1), Y6, Y0
	VMOVDQU (DI)(CX*1), Y1
	VPXOR   Y1, Y7, Y4         // without a match, the sum is all ones
	MATCH(0)
	MATCH(4)
	MATCH(8)
	MATCH(12)
	MATCH(16)
	MATCH(20)
	MATCH(24)
	MATCH(28)
	VPADDD  Y1, Y4, Y4
	VPMINUD Y4, Y5, Y5
	MOVL    28(SI)(CX*1), AX
	LEAQ    32(CX), R12
	LEAQ    32(DX), R13
	CMPL    AX, 28(R8)(DX*1)
	CMOVQLS R12, CX
	CMOVQCC R13, DX
	CMPQ    CX, R10
	JAE     done
	CMPQ    DX, R11
	JB      loop

done:
	VEXTRACTI128 $1, Y5, X0
	VPMINUD      X0, X5, X5
	VPSHUFD      $0x4e, X5, X0
	VPMINUD      X0, X5, X5
	VPSHUFD      $0xb1, X5, X0
	VPMINUD      X0, X5, X5
	VMOVD        X5, AX
	MOVL         AX, ret+16(FP)
	VZEROUPPER
	RET

// MATCHWIDE is MATCH for 8 hubs of a that have 64 bits each, in Y0 and Y1.
#define MATCHWIDE(offset) \
	VPBROADCASTD offset(R8)(DX*1), Y2     \
	VPBROADCASTQ (2*offset)(R9)(DX*2), Y3 \
	VPCMPEQD     Y0, Y2, Y10              \
	VPCMPEQD     Y1, Y2, Y11              \
	VBLENDVPD    Y10, Y3, Y4, Y4          \
	VBLENDVPD    Y11, Y3, Y8, Y8

// LEAST lowers best to sums, and overwrites Y12. Both have their top bits flipped,
// because AVX2 compares only signed numbers of 64 bits.
#define LEAST(sums, best) \
	VPCMPGTQ  sums, best, Y12 \
	VBLENDVPD Y12, sums, best, best

// func meetWideAVX2(a, b unsafe.Pointer) uint64
TEXT ·meetWideAVX2(SB), NOSPLIT, $0-24
	MOVQ     a+0(FP), AX
	MOVQ     (AX), SI
	MOVQ     8(AX), R10
	MOVQ     24(AX), DI
	MOVQ     b+8(FP), AX
	MOVQ     (AX), R8
	MOVQ     8(AX), R11
	MOVQ     24(AX), R9
	SHLQ     $2, R10
	SHLQ     $2, R11
	XORL     CX, CX
	XORL     DX, DX
	VPCMPEQD Y7, Y7, Y7  // all ones
	VPSLLQ   $63, Y7, Y9 // the top bit
	VPSRLQ   $1, Y7, Y5  // the best
	VPSRLD   $1, Y7, Y6  // makes a's padding differ from b's

loop:
	VPMOVZXDQ (SI)(CX*1), Y0
	VPMOVZXDQ 16(SI)(CX*1), Y1
	VPSLLQ    $32, Y0, Y0        // a blend looks at the upper half
	VPSLLQ    $32, Y1, Y1
	VPAND     Y0, Y6, Y0
	VPAND     Y1, Y6, Y1
	VPXOR     (DI)(CX*2), Y7, Y4 // without a match, the sum is all ones
	VPXOR     32(DI)(CX*2), Y7, Y8
	MATCHWIDE(0)
	MATCHWIDE(4)
	MATCHWIDE(8)
	MATCHWIDE(12)
	MATCHWIDE(16)
	MATCHWIDE(20)
	MATCHWIDE(24)
	MATCHWIDE(28)
	VPADDQ    (DI)(CX*2), Y4, Y4
	VPADDQ    32(DI)(CX*2), Y8, Y8
	VPXOR     Y9, Y4, Y4
	VPXOR     Y9, Y8, Y8
	LEAST(Y8, Y4)
	LEAST(Y4, Y5)
	MOVL      28(SI)(CX*1), AX
	LEAQ      32(CX), R12
	LEAQ      32(DX), R13
	CMPL      AX, 28(R8)(DX*1)
	CMOVQLS   R12, CX
	CMOVQCC   R13, DX
	CMPQ      CX, R10
	JAE       done
	CMPQ      DX, R11
	JB        loop

done:
	VPERMQ $0x4e, Y5, Y4
	LEAST(Y4, Y5)
	VPERMQ $0xb1, Y5, Y4
	LEAST(Y4, Y5)
	VPXOR  Y9, Y5, Y5
	VMOVQ  X5, AX
	MOVQ   AX, ret+16(FP)
	VZEROUPPER
	RET

#define LOWER(offset, best) \
	VPADDD  offset(R9)(AX*1), Y4, Y5 \
	VPMINUD Y5, best, best

// func joinAVX2(dst, l unsafe.Pointer, slots *int32, columns unsafe.Pointer)
TEXT ·joinAVX2(SB), NOSPLIT, $0-32
	MOVQ     l+8(FP), AX
	MOVQ     (AX), SI
	MOVQ     8(AX), CX
	MOVQ     24(AX), DI
	MOVQ     slots+16(FP), R8
	MOVQ     columns+24(FP), R9
	VPCMPEQD Y0, Y0, Y0
	VMOVDQU  Y0, Y1
	VMOVDQU  Y0, Y2
	VMOVDQU  Y0, Y3
	XORL     DX, DX
	JMP      test

loop:
	MOVL         (SI)(DX*4), AX
	MOVL         (R8)(AX*4), AX
	SHLQ         $7, AX
	VPBROADCASTD (DI)(DX*4), Y4
	LOWER(0, Y0)
	LOWER(32, Y1)
	LOWER(64, Y2)
	LOWER(96, Y3)
	INCQ         DX

test:
	CMPQ DX, CX
	JB   loop

done:
	MOVQ    dst+0(FP), AX
	VMOVDQU Y0, (AX)
	VMOVDQU Y1, 32(AX)
	VMOVDQU Y2, 64(AX)
	VMOVDQU Y3, 96(AX)
	VZEROUPPER
	RET

// AVX2 has no minimum of 64-bit integers. But below 2^63-2^52, their bits are those of
// floats that sort as they do.
#define LOWERWIDE(offset, best) \
	VPADDQ offset(R9)(AX*1), Y8, Y9 \
	VMINPD Y9, best, best

// func joinWideAVX2(dst, l unsafe.Pointer, slots *int32, columns unsafe.Pointer)
TEXT ·joinWideAVX2(SB), 0, $2048-32
	MOVQ     l+8(FP), AX
	MOVQ     (AX), SI
	MOVQ     8(AX), CX
	MOVQ     24(AX), DI
	MOVQ     slots+16(FP), R8
	MOVQ     columns+24(FP), R9
	VMOVDQU  (R9), Y0
	VMOVDQU  Y0, Y1
	VMOVDQU  Y0, Y2
	VMOVDQU  Y0, Y3
	VMOVDQU  Y0, Y4
	VMOVDQU  Y0, Y5
	VMOVDQU  Y0, Y6
	VMOVDQU  Y0, Y7
	XORL     DX, DX
	JMP      more

	// Many hubs are none of the lanes', and which ones is hard to foresee. So a first
	// loop, without a branch, lists the others on the stack, up to 256 at a time.
part:
	LEAQ    256(DX), R10
	CMPQ    R10, CX
	CMOVQHI CX, R10
	XORL    BX, BX

list:
	MOVL (SI)(DX*4), AX
	MOVL DX, (SP)(BX*8)
	MOVL (R8)(AX*4), AX
	MOVL AX, 4(SP)(BX*8)
	CMPL AX, $1
	SBBQ $-1, BX
	INCQ DX
	CMPQ DX, R10
	JB   list
	JMP  next

hub:
	MOVL         (SP)(BX*8), R11
	MOVL         4(SP)(BX*8), AX
	SHLQ         $8, AX
	VPBROADCASTQ (DI)(R11*8), Y8
	LOWERWIDE(0, Y0)
	LOWERWIDE(32, Y1)
	LOWERWIDE(64, Y2)
	LOWERWIDE(96, Y3)
	LOWERWIDE(128, Y4)
	LOWERWIDE(160, Y5)
	LOWERWIDE(192, Y6)
	LOWERWIDE(224, Y7)

next:
	DECQ BX
	JGE  hub

more:
	CMPQ    DX, CX
	JB      part
	MOVQ    dst+0(FP), AX
	VMOVDQU Y0, (AX)
	VMOVDQU Y1, 32(AX)
	VMOVDQU Y2, 64(AX)
	VMOVDQU Y3, 96(AX)
	VMOVDQU Y4, 128(AX)
	VMOVDQU Y5, 160(AX)
	VMOVDQU Y6, 192(AX)
	VMOVDQU Y7, 224(AX)
	VZEROUPPER
	RET

// func copyAVX2(l unsafe.Pointer, to, from, n int, change uint32)
TEXT ·copyAVX2(SB), NOSPLIT, $0-36
	MOVQ         l+0(FP), AX
	MOVQ         (AX), R8
	MOVQ         24(AX), R9
	MOVQ         to+8(FP), DI
	MOVQ         from+16(FP), SI
	MOVQ         n+24(FP), CX
	MOVL         change+32(FP), AX
	VMOVD        AX, X2
	VPBROADCASTD X2, Y2

loop:
	VMOVDQU (R8)(SI*4), Y0
	VPADDD  (R9)(SI*4), Y2, Y1
	VMOVDQU Y0, (R8)(DI*4)
	VMOVDQU Y1, (R9)(DI*4)
	ADDQ    $8, SI
	ADDQ    $8, DI
	SUBQ    $8, CX
	JG      loop
	VZEROUPPER
	RET

// func copyWideAVX2(l unsafe.Pointer, to, from, n int, change uint64)
TEXT ·copyWideAVX2(SB), NOSPLIT, $0-40
	MOVQ         l+0(FP), AX
	MOVQ         (AX), R8
	MOVQ         24(AX), R9
	MOVQ         to+8(FP), DI
	MOVQ         from+16(FP), SI
	MOVQ         n+24(FP), CX
	VPBROADCASTQ change+32(FP), Y3

loop:
	VMOVDQU (R8)(SI*4), Y0
	VPADDQ  (R9)(SI*8), Y3, Y1
	VPADDQ  32(R9)(SI*8), Y3, Y2
	VMOVDQU Y0, (R8)(DI*4)
	VMOVDQU Y1, (R9)(DI*8)
	VMOVDQU Y2, 32(R9)(DI*8)
	ADDQ    $8, SI
	ADDQ    $8, DI
	SUBQ    $8, CX
	JG      loop
	VZEROUPPER
	RET

// func warmAMD64(labels unsafe.Pointer, n, words int)
TEXT ·warmAMD64(SB), NOSPLIT, $0-24
	MOVQ labels+0(FP), SI
	MOVQ n+8(FP), CX
	JMP  test

label:
	MOVQ       (SI), AX
	MOVQ       24(SI), BX
	MOVQ       8(SI), DX
	SHLQ       $2, DX
	LEAQ       (AX)(DX*1), DI
	IMULQ      words+16(FP), DX
	ADDQ       BX, DX
	PREFETCHT0 -1(DI)
	PREFETCHT0 -1(DX)

hubs:
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	ADDQ       $64, AX
	ADDQ       $64, BX
	CMPQ       AX, DI
	JB         hubs
	JMP        more

distances:
	PREFETCHT0 (BX)
	ADDQ       $64, BX

more:
	CMPQ BX, DX
	JB   distances
	ADDQ $48, SI

test:
	DECQ CX
	JGE  label
	RET
