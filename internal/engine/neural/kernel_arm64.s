//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// BEGIN reads the arguments. R3 is the size of a row in bytes, and R5 counts the rows left.
#define BEGIN \
	MOVD dst+0(FP), R0;          \
	MOVD base+8(FP), R1;         \
	MOVD matrix+16(FP), R2;      \
	MOVD width+24(FP), R3;       \
	MOVD by+32(FP), R7;          \
	MOVD Sparse_index(R7), R4;   \
	MOVD Sparse_index+8(R7), R5; \
	MOVD Sparse_value(R7), R6;   \
	LSL  $2, R3

// NEXT_ROW points R8 at the next row, and fills V31 with its weight.
#define NEXT_ROW \
	MOVWU.P 4(R4), R8;       \
	VLD1R.P 4(R6), [V31.S4]; \
	MADD    R3, R2, R8, R8;  \
	SUB     $1, R5

#define LOAD(a, b, c, d) VLD1.P 64(R1), [a.S4, b.S4, c.S4, d.S4]
#define STORE(a, b, c, d) VST1.P [a.S4, b.S4, c.S4, d.S4], 64(R0)
#define ADD_ROW(a, b, c, d) \
	VLD1.P 64(R8), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VFMLA  V16.S4, V31.S4, a.S4;                     \
	VFMLA  V17.S4, V31.S4, b.S4;                     \
	VFMLA  V18.S4, V31.S4, c.S4;                     \
	VFMLA  V19.S4, V31.S4, d.S4

// EACHn applies a macro to the first n registers.
#define EACH8(op) op(V0, V1, V2, V3); op(V4, V5, V6, V7)
#define EACH16(op) EACH8(op); op(V8, V9, V10, V11); op(V12, V13, V14, V15)

// func sumBlockNEON(dst, base, matrix *float32, width int, by *Sparse)
TEXT ·sumBlockNEON(SB), NOSPLIT, $0-40
	BEGIN
	EACH16(LOAD)
	CBZ R5, done

row:
	NEXT_ROW
	EACH16(ADD_ROW)
	CBNZ R5, row

done:
	EACH16(STORE)
	RET

// func sumHalfBlockNEON(dst, base, matrix *float32, width int, by *Sparse)
TEXT ·sumHalfBlockNEON(SB), NOSPLIT, $0-40
	BEGIN
	EACH8(LOAD)
	CBZ R5, done

row:
	NEXT_ROW
	EACH8(ADD_ROW)
	CBNZ R5, row

done:
	EACH8(STORE)
	RET

// func sumLanesNEON(dst, base, matrix *float32, width int, by *Sparse)
TEXT ·sumLanesNEON(SB), NOSPLIT, $0-40
	BEGIN
	VLD1 (R1), [V0.S4, V1.S4]
	CBZ  R5, done

row:
	NEXT_ROW
	VLD1  (R8), [V16.S4, V17.S4]
	VFMLA V16.S4, V31.S4, V0.S4
	VFMLA V17.S4, V31.S4, V1.S4
	CBNZ  R5, row

done:
	VST1 [V0.S4, V1.S4], (R0)
	RET
