//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// EACHn applies a macro to the first n registers.
#define EACH1(op) op(0, Z0)
#define EACH2(op) EACH1(op); op(1, Z1)
#define EACH4(op) EACH2(op); op(2, Z2); op(3, Z3)
#define EACH6(op) EACH4(op); op(4, Z4); op(5, Z5)
#define EACH8(op) EACH6(op); op(6, Z6); op(7, Z7)
#define EACH12(op) EACH8(op); op(8, Z8); op(9, Z9); op(10, Z10); op(11, Z11)

#define WEIGHT Z14
#define LOAD(i, sum) VMOVUPS (i*64)(SI), sum
#define STORE(i, sum) VMOVUPS sum, (i*64)(DI)
#define ADD(i, sum) VFMADD231PS (i*64)(BX), WEIGHT, sum
#define ADD_HALF(i, sum) VCVTPH2PS (i*32)(BX), Z13; VFMADD231PS Z13, WEIGHT, sum

// func sumRowsAVX512(dst, base *float32, matrix *float32, width int, by *Sparse)
TEXT ·sumRowsAVX512(SB), NOSPLIT, $0-40
	BEGIN(4)
	BLOCK(EACH12, ADD, 192, 4, begin12, row12, test12, end12)
	BLOCK(EACH8, ADD, 128, 4, begin8, row8, test8, end8)
	BLOCK(EACH6, ADD, 96, 4, begin6, row6, test6, end6)
	BLOCK(EACH2, ADD, 32, 4, begin2, row2, test2, end2)
	BLOCK(EACH1, ADD, 16, 4, begin1, row1, test1, end1)
	VZEROUPPER
	RET

// func sumHalvesAVX512(dst, base *float32, matrix *half, width int, by *Sparse)
TEXT ·sumHalvesAVX512(SB), NOSPLIT, $0-40
	BEGIN(2)
	BLOCK(EACH12, ADD_HALF, 192, 2, begin12, row12, test12, end12)
	BLOCK(EACH8, ADD_HALF, 128, 2, begin8, row8, test8, end8)
	BLOCK(EACH6, ADD_HALF, 96, 2, begin6, row6, test6, end6)
	BLOCK(EACH2, ADD_HALF, 32, 2, begin2, row2, test2, end2)
	BLOCK(EACH1, ADD_HALF, 16, 2, begin1, row1, test1, end1)
	VZEROUPPER
	RET

DATA  counting<>+0(SB)/8, $0x0706050403020100
DATA  counting<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL counting<>(SB), RODATA|NOPTR, $16

// func positivesAVX512(index *int32, value, x *float32, size int) int
TEXT ·positivesAVX512(SB), NOSPLIT, $0-40
	MOVQ         index+0(FP), DI
	MOVQ         value+8(FP), DX
	MOVQ         x+16(FP), SI
	MOVQ         size+24(FP), CX
	XORQ         AX, AX
	VPXORD       Z0, Z0, Z0
	VPMOVZXBD    counting<>(SB), Z1 // the indexes of the group
	MOVL         $16, BX
	VPBROADCASTD BX, Z2

group:
	VMOVUPS     (SI), Z3
	VCMPPS      $1, Z3, Z0, K1 // 0 < x
	VCOMPRESSPS Z3, K1, Z3
	VMOVDQA32   Z1, Z4
	VPCOMPRESSD Z1, K1, Z4
	VMOVUPS     Z3, (DX)(AX*4)
	VMOVDQU32   Z4, (DI)(AX*4)
	KMOVW       K1, BX
	POPCNTL     BX, BX
	ADDQ        BX, AX
	VPADDD      Z2, Z1, Z1
	ADDQ        $64, SI
	SUBQ        $16, CX
	JGT         group
	MOVQ        AX, ret+32(FP)
	VZEROUPPER
	RET
