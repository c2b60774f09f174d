//go:build !purego

#include "textflag.h"

// MATCH puts the distance of one hub of b into the lane of Y4 where a has that hub.
#define MATCH(offset) \
	VPBROADCASTD offset(R8)(DX*1), Y2 \
	VPBROADCASTD offset(R9)(DX*1), Y3 \
	VPCMPEQD     Y0, Y2, Y2           \
	VBLENDVPS    Y2, Y3, Y4, Y4

// func meetAVX2(a, b *Label) uint32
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

#define LOWER(offset, best) \
	VPADDD  offset(R9)(AX*1), Y4, Y5 \
	VPMINUD Y5, best, best

// func joinAVX2(dst *Column, l *Label, slots []int32, columns []Column)
TEXT ·joinAVX2(SB), NOSPLIT, $0-64
	MOVQ     l+8(FP), AX
	MOVQ     (AX), SI
	MOVQ     8(AX), CX
	MOVQ     24(AX), DI
	MOVQ     slots_base+16(FP), R8
	MOVQ     columns_base+40(FP), R9
	VPCMPEQD Y0, Y0, Y0
	VMOVDQU  Y0, Y1
	VMOVDQU  Y0, Y2
	VMOVDQU  Y0, Y3
	XORL     DX, DX
	JMP      test

loop:
	MOVL         (SI)(DX*4), AX
	TESTL        AX, AX
	JS           done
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

// func copyAVX2(l *Label, to, from, n int, change uint32)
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

// func Warm(labels []Label)
TEXT ·Warm(SB), NOSPLIT, $0-24
	MOVQ labels_base+0(FP), SI
	MOVQ labels_len+8(FP), CX
	JMP  test

label:
	MOVQ (SI), AX
	MOVQ 24(SI), BX
	MOVQ 8(SI), DX
	SHLQ $2, DX
	PREFETCHT0 -1(AX)(DX*1)
	PREFETCHT0 -1(BX)(DX*1)
	XORL DI, DI

line:
	PREFETCHT0 (AX)(DI*1)
	PREFETCHT0 (BX)(DI*1)
	ADDQ       $64, DI
	CMPQ       DI, DX
	JB         line
	ADDQ       $48, SI

test:
	DECQ CX
	JGE  label
	RET
