//go:build !purego

#include "textflag.h"

// VISIT queues the index in BX, unless it is outside or already as near as DX.
#define VISIT(next) \
	CMPQ BX, R8            \
	JAE  next              \
	CMPL (DI)(BX*4), DX    \
	JLS  next              \
	MOVL DX, (DI)(BX*4)    \
	MOVL BX, (CX)          \
	ADDQ $4, CX

// func searchAMD64(l *Lines, dist unsafe.Pointer, queue []int32, head, tail, stop int) int
//
// It has no vectors. The compiler's version runs out of registers, and checks bounds twice.
TEXT ·searchAMD64(SB), NOSPLIT, $0-72
	MOVQ l+0(FP), AX
	MOVQ (AX), R9
	MOVQ 8(AX), R10
	MOVQ 16(AX), R11
	MOVQ 24(AX), R12
	MOVQ dist+8(FP), DI
	MOVQ queue_base+16(FP), AX
	MOVQ queue_len+24(FP), R8
	MOVQ head+40(FP), SI
	MOVQ tail+48(FP), CX
	MOVQ stop+56(FP), R13
	LEAQ (AX)(SI*4), SI
	LEAQ (AX)(CX*4), CX
	LEAQ (AX)(R13*4), R13
	PCALIGN $64

loop:
	MOVL (SI), AX
	MOVL (DI)(AX*4), DX
	INCL DX
	ADDQ $4, SI
	LEAQ (AX)(R9*1), BX
	VISIT(second)

second:
	LEAQ (AX)(R10*1), BX
	VISIT(third)

third:
	IMULQ R11, AX
	LEAQ  (AX)(R12*1), BX
	VISIT(next)

next:
	CMPQ SI, R13
	JAE  done
	CMPQ SI, CX
	JB   loop

done:
	SUBQ queue_base+16(FP), CX
	SHRQ $2, CX
	MOVQ CX, ret+64(FP)
	RET

// func boundAVX2(dist, other unsafe.Pointer, n int, cost int32)
TEXT ·boundAVX2(SB), NOSPLIT, $0-28
	MOVQ         dist+0(FP), DI
	MOVQ         other+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVL         cost+24(FP), AX
	VMOVD        AX, X2
	VPBROADCASTD X2, Y2

loop:
	VMOVDQU -32(SI)(CX*4), Y0
	VPSRAD  $31, Y0, Y1
	VPADDD  Y2, Y0, Y0
	VPOR    Y1, Y0, Y0
	VPMINUD -32(DI)(CX*4), Y0, Y0
	VMOVDQU Y0, -32(DI)(CX*4)
	SUBQ    $8, CX
	JNZ     loop
	VZEROUPPER
	RET
