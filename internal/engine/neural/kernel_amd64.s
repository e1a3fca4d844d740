//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// EACHn applies a macro to the first n registers.
#define EACH1(op) op(0, Y0)
#define EACH2(op) EACH1(op); op(1, Y1)
#define EACH4(op) EACH2(op); op(2, Y2); op(3, Y3)
#define EACH6(op) EACH4(op); op(4, Y4); op(5, Y5)
#define EACH8(op) EACH6(op); op(6, Y6); op(7, Y7)
#define EACH12(op) EACH8(op); op(8, Y8); op(9, Y9); op(10, Y10); op(11, Y11)

#define WEIGHT Y14
#define LOAD(i, sum) VMOVUPS (i*32)(SI), sum
#define STORE(i, sum) VMOVUPS sum, (i*32)(DI)
#define ADD(i, sum) VFMADD231PS (i*32)(BX), WEIGHT, sum
#define ADD_HALF(i, sum) VCVTPH2PS (i*16)(BX), Y13; VFMADD231PS Y13, WEIGHT, sum

// func sumRowsAVX2(dst, base *float32, matrix *float32, width int, by *Sparse)
TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-40
	BEGIN(4)
	BLOCK(EACH12, ADD, 96, 4, begin12, row12, test12, end12)
	BLOCK(EACH8, ADD, 64, 4, begin8, row8, test8, end8)
	BLOCK(EACH4, ADD, 32, 4, begin4, row4, test4, end4)
	BLOCK(EACH1, ADD, 8, 4, begin1, row1, test1, end1)
	VZEROUPPER
	RET

// func sumHalvesAVX2(dst, base *float32, matrix *half, width int, by *Sparse)
TEXT ·sumHalvesAVX2(SB), NOSPLIT, $0-40
	BEGIN(2)
	BLOCK(EACH12, ADD_HALF, 96, 2, begin12, row12, test12, end12)
	BLOCK(EACH8, ADD_HALF, 64, 2, begin8, row8, test8, end8)
	BLOCK(EACH4, ADD_HALF, 32, 2, begin4, row4, test4, end4)
	BLOCK(EACH1, ADD_HALF, 8, 2, begin1, row1, test1, end1)
	VZEROUPPER
	RET

// Each group of eight is packed by a table of shuffles, so nothing branches.
// func positivesAVX2(index *int32, value, x *float32, size int, table *[256]uint64) int
TEXT ·positivesAVX2(SB), NOSPLIT, $0-48
	MOVQ         index+0(FP), DI
	MOVQ         value+8(FP), DX
	MOVQ         x+16(FP), SI
	MOVQ         size+24(FP), CX
	MOVQ         table+32(FP), R8
	XORQ         AX, AX
	VPXOR        Y0, Y0, Y0
	VPXOR        Y1, Y1, Y1 // the index of the group
	MOVL         $8, BX
	VMOVD        BX, X2
	VPBROADCASTD X2, Y2

group:
	VMOVUPS   (SI), Y3
	VCMPPS    $1, Y3, Y0, Y4 // 0 < x
	VMOVMSKPS Y4, BX
	VPMOVZXBD (R8)(BX*8), Y5
	VPERMPS   Y3, Y5, Y3
	VPADDD    Y1, Y5, Y5
	VMOVUPS   Y3, (DX)(AX*4)
	VMOVDQU   Y5, (DI)(AX*4)
	POPCNTL   BX, BX
	ADDQ      BX, AX
	VPADDD    Y2, Y1, Y1
	ADDQ      $32, SI
	SUBQ      $8, CX
	JGT       group
	MOVQ      AX, ret+40(FP)
	VZEROUPPER
	RET

#define TERM(i) VBROADCASTSS (4*i)(SI), Y3

// func sigmoidsAVX2(x *[8]float32, terms *[9]float32)
TEXT ·sigmoidsAVX2(SB), NOSPLIT, $0-16
	MOVQ       x+0(FP), DI
	MOVQ       terms+8(FP), SI
	TERM(0); VMAXPS (DI), Y3, Y0
	TERM(1); VMINPS Y3, Y0, Y0
	TERM(2); VMULPS Y3, Y0, Y0
	TERM(3); VSUBPS Y0, Y3, Y0
	VCVTTPS2DQ Y0, Y1     // the whole part
	VCVTDQ2PS  Y1, Y2
	VSUBPS     Y2, Y0, Y0 // the fraction
	VPSLLD     $23, Y1, Y1
	TERM(4); VMOVAPS Y3, Y2
	TERM(5); VFMADD213PS Y3, Y0, Y2
	TERM(6); VFMADD213PS Y3, Y0, Y2
	TERM(7); VFMADD213PS Y3, Y0, Y2
	TERM(8); VFMADD213PS Y3, Y0, Y2
	VFMADD213PS Y3, Y1, Y2
	VDIVPS     Y2, Y3, Y0
	VMOVUPS    Y0, (DI)
	VZEROUPPER
	RET
