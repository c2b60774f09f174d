//go:build !purego

#include "textflag.h"

// LOWER lowers 32 bytes to the offer in Y1, and gathers what changes in Y2.
#define LOWER(min, offset) \
	VMOVDQU offset(DI), Y0 \
	min     Y0, Y1, Y1     \
	VMOVDQU Y1, offset(DI) \
	VPXOR   Y0, Y1, Y0     \
	VPOR    Y0, Y2, Y2

// func lower16AVX2(cells, offer *byte, n int, cost uint16) bool
TEXT ·lower16AVX2(SB), NOSPLIT, $0-33
	MOVQ         cells+0(FP), DI
	MOVQ         offer+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVWLZX      cost+24(FP), AX
	VMOVD        AX, X3
	VPBROADCASTW X3, Y3
	VPXOR        Y2, Y2, Y2

loop:
	VPADDUSW (SI), Y3, Y1
	LOWER(VPMINUW, 0)
	VPADDUSW 32(SI), Y3, Y1
	LOWER(VPMINUW, 32)
	ADDQ     $64, DI
	ADDQ     $64, SI
	DECQ     CX
	JNZ      loop
	VPTEST   Y2, Y2
	SETNE    ret+32(FP)
	VZEROUPPER
	RET

// ONES sets Y7 to all ones of a cell of CX bits, given a register of all ones.
#define ONES(all) \
	MOVL   $32, AX \
	SUBL   CX, AX  \
	VMOVD  AX, X0  \
	VPSRLD X0, all, Y7

// FINISH stores 8 cells with their base added, given all ones of a cell in Y7.
#define FINISH(cells, offset) \
	VPCMPEQD cells, Y7, Y5    \
	VPADDD   cells, Y6, cells \
	VPOR     Y5, cells, cells \
	VMOVDQU  cells, offset(DI)

// func unpackAVX2(column *Column, cells *byte, n int, bits, base uint32)
TEXT ·unpackAVX2(SB), NOSPLIT, $0-32
	MOVQ         column+0(FP), DI
	MOVQ         cells+8(FP), SI
	MOVQ         n+16(FP), DX
	MOVL         bits+24(FP), CX
	MOVL         base+28(FP), AX
	VMOVD        AX, X6
	VPBROADCASTD X6, Y6
	VPCMPEQD     Y7, Y7, Y7
	ONES(Y7)
	MOVQ         $0x1c1814100c080400, AX // how far each of 8 nibbles is shifted
	VMOVQ        AX, X4
	VPMOVZXBD    X4, Y4

loop:
	CMPL    CX, $8
	JB      nibbles
	JE      bytes
	CMPL    CX, $16
	JE      words
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	JMP     finish

words:
	VPMOVZXWD (SI), Y0
	VPMOVZXWD 16(SI), Y1
	VPMOVZXWD 32(SI), Y2
	VPMOVZXWD 48(SI), Y3
	JMP       finish

bytes:
	VPMOVZXBD (SI), Y0
	VPMOVZXBD 8(SI), Y1
	VPMOVZXBD 16(SI), Y2
	VPMOVZXBD 24(SI), Y3
	JMP       finish

#define NIBBLES(offset, cells) \
	VPBROADCASTD offset(SI), cells \
	VPSRLVD      Y4, cells, cells  \
	VPAND        Y7, cells, cells

nibbles:
	NIBBLES(0, Y0)
	NIBBLES(4, Y1)
	NIBBLES(8, Y2)
	NIBBLES(12, Y3)

finish:
	FINISH(Y0, 0)
	FINISH(Y1, 32)
	FINISH(Y2, 64)
	FINISH(Y3, 96)
	ADDQ $128, DI
	LEAQ (SI)(CX*4), SI
	DECQ DX
	JNZ  loop
	VZEROUPPER
	RET

// CELLS loads 8 lanes less their base, with all ones of a cell, in Y7, for unreachable.
#define CELLS(offset, cells) \
	VMOVDQU  offset(SI), cells \
	VPCMPEQD cells, Y5, Y4     \
	VPSUBD   Y6, cells, cells  \
	VPOR     Y4, cells, cells  \
	VPAND    Y7, cells, cells

// func packAVX2(cells *byte, column *Column, n int, bits, base uint32)
TEXT ·packAVX2(SB), NOSPLIT, $0-32
	MOVQ         cells+0(FP), DI
	MOVQ         column+8(FP), SI
	MOVQ         n+16(FP), DX
	MOVL         bits+24(FP), CX
	MOVL         base+28(FP), AX
	VMOVD        AX, X6
	VPBROADCASTD X6, Y6
	VPCMPEQD     Y5, Y5, Y5
	ONES(Y5)
	MOVQ         $0x0703060205010400, AX
	VMOVQ        AX, X8
	VPMOVZXBD    X8, Y8

loop:
	CELLS(0, Y0)
	CELLS(32, Y1)
	CELLS(64, Y2)
	CELLS(96, Y3)
	CMPL CX, $32
	JE   whole

	// Packing works within halves of a register, which permuting then puts right.
	VPACKUSDW Y1, Y0, Y0
	VPACKUSDW Y3, Y2, Y2
	CMPL      CX, $16
	JE        words
	VPACKUSWB Y2, Y0, Y0
	VPERMD    Y0, Y8, Y0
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
	ADDQ    $128, SI
	LEAQ    (DI)(CX*4), DI
	DECQ    DX
	JNZ     loop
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
