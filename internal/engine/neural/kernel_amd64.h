// What the kernels for AVX2 and AVX-512 share. Each file defines LOAD, STORE and
// WEIGHT, the register that holds the weight of a row.

// BEGIN reads the arguments. A cell of the matrix takes size bytes.
#define BEGIN(size) \
	MOVQ   dst+0(FP), DI;           \
	MOVQ   base+8(FP), SI;          \
	MOVQ   matrix+16(FP), DX;       \
	MOVQ   width+24(FP), CX;        \
	MOVQ   by+32(FP), AX;           \
	MOVQ   Sparse_index(AX), R8;    \
	MOVQ   Sparse_index+8(AX), R10; \
	MOVQ   Sparse_value(AX), R9;    \
	IMUL3Q $size, CX, R11

// BLOCK sums as many blocks of columns as fit, each in registers throughout.
// The last four arguments are its labels.
#define BLOCK(each, add, columns, size, begin, row, test, end) \
begin:                               \
	CMPQ         CX, $columns;       \
	JLT          end;                \
	each(LOAD);                      \
	XORQ         AX, AX;             \
	JMP          test;               \
row:                                 \
	MOVL         (R8)(AX*4), BX;     \
	VBROADCASTSS (R9)(AX*4), WEIGHT; \
	IMULQ        R11, BX;            \
	ADDQ         DX, BX;             \
	INCQ         AX;                 \
	each(add);                       \
test:                                \
	CMPQ         AX, R10;            \
	JLT          row;                \
	each(STORE);                     \
	ADDQ         $(4*columns), DI;   \
	ADDQ         $(4*columns), SI;   \
	ADDQ         $(size*columns), DX; \
	SUBQ         $columns, CX;       \
	JMP          begin;              \
end:
