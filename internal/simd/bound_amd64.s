//go:build !purego

#include "textflag.h"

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
