//go:build !purego

#include "textflag.h"

#define SPLAT(word, reg) \
	MOVL   $word, AX \
	MOVQ   AX, reg   \
	PSHUFD $0, reg, reg

// func pairsSSE(text []byte, delimiter byte, dst [][2]int64, alignments *[8][8][16]byte) (n, size int)
TEXT ·pairsSSE(SB), NOSPLIT, $0-80
	MOVQ    text_base+0(FP), SI
	MOVQ    text_len+8(FP), R8   // bytes left
	MOVBLZX delimiter+24(FP), R9
	MOVQ    dst_base+32(FP), DI
	MOVQ    dst_len+40(FP), R10  // room left
	MOVQ    alignments+56(FP), R11
	SPLAT(0x30303030, X2)        // '0'
	SPLAT(0x76767676, X3)        // takes 10 and above to the top bit
	SPLAT(0x010a010a, X4)        // 10, 1
	SPLAT(0x00010064, X5)        // 100, 1
	SPLAT(0x00012710, X6)        // 10000, 1

line:
	TESTQ R10, R10
	JZ    done
	CMPQ  R8, $17 // the longest line, with CRLF
	JLT   done

	// BX and DX become the places of the first two bytes that are not digits.
	// A processor without TZCNT runs it as BSF, which agrees for all but zero.
	MOVOU    (SI), X0
	PSUBB    X2, X0
	MOVO     X0, X1
	PADDUSB  X3, X1
	PMOVMSKB X1, AX
	ORL      $0x30000, AX
	TZCNTL   AX, BX
	LEAL     -1(AX), DX
	ANDL     AX, DX
	TZCNTL   DX, DX

	// AX and CX become the numbers of digits, less 1.
	LEAL -1(BX), AX
	LEAL -2(DX), CX
	SUBL BX, CX
	CMPL AX, $7
	JCC  done
	CMPL CX, $7
	JCC  done
	CMPB R9, (SI)(BX*1)
	JNE  done

	// Only 0 itself may start with a zero.
	CMPB  (SI), $'0'
	JNE   second
	TESTL AX, AX
	JNZ   done

second:
	CMPB  1(SI)(BX*1), $'0'
	JNE   ending
	TESTL CX, CX
	JNZ   done

ending:
	CMPB (SI)(DX*1), $'\n'
	JEQ  convert
	CMPW (SI)(DX*1), $0x0a0d
	JNE  done
	INCL DX

convert:
	// Align the digits, then add them up in twos, fours and eights.
	LEAL      (CX)(AX*8), AX
	SHLL      $4, AX
	MOVOU     (R11)(AX*1), X1
	PSHUFB    X1, X0
	PMADDUBSW X4, X0
	PMADDWL   X5, X0
	PACKUSDW  X0, X0
	PMADDWL   X6, X0
	PMOVZXDQ  X0, X0
	MOVOU     X0, (DI)

	ADDQ $16, DI
	DECQ R10
	LEAQ 1(SI)(DX*1), SI
	SUBQ DX, R8
	DECQ R8
	JMP  line

done:
	MOVQ dst_len+40(FP), AX
	SUBQ R10, AX
	MOVQ AX, n+64(FP)
	SUBQ text_base+0(FP), SI
	MOVQ SI, size+72(FP)
	RET
