//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// NEXT_ROW points BX at the row of term AX, and fills Y14 with its weight.
#define NEXT_ROW \
	MOVL         (R8)(AX*4), BX;  \
	VBROADCASTSS (R9)(AX*4), Y14; \
	IMULQ        R11, BX;         \
	ADDQ         DX, BX;          \
	INCQ         AX

#define ADVANCE(bytes) \
	ADDQ $bytes, DI; \
	ADDQ $bytes, SI; \
	ADDQ $bytes, DX; \
	SUBQ $bytes, CX

// Columns are summed 64, 32 or 8 at a time, in registers throughout.
// func sumRowsAVX2(dst, base, matrix *float32, width int, by *Sparse)
TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ base+8(FP), SI
	MOVQ matrix+16(FP), DX
	MOVQ width+24(FP), CX
	MOVQ by+32(FP), AX
	MOVQ Sparse_index(AX), R8
	MOVQ Sparse_index+8(AX), R10
	MOVQ Sparse_value(AX), R9
	SHLQ $2, CX
	MOVQ CX, R11

wide:
	CMPQ CX, $256
	JLT  half
	VMOVUPS 0(SI), Y0
	VMOVUPS 32(SI), Y1
	VMOVUPS 64(SI), Y2
	VMOVUPS 96(SI), Y3
	VMOVUPS 128(SI), Y4
	VMOVUPS 160(SI), Y5
	VMOVUPS 192(SI), Y6
	VMOVUPS 224(SI), Y7
	XORQ AX, AX
	JMP  wideTest

wideRow:
	NEXT_ROW
	VFMADD231PS 0(BX), Y14, Y0
	VFMADD231PS 32(BX), Y14, Y1
	VFMADD231PS 64(BX), Y14, Y2
	VFMADD231PS 96(BX), Y14, Y3
	VFMADD231PS 128(BX), Y14, Y4
	VFMADD231PS 160(BX), Y14, Y5
	VFMADD231PS 192(BX), Y14, Y6
	VFMADD231PS 224(BX), Y14, Y7

wideTest:
	CMPQ AX, R10
	JLT  wideRow
	VMOVUPS Y0, 0(DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VMOVUPS Y4, 128(DI)
	VMOVUPS Y5, 160(DI)
	VMOVUPS Y6, 192(DI)
	VMOVUPS Y7, 224(DI)
	ADVANCE(256)
	JMP wide

half:
	CMPQ CX, $128
	JLT  narrow
	VMOVUPS 0(SI), Y0
	VMOVUPS 32(SI), Y1
	VMOVUPS 64(SI), Y2
	VMOVUPS 96(SI), Y3
	XORQ AX, AX
	JMP  halfTest

halfRow:
	NEXT_ROW
	VFMADD231PS 0(BX), Y14, Y0
	VFMADD231PS 32(BX), Y14, Y1
	VFMADD231PS 64(BX), Y14, Y2
	VFMADD231PS 96(BX), Y14, Y3

halfTest:
	CMPQ AX, R10
	JLT  halfRow
	VMOVUPS Y0, 0(DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	ADVANCE(128)
	JMP half

narrow:
	CMPQ CX, $32
	JLT  done
	VMOVUPS 0(SI), Y0
	XORQ AX, AX
	JMP  narrowTest

narrowRow:
	NEXT_ROW
	VFMADD231PS 0(BX), Y14, Y0

narrowTest:
	CMPQ AX, R10
	JLT  narrowRow
	VMOVUPS Y0, 0(DI)
	ADVANCE(32)
	JMP narrow

done:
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
