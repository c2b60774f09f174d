//go:build !purego

#include "textflag.h"

// The arrays of a FlatScratch, at R8, for the pair CX/4 and those after it.
#define AT(i)     (4*i)(R8)(CX*1)
#define ROW(i)    (1024+4*i)(R8)(CX*1)
#define COLUMN(i) (2048+4*i)(R8)(CX*1)
#define FOLD(i)   (2049+4*i)(R8)(CX*1)
#define BASE(i)   (3072+4*i)(R8)(CX*1)
#define MORE(i)   (4096+4*i)(R8)(CX*1)

#define TOPS(i) \
	MOVL       AT(i), AX        \
	MOVBLZX    FOLD(i), BX      \
	ADDL       (R9)(AX*8), BX   \
	MOVL       4(R9)(AX*8), SI  \
	MOVBLZX    COLUMN(i), AX    \
	ADDL       (R10)(BX*8), AX  \
	ADDL       4(R10)(BX*8), SI \
	PREFETCHT0 (R11)(AX*8)      \
	MOVL       AX, AT(i)        \
	MOVL       SI, BASE(i)

#define BLOCKS(i) \
	MOVL       AT(i), AX        \
	MOVBLZX    ROW(i), BX       \
	ADDL       (R11)(AX*8), BX  \
	MOVL       4(R11)(AX*8), SI \
	PREFETCHT0 (R12)(BX*4)      \
	MOVL       BX, AT(i)        \
	MOVL       SI, MORE(i)

#define CELLS(i) \
	MOVL AT(i), AX       \
	MOVL (R12)(AX*4), AX \
	MOVL AX, AT(i)

// func flatAVX2(f unsafe.Pointer, s *FlatScratch, pairs *[2]int64, n int, first int64, out unsafe.Pointer) (largest int32, ok bool)
TEXT ·flatAVX2(SB), NOSPLIT, $0-53
	MOVQ         f+0(FP), DI
	MOVQ         s+8(FP), R8
	MOVQ         pairs+16(FP), SI
	MOVQ         n+24(FP), DX
	SHLQ         $2, DX
	VPBROADCASTQ first+32(FP), Y14
	VPBROADCASTD 96(DI), Y13       // across
	VPCMPEQD     Y12, Y12, Y12
	VPSRLD       $20, Y12, Y11     // 4095
	VPXOR        Y8, Y8, Y8        // all bits of all pairs
	VPXOR        Y9, Y9, Y9        // the last row
	VPXOR        Y10, Y10, Y10     // the last column
	XORL         CX, CX

	// Eight pairs at a time, which end up in the order 0 2 4 6 1 3 5 7.
split:
	PREFETCHT0 2048(SI)
	PREFETCHT0 2112(SI)
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	VPSUBQ  Y14, Y0, Y0
	VPSUBQ  Y14, Y1, Y1
	VPSUBQ  Y14, Y2, Y2
	VPSUBQ  Y14, Y3, Y3
	VPOR    Y0, Y1, Y4
	VPOR    Y2, Y3, Y5
	VPOR    Y4, Y8, Y8
	VPOR    Y5, Y8, Y8
	VSHUFPS $0x88, Y1, Y0, Y0
	VSHUFPS $0x88, Y3, Y2, Y2
	VSHUFPS $0xdd, Y2, Y0, Y1
	VSHUFPS $0x88, Y2, Y0, Y0
	VPMAXUD Y0, Y9, Y9
	VPMAXUD Y1, Y10, Y10
	VMOVDQU Y0, ROW(0)
	VPAND   Y11, Y1, Y2
	VMOVDQU Y2, COLUMN(0)
	VPSRLD  $8, Y0, Y0
	VPMULLD Y13, Y0, Y0
	VPSRLD  $12, Y1, Y1
	VPADDD  Y1, Y0, Y0
	VMOVDQU Y0, AT(0)
	ADDQ    $128, SI
	ADDQ    $32, CX
	CMPQ    CX, DX
	JB      split

	// Anything left in Y8 is outside the matrix.
	VPSRLQ       $32, Y8, Y8
	VPBROADCASTD 100(DI), Y0
	VPBROADCASTD 104(DI), Y1
	VPMINUD      Y0, Y9, Y9
	VPMINUD      Y1, Y10, Y10
	VPCMPEQD     Y0, Y9, Y9
	VPCMPEQD     Y1, Y10, Y10
	VPOR         Y9, Y8, Y8
	VPOR         Y10, Y8, Y8
	VPTEST       Y8, Y8
	SETEQ        ok+52(FP)
	JNE          done

	MOVQ (DI), R9
	MOVQ 24(DI), R10
	MOVQ 48(DI), R11
	MOVQ 72(DI), R12
	XORL CX, CX

tops:
	TOPS(0)
	TOPS(1)
	TOPS(2)
	TOPS(3)
	ADDQ $16, CX
	CMPQ CX, DX
	JB   tops
	XORL CX, CX

blocks:
	BLOCKS(0)
	BLOCKS(1)
	BLOCKS(2)
	BLOCKS(3)
	ADDQ $16, CX
	CMPQ CX, DX
	JB   blocks
	XORL CX, CX

cells:
	CELLS(0)
	CELLS(1)
	CELLS(2)
	CELLS(3)
	ADDQ      $16, CX
	CMPQ      CX, DX
	JB        cells
	XORL      CX, CX
	MOVQ      out+40(FP), DI
	MOVQ      $0x0703060205010400, AX // puts the pairs back in order
	VMOVQ     AX, X1
	VPMOVZXBD X1, Y1

join:
	VMOVDQU AT(0), Y0
	VPADDD  BASE(0), Y0, Y0
	VPADDD  MORE(0), Y0, Y0
	VPMAXSD Y12, Y0, Y0
	VPMAXSD Y0, Y8, Y8
	VPERMD  Y0, Y1, Y0

	VEXTRACTI128 $1, Y0, X2
	VPMOVSXDQ    X0, Y0
	VPMOVSXDQ    X2, Y2
	VMOVDQU      Y0, (DI)(CX*2)
	VMOVDQU      Y2, 32(DI)(CX*2)

	ADDQ    $32, CX
	CMPQ    CX, DX
	JB      join

done:
	VEXTRACTI128 $1, Y8, X0
	VPMAXSD      X0, X8, X8
	VPSHUFD      $0x4e, X8, X0
	VPMAXSD      X0, X8, X8
	VPSHUFD      $0xb1, X8, X0
	VPMAXSD      X0, X8, X8
	VMOVD        X8, AX
	MOVL         AX, largest+48(FP)
	VZEROUPPER
	RET
