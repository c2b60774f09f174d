//go:build !purego

#include "textflag.h"

// WIDEN stores the 8 numbers of Y0 with 64 bits each.
#define WIDEN(low, high) \
	VEXTRACTI128 $1, Y0, X1 \
	VPMOVSXDQ    X0, Y0     \
	VPMOVSXDQ    X1, Y1     \
	VMOVDQU      Y0, low    \
	VMOVDQU      Y1, high

// func extractAVX2(row, bases unsafe.Pointer, words *int32, n int, shift, ones uint32)
TEXT ·extractAVX2(SB), NOSPLIT, $0-40
	MOVQ         row+0(FP), DI
	MOVQ         bases+8(FP), BX
	MOVQ         words+16(FP), SI
	MOVQ         n+24(FP), CX
	MOVL         shift+32(FP), AX
	VMOVD        AX, X2
	MOVL         ones+36(FP), AX
	VMOVD        AX, X3
	VPBROADCASTD X3, Y3
	XORQ         AX, AX

loop:
	VMOVDQU  (SI)(AX*4), Y0
	VPSRLD   X2, Y0, Y0
	VPAND    Y3, Y0, Y0
	VPCMPEQD Y3, Y0, Y1
	VPADDD   (BX)(AX*4), Y0, Y0
	VPOR     Y1, Y0, Y0
	WIDEN((DI)(AX*8), 32(DI)(AX*8))
	ADDQ     $8, AX
	CMPQ     AX, CX
	JB       loop
	VZEROUPPER
	RET

// FOURTH adds 4 distances, none negative, to the sum and to 4 harmonic sums.
#define FOURTH(distances, harmonic) \
	VPMOVZXDQ distances, Y2    \
	VPADDQ    Y2, Y9, Y9       \
	VCVTDQ2PD distances, Y2    \
	VCMPPD    $4, Y12, Y2, Y3  \
	VDIVPD    Y2, Y14, Y2      \
	VANDPD    Y3, Y2, Y2       \
	VADDPD    Y2, harmonic, harmonic

// func sumAVX2(row unsafe.Pointer, n int, s *partialSums)
TEXT ·sumAVX2(SB), NOSPLIT, $0-24
	MOVQ         row+0(FP), SI
	MOVQ         n+8(FP), CX
	MOVQ         s+16(FP), DI
	VPXOR        Y6, Y6, Y6              // reached
	VPXOR        Y7, Y7, Y7              // positive
	VPXOR        Y8, Y8, Y8              // max
	VPXOR        Y9, Y9, Y9              // sum
	VPXOR        Y10, Y10, Y10           // harmonic, low and high
	VPXOR        Y11, Y11, Y11
	VPXOR        Y12, Y12, Y12
	VPCMPEQD     Y13, Y13, Y13
	MOVQ         $0x3ff0000000000000, AX // 1.0
	VMOVQ        AX, X14
	VPBROADCASTQ X14, Y14

loop:
	VMOVDQU      (SI), Y0
	VSHUFPS      $0x88, 32(SI), Y0, Y0 // the low halves of 8 numbers
	VPERMQ       $0xd8, Y0, Y0
	VPCMPGTD     Y13, Y0, Y1
	VPSUBD       Y1, Y6, Y6
	VPCMPGTD     Y12, Y0, Y1
	VPSUBD       Y1, Y7, Y7
	VPAND        Y1, Y0, Y0
	VPMAXSD      Y0, Y8, Y8
	VEXTRACTI128 $1, Y0, X1
	FOURTH(X0, Y10)
	FOURTH(X1, Y11)
	ADDQ         $64, SI
	SUBQ         $8, CX
	JNZ          loop
	VMOVDQU      Y6, (DI)
	VMOVDQU      Y7, 32(DI)
	VMOVDQU      Y8, 64(DI)
	VMOVDQU      Y9, 96(DI)
	VMOVDQU      Y10, 128(DI)
	VMOVDQU      Y11, 160(DI)
	VZEROUPPER
	RET
